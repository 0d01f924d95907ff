from albert_shared import GameFile, deal
from albert_shared.dead_ends import can_free, is_dead_end
from tests.shared.positions import after, laid_out, roomy_dead_end

SILENT = "deal 65383800121046860709 9S-6 AS-F JS-9 TC-4 8D-6 7C-6 3H-2"


def test_a_game_in_which_only_an_ace_can_come_back_is_at_a_dead_end():
    before = GameFile.parse(SILENT).board
    board = before.play("5C-1")
    assert (board.status, [str(move) for move in board.legal_moves()]) == ("playing", ["AS-7"])
    assert [is_dead_end(each) for each in (before, board, board.play("AS-7"))] == [False, True, True]


def test_a_game_with_nothing_stuck_is_at_no_dead_end():
    assert not is_dead_end(laid_out(""))
    assert not is_dead_end(laid_out("KS QH|KH"))


def test_a_lost_game_is_at_no_dead_end_while_a_card_can_be_freed():
    assert not is_dead_end(deal(1))


def test_a_card_that_comes_back_from_home_can_be_the_way_out():
    board = laid_out(
        "4H 9C QS JH|7C 6H TC KD|8S TH QC JD|4D JC KC KH|5H 7S KS QH|TS 9D QD 8H|6C 9S 9H 8C 7D|JS 7H|6D 8D", "5D TD"
    )
    assert all(board.is_home(move.card) for move in board.legal_moves())
    assert after(board, ["6S-7", "5D-7"]).stuck == board.stuck - 1
    assert not is_dead_end(board)


def test_with_too_many_rearrangements_nothing_is_claimed():
    assert not is_dead_end(roomy_dead_end())
    assert can_free(roomy_dead_end()) is None
    assert can_free(roomy_dead_end(), most=700) is False
