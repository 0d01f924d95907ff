"""Line mode's commands for a race."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path

from albert_client.errors import ClientError
from albert_client.files.games import write_game
from albert_client.library.names import find_named
from albert_client.library.race import LiveRace
from albert_client.line.desk import Commands, Desk
from albert_client.render.bars import rank
from albert_client.render.words import clock_text
from albert_client.solver_jobs.single import run_solver_job
from albert_shared import GameFile, review

commands = Commands("In a race")


async def play(desk: Desk, text: str) -> None:
    race = await _once_started(desk)
    stored = desk.client.play(text)
    await _confirm(desk, race, stored, str(race.game.moves[-1]))


@commands.add("undo")
async def undo(desk: Desk, _: str) -> None:
    """Take back your last move."""
    await _confirm(desk, await _once_started(desk), desk.client.undo(), "Undone")


@commands.add("restart")
async def restart(desk: Desk, _: str) -> None:
    """Go back to the deal. The clock runs on."""
    await _confirm(desk, await _once_started(desk), desk.client.restart(), "Restarted")


@commands.add("resign")
async def resign(desk: Desk, _: str) -> None:
    """Give up. You keep your progress."""
    await _once_started(desk)
    await desk.client.resign()
    desk.say("You have resigned.")


@commands.add("board", "b")
async def board(desk: Desk, _: str) -> None:
    """Show your cards. A column's last one is the one that moves."""
    desk.show_board((await _once_dealt(desk)).board)


@commands.add("moves")
async def moves(desk: Desk, _: str) -> None:
    """List the legal moves."""
    desk.say(" ".join(map(str, (await _once_dealt(desk)).board.legal_moves())) or "There is no legal move.")


@commands.add("race")
async def standing(desk: Desk, _: str) -> None:
    """Show the clock, and how everybody stands."""
    race = await _once_dealt(desk)
    left = f", {clock_text(race.remaining)} left" if race.remaining is not None and not race.result else ""
    desk.say(f"{clock_text(race.elapsed)} on the clock{left}.")
    for place, name, each in rank(race.racers, race.progress):
        state = each.state if each.connected or each.state != "racing" else "disconnected"
        counts = f"{each.home} home, {each.moves} moves, {each.empty} empty columns, {each.reserve} in reserve"
        desk.say(f"{place}. {name}: {counts}, {state}")


@commands.add("watch [NAME]")
async def watch(desk: Desk, name: str) -> None:
    """Follow a racer's board, once you are done or if boards are open. No name stops it."""
    racer = find_named(desk.race.racers, name)
    if name and not racer:
        raise ClientError("Nobody of that name is racing: 'race' lists those who are.")
    await desk.client.watch(desk.race.racers.index(racer) if racer else None)


@commands.add("pause")
async def pause(desk: Desk, _: str) -> None:
    """In practice: stop the clock until your next move."""
    await _once_dealt(desk)
    await desk.client.pause()
    desk.say("Paused. You can quit, and 'king-albert practice' brings you back.")


@commands.add("hint")
async def hint(desk: Desk, _: str) -> None:
    """In practice: the next moves of a win."""
    desk.say((await _ask_for_hint(desk)).description)


@commands.add("winnable")
async def winnable(desk: Desk, _: str) -> None:
    """In practice: can this still be won?"""
    desk.say((await _ask_for_hint(desk)).outlook)


@commands.add("rewind")
async def rewind(desk: Desk, _: str) -> None:
    """In practice: go back to the last position that can be won."""
    race = await _practising(desk)
    found = await run_solver_job(partial(review.last_winnable, race.game))
    desk.say(found.description)
    if found.undos:
        await asyncio.gather(*(desk.client.undo() for _ in range(found.undos)))
        desk.show_board(race.board)


@commands.add("review")
async def review_game(desk: Desk, _: str) -> None:
    """After a race: find the move that threw your game away."""
    if not desk.race.result:
        raise ClientError("The review has to wait until the race has ended.")
    found = await run_solver_job(partial(review.review, _game_file(desk.race)))
    desk.say(found.description + (f"\nThe winning line: {' '.join(map(str, found.line))}" if found.line else ""))


@commands.add("save FILE")
async def save(desk: Desk, name: str) -> None:
    """Write your game to a new file."""
    write_game(Path(name), _game_file(desk.race))
    desk.say(f"Saved as {name}.")


async def _once_started(desk: Desk) -> LiveRace:
    """Hold an action that was typed ahead until the race that we are ready for has started."""
    client = desk.client
    await client.until(lambda: (client.race and client.race.playing) or not (client.me and client.me.ready))
    return desk.race


async def _once_dealt(desk: Desk) -> LiveRace:
    """A mere look waits only for a start that is already on its way."""
    await desk.client.until(lambda: not desk.client.room or desk.client.room.phase in ("waiting", "racing"))
    return desk.race


async def _confirm(desk: Desk, race: LiveRace, stored: asyncio.Future[None], what: str) -> None:
    await stored
    status = race.board.status
    if status == "won":
        desk.say(f"{what}: all 52 home. You have finished!")
    elif status == "lost":
        desk.say(f"{what}: no move is left. {'You have lost.' if race.strict else 'Undo, restart or resign.'}")
    else:
        desk.say(f"{what}: {race.board.home} home.")


async def _practising(desk: Desk) -> LiveRace:
    race = await _once_dealt(desk)
    if desk.room.kind != "practice" or not race.playing:
        raise ClientError("The solver helps only during a practice game.")
    return race


async def _ask_for_hint(desk: Desk) -> review.Hint:
    race = await _practising(desk)
    desk.last_hint = await run_solver_job(partial(review.hint, race.board, earlier=desk.last_hint))
    return desk.last_hint


def _game_file(race: LiveRace) -> GameFile:
    if race.seat is None:
        raise ClientError("You only watched this race: 'king-albert replay' opens the others' games.")
    return GameFile(race.deal, tuple(race.game.moves))
