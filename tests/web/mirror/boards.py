"""Seeded positions of every sort, and the outcome of trying something on one."""

from itertools import accumulate

from albert_shared import Board, IllegalMove, deal
from albert_shared.cards import DECK, KING, SUITS
from tests.shared.positions import laid_out, small_position
from tests.support.deals import PROVED

_ON_THE_WAY_TO_A_WIN = [
    board
    for number, proved in list(PROVED.items())[:8]
    for board in accumulate(proved.solution, Board.play, initial=deal(number))
]


def any_board(rng):
    sort = rng.randrange(6)
    if sort == 0:
        return deal(rng.randrange(1, 10**9))
    if sort == 1:
        return small_position(rng.randrange(10**9))
    return rng.choice(_ON_THE_WAY_TO_A_WIN) if sort == 2 else _with_long_sequences(rng)


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except IllegalMove as reason:
        return {"illegal": str(reason)}


def _with_long_sequences(rng):
    """Sequences, empty columns and uneven foundations, which real games reach too seldom."""
    level = rng.randrange(9)
    heights = [max(0, level + rng.randint(-2, 2)) for _ in SUITS]
    cards = [card for card in DECK if card.rank > heights[card.number // KING]]
    rng.shuffle(cards)
    reserve = [cards.pop() for _ in range(rng.randint(0, 4))]
    columns = [[] for _ in range(rng.randint(5, 9))]
    for _ in range(len(cards) // 3):
        rng.choice(columns).append(cards.pop())
    for card in sorted(cards, key=lambda each: -each.rank):
        takers = [column for column in columns if column and card.fits_on(column[-1])]
        if takers:
            rng.choice(takers).append(card)
        else:
            min(columns, key=len).insert(0, card)
    return laid_out("|".join(map(" ".join, rng.sample(columns, len(columns)))), " ".join(reserve))
