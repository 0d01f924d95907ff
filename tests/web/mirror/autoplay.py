"""Safe moves, the finish, and cards that were taken back from a foundation."""

from albert_shared import shortcuts
from tests.web.mirror.boards import any_board


def cases(rng):
    for _ in range(2000):
        board = after = any_board(rng)
        earlier, moves = rng.sample(board.playable_cards(), 2), []
        while after.legal_moves() and rng.random() < 0.7:
            moves.append(rng.choice(after.legal_moves()))
            after = after.play(moves[-1])
        kept = shortcuts.worried_back(board, moves, earlier)
        yield {
            "given": {"board": board, "moves": moves, "earlier": earlier},
            "expected": [sorted(kept), shortcuts.safe_moves(after, kept), shortcuts.finishing_moves(after)],
        }
