"""Dead ends, lost games, puzzles and the daily deal in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from albert_client.library.puzzles import answers
from albert_client.render.words import finish_time, ordinal
from albert_shared import Board, wording
from albert_shared.wording import counted

if TYPE_CHECKING:
    from albert_client.library.daily import Daily
    from albert_client.library.race import LiveRace
    from albert_shared.protocol.records import Puzzle, PuzzleChoice
    from albert_shared.review import Rewind


def describe_dead_end(board: Board) -> str:
    return "No move is left." if board.status == "lost" else "Dead end: no stuck card can be freed any more."


def describe_warning(race: LiveRace, way_back: str) -> str:
    """The assist's warning. `way_back` is how the player takes its advice: "Press b"."""
    trouble = describe_dead_end(race.board) if race.dead_end else "This game can no longer be won."
    if undos := race.undos_to_winnable:
        return f"{trouble} {way_back} to go back {counted(undos, 'move')}, to where it could be won."
    return (
        f"{trouble} {way_back} to restart."
        if race.game
        else "This game cannot be won from its start: resign, and try another."
    )


def describe_rewind(rewind: Rewind, race: LiveRace) -> str:
    if rewind.undos is None and race.opening:
        verdict = "was already lost" if rewind.is_certain else "is not proved winnable"
        return f"The opening {verdict}, and undo stops there."
    return rewind.description


def describe_source(puzzle: Puzzle) -> str:
    return f"from your race {puzzle.race}" if puzzle.race else "from a fresh deal"


def describe_verdict(choice: PuzzleChoice) -> str:
    return f"{'Right!' if choice.keeps_win else 'No.'} {choice.description}"


def describe_answer(puzzle: Puzzle) -> str:
    return f"The answer: {', or '.join(wording.in_words(each.move) for each in answers(puzzle))}."


def describe_daily(daily: Daily) -> str:
    """The player's rank and streak."""
    status, mine = daily.status, daily.leaderboard.me
    sentences = []
    if mine:
        among = f" of {status.players}" if status else ""
        result = f"with {mine.home} home" if mine.seconds is None else f"in {finish_time(mine.seconds)}"
        sentences.append(f"You are {ordinal(mine.rank)}{among} today, {result}.")
    elif daily.attempt == "used":
        sentences.append("You have used today's attempt.")
    if status and status.streak:
        sentences.append(f"Your streak is {counted(status.streak, 'day')}.")
    return " ".join(sentences)
