import pickle
from functools import cache

import pytest

from albert_shared import GameFile, IllegalMove, Move, deal
from albert_shared.protocol.records import Puzzle
from albert_shared.puzzles import find_puzzle, fresh_puzzle
from tests.shared.positions import after
from tests.support.deals import DEAL, UNWINNABLE, win

THROWN = GameFile.parse("deal 2 AD-F AS-F 9H-2 3S-3 2H-3 KS-1")


@cache
def fresh() -> Puzzle:
    return fresh_puzzle("60", seed=1, seconds=None)


def test_a_puzzle_lists_every_freeing_move_and_few_cards_keep_the_win():
    puzzle = fresh()
    board = puzzle.board
    assert board == after(deal(puzzle.deal), puzzle.opening)
    freeing = [move for move in board.legal_moves() if board.play(move).stuck < board.stuck]
    assert [choice.move for choice in puzzle.choices] == freeing
    cards, right = {move.card for move in freeing}, {each.move.card for each in puzzle.choices if each.keeps_win}
    assert len(cards) >= 3
    assert 1 <= len(right) <= 0.4 * len(cards)
    assert puzzle.task.startswith(f"{len(cards)} stuck cards can move.")


def test_each_verdict_comes_with_its_proof():
    for choice in fresh().choices:
        assert (after(fresh().board, [choice.move, *choice.line]).status == "won") == choice.keeps_win
        assert ("complete search" in choice.description) != choice.keeps_win


def test_the_same_seed_gives_the_same_puzzle_and_it_can_be_sent():
    assert fresh_puzzle("60", seed=1, seconds=None) == fresh() == pickle.loads(pickle.dumps(fresh()))
    assert Puzzle.model_validate_json(fresh().model_dump_json()) == fresh()


def test_a_lost_game_gives_the_position_where_it_was_thrown_away():
    for seed in range(2):
        puzzle = find_puzzle(THROWN.deal, THROWN.moves, seed=seed, seconds=None)
        assert puzzle.opening == THROWN.moves[:-1]
        assert {choice.move: choice.keeps_win for choice in puzzle.choices}[THROWN.moves[-1]] is False


def test_no_puzzle_lies_before_the_first_position_asked_for():
    assert find_puzzle(THROWN.deal, THROWN.moves, seed=0, seconds=None, first=len(THROWN.moves)) is None
    assert find_puzzle(DEAL, win(), seed=0, seconds=None, first=len(win()) - 20) is None


def test_there_is_no_puzzle_without_a_win_or_without_the_means_to_prove_one():
    assert fresh_puzzle(UNWINNABLE, seed=0) is None
    assert find_puzzle(UNWINNABLE, [], seed=0) is None
    for budget in ({"nodes": 0}, {"nodes": 20}, {"seconds": 0}):
        assert fresh_puzzle(DEAL, seed=0, **budget) is None
        assert find_puzzle(THROWN.deal, THROWN.moves, seed=0, **budget) is None


def test_an_illegal_game_is_refused():
    with pytest.raises(IllegalMove):
        find_puzzle(DEAL, [Move.parse("KS-F")], seed=0)
