"""Dead ends, the positions just before them, and the count of stuck cards."""

from albert_shared import deal
from albert_shared.dead_ends import is_dead_end
from tests.shared.positions import careless_game, laid_out, roomy_dead_end, small_position
from tests.web.mirror.boards import any_board


def cases(rng):
    boards = [laid_out(""), roomy_dead_end()]
    boards += [any_board(rng) for _ in range(200)]
    for _ in range(100):
        for start in (deal(rng.randrange(1, 10**9)), small_position(rng.randrange(10**9))):
            boards += dict.fromkeys(careless_game(start, rng)[-8:])
    answers = [is_dead_end(board) for board in boards]
    assert 300 <= sum(answers) <= len(answers) - 300
    for board, answer in zip(boards, answers, strict=True):
        yield {"given": board, "expected": [answer, board.stuck]}
