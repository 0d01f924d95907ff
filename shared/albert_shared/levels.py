"""How hard a deal is, and how well a bot plays."""

from typing import Literal

Grade = Literal["easy", "medium", "hard"]
"""The difficulty of a deal that has been proved winnable."""

Difficulty = Literal["gentle", "easy", "medium", "hard", "any"]
"""What a host may ask for. `gentle` is the most forgiving of the easy deals. `any` may be unwinnable."""

Category = Literal["gentle", "easy", "medium", "hard", "any", "sprint"]
"""A kind of fresh deal. Each has its own best times."""

BotLevel = Literal["page", "knight", "queen", "king"]
"""From one that a beginner beats to one that an expert fears."""

GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
BOT_LEVELS: tuple[BotLevel, ...] = ("page", "knight", "queen", "king")
