"""The rules of King Albert, shared by the server and its clients. Nothing here does I/O.

>>> board = deal(2)
>>> board = board.play(Move.parse("AD-F"))
>>> board.home
1
"""

from albert_shared.board import Board, IllegalMove
from albert_shared.cards import Card, NotationError, Suit
from albert_shared.deals import deal
from albert_shared.game import Game
from albert_shared.gamefile import GameFile
from albert_shared.moves import FOUNDATION, Move

__all__ = ["FOUNDATION", "Board", "Card", "Game", "GameFile", "IllegalMove", "Move", "NotationError", "Suit", "deal"]
