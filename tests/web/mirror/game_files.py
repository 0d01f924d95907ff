"""Game files as people type and editors save them, with now and then a move that is illegal or no move at all."""

from albert_shared import FOUNDATION, GameFile, Move, deal
from albert_shared.cards import DECK, NotationError
from albert_shared.gamefile import IllegalGame

_HEADINGS = ["deal {}", "Deal: {}", "DEAL #00{}", "# mine\n\n  deal {} ", "deal{},", "game {}"]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"]


def _spelled(rng, board, move):
    onto = None if move.to == FOUNDATION else board.columns[move.to - 1][-1:]
    target = rng.choice(DECK) if rng.random() < 0.02 else onto[0] if onto and rng.random() < 0.4 else move.to
    card, target = (each.label if each in DECK and rng.random() < 0.3 else each for each in (move.card, target))
    text = f"{card}{rng.choice(['-', '-', '', ' - ', '->', '→', '–'])}{target}"
    return rng.choice([text, text.lower()]) + rng.choice([" ", " ", ", ", ";", "\r\n", "\t", " # why\n"])


def _outcome(content):
    try:
        return [GameFile.parse(content).moves, None]
    except IllegalGame as why:
        return [why.legal_part.moves, str(why)]
    except NotationError as why:
        return str(why)


def cases(rng):
    for _ in range(300):
        number = rng.randrange(1, 10 ** rng.choice([3, 20]))
        board, text = deal(number), rng.choice(_HEADINGS).format(number) + "\n"
        while board.legal_moves() and rng.random() < 0.92:
            move = rng.choice(board.legal_moves())
            text += _spelled(rng, board, move if rng.random() < 0.97 else Move(rng.choice(DECK), 1))
            board = board.play(move)
        content = (text + rng.choice(["", "", "", "oops"])).encode(rng.choice(_ENCODINGS))
        yield {"given": {"bytes": list(content), "deals": {number: deal(number)}}, "expected": _outcome(content)}
