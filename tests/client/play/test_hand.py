"""A gesture only says what to do. What each one means is in tui/test_controls.py."""

from albert_client.play.hand import Action, Hand
from albert_client.play.places import Spot
from albert_shared import Game, Move
from tests.client.tui.user import position


def test_a_gesture_changes_neither_the_hand_nor_the_game():
    game = Game(start := position("7H", "8S"))
    holding = Hand().choose(game, Spot(0)).hand
    assert holding.choose(game, Spot(1)).action == Action("play", (Move.parse("7H-2"),))
    assert (game.board, holding.held(start).cards) == (start, ("7H",))


def test_an_undo_that_was_turned_down_leaves_nothing_to_redo():
    game, hand = Game(position("7H", "8S"), [[Move.parse("7H-2")]]), Hand()
    response = hand.undo(game)
    assert (response.action, len(game), hand.let_go().undone) == (Action("undo"), 1, ())

    game.undo()
    assert response.hand.redo(game).action == Action("play", (Move.parse("7H-2"),))
