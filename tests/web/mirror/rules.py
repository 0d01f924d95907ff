"""Legal moves, the reasons against the others, and games with undo and restart."""

from albert_shared import Game, Move
from albert_shared.cards import DECK
from albert_shared.moves import TARGETS
from tests.web.mirror.boards import any_board, outcome


def cases(rng):
    for _ in range(1500):
        game = Game(any_board(rng))
        actions, steps = [], []
        for _ in range(8):
            actions.append(_any_action(rng, game.board))
            home = outcome(game.do, *actions[-1])
            steps.append([home, game.board.status, game.board.legal_moves()])
        yield {
            "given": {"start": game.start, "actions": actions},
            "expected": [steps, game.board, game.actions],
        }


def _any_action(rng, board):
    verb = rng.choices(["play", "undo", "restart", "resign"], [20, 4, 1, 1])[0]
    moves = []
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 3]) if verb == "play" else 0):
        if not board.legal_moves() or rng.random() < 0.35:
            return verb, [*moves, Move(rng.choice(rng.choice([DECK, board.playable_cards()])), rng.choice(TARGETS))]
        moves.append(rng.choice(board.legal_moves()))
        board = board.play(moves[-1])
    return verb, moves
