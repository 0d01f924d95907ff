"""Line mode's commands for a race."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path

from albert_client.errors import ClientError
from albert_client.files.games import write_game
from albert_client.library.names import find_named
from albert_client.library.race import LiveRace
from albert_client.line.commands import Commands
from albert_client.line.context import LineContext
from albert_client.play.standings import rank
from albert_client.render.coaching import describe_dead_end, describe_rewind
from albert_client.render.rooms import describe_handicap
from albert_client.render.words import finish_time, gap_text, percent, readable
from albert_client.solver_jobs.single import run_solver_job
from albert_shared import Board, GameFile, review
from albert_shared.wording import clock_text, counted

commands = Commands("In a race")


async def play(context: LineContext, text: str) -> None:
    race = await _once_started(context)
    stored = context.client.play(text)
    await _confirm(context, race, stored, str(race.game.moves[-1]))


@commands.add("undo")
async def undo(context: LineContext, _: str) -> None:
    """Take back your last move."""
    await _confirm(context, await _once_started(context), context.client.undo(), "Undone")


@commands.add("restart")
async def restart(context: LineContext, _: str) -> None:
    """Go back to where you started. The clock runs on."""
    await _confirm(context, await _once_started(context), context.client.restart(), "Restarted")


@commands.add("resign")
async def resign(context: LineContext, _: str) -> None:
    """Give up. You keep your progress."""
    await _once_started(context)
    await context.client.resign()
    context.say("You have resigned.")


@commands.add("board", "b")
async def board(context: LineContext, _: str) -> None:
    """Show your cards. A column's last one is the one that moves."""
    context.show_board(await _board_at_hand(context))


@commands.add("moves")
async def moves(context: LineContext, _: str) -> None:
    """List the legal moves."""
    context.say(" ".join(map(str, (await _board_at_hand(context)).legal_moves())) or "There is no legal move.")


@commands.add("race")
async def standing(context: LineContext, _: str) -> None:
    """Show the clock, and how everybody stands."""
    race = await _once_dealt(context)
    left = f", {clock_text(race.remaining)} left" if race.remaining is not None and not race.result else ""
    context.say(f"{clock_text(race.elapsed)} on the clock{left}.")
    if race.splits:
        pace = "" if race.pace is None else f", and you are {gap_text(race.pace)}"
        context.say(f"Your best is {finish_time(race.splits.best_ms / 1000)}{pace}.")
    for place, name, each, freed, _has_handicap in rank(race.racers, race.progress, race.stuck_dealt):
        state = readable(each.state) if each.connected or each.state != "racing" else "disconnected"
        counts = f"{each.home} home, {each.moves} moves, {each.empty} empty columns, {each.reserve} in reserve"
        extras = [] if freed is None else [f"{percent(freed)} freed, {each.stuck} stuck"]
        extras += filter(None, [describe_handicap(race.racers[each.seat])])
        context.say(f"{place}. {name}: {', '.join([counts, state, *extras])}")


@commands.add("watch [NAME]")
async def watch(context: LineContext, name: str) -> None:
    """Follow a racer's board, once you are done or if boards are open. No name stops it."""
    racer = find_named(context.race.racers, name)
    if name and not racer:
        raise ClientError("Nobody of that name is racing: 'race' lists those who are.")
    await context.client.watch(context.race.racers.index(racer) if racer else None)


@commands.add("pause")
async def pause(context: LineContext, _: str) -> None:
    """In practice: stop the clock until your next move."""
    await _once_dealt(context)
    await context.client.pause()
    context.say("Paused. You can quit, and 'king-albert practice' brings you back.")


@commands.add("hint")
async def hint(context: LineContext, _: str) -> None:
    """In practice: the next moves of a win."""
    context.say((await _ask_for_hint(context)).description)


@commands.add("winnable")
async def winnable(context: LineContext, _: str) -> None:
    """In practice: can this still be won?"""
    context.say((await _ask_for_hint(context)).outlook)


@commands.add("rewind")
async def rewind(context: LineContext, _: str) -> None:
    """In practice, or with the assist: go back to the last position that can be won."""
    race = await _once_dealt(context)
    if race.assisted and race.playing and (race.lost or "hint" not in context.room.may):
        await _take_assists_advice(context, race)
        return
    if "hint" not in context.room.may:
        raise ClientError("Going back to a winnable position takes a practice game, or the assist.")
    race = await _practising(context)
    found = await run_solver_job(partial(review.last_winnable, race.game))
    context.say(describe_rewind(found, race))
    if found.undos:
        await asyncio.gather(*(context.client.undo() for _ in range(found.undos)))
        context.show_board(race.board)


@commands.add("save FILE")
async def save(context: LineContext, name: str) -> None:
    """Write your game to a new file."""
    if context.race.hide_deal:
        raise ClientError("This race counts, so your game can be saved only once it has ended.")
    write_game(Path(name), _game_file(context.race))
    context.say(f"Saved as {name}.")


async def _once_started(context: LineContext) -> LiveRace:
    """Hold an action that was typed ahead until the race that we are ready for has started."""
    client = context.client
    await client.until(lambda: (client.race and client.race.playing) or not (client.me and client.me.ready))
    return context.race


async def _once_dealt(context: LineContext) -> LiveRace:
    """A mere look waits only for a start that is already on its way."""
    client = context.client
    await client.until(lambda: not client.room or client.room.phase not in ("dealing", "countdown"))
    return context.race


async def _confirm(context: LineContext, race: LiveRace, stored: asyncio.Future[None], what: str) -> None:
    await stored
    status = race.board.status
    if status == "won":
        context.say(f"{what}: all 52 home. You have finished!")
    elif status == "lost":
        context.say(f"{what}: no move is left. {'You have lost.' if race.strict else way_out(race)}")
    else:
        context.say(f"{what}: {race.board.home} home.")
        if race.dead_end:
            context.say(f"{describe_dead_end(race.board)} {way_out(race)}")


def way_out(race: LiveRace) -> str:
    """What is left to do in a dead end."""
    return "Undo, restart or resign." if race.game and not race.strict else "There is no way back: type 'resign'."


async def _take_assists_advice(context: LineContext, race: LiveRace) -> None:
    undos = race.undos_to_winnable
    await context.client.rewind()
    context.say(f"Went back {counted(undos, 'move')}, to where the game can be won." if undos else "Restarted.")
    context.show_board(race.board)


async def _board_at_hand(context: LineContext) -> Board:
    return context.open_puzzle.board if context.open_puzzle else (await _once_dealt(context)).board


async def _practising(context: LineContext) -> LiveRace:
    race = await _once_dealt(context)
    if "hint" not in context.room.may or race.hide_deal or not race.playing:
        raise ClientError("The solver helps only during a practice game.")
    return race


async def _ask_for_hint(context: LineContext) -> review.Hint:
    race = await _practising(context)
    context.last_hint = await run_solver_job(partial(review.hint, race.board, earlier=context.last_hint))
    return context.last_hint


def _game_file(race: LiveRace) -> GameFile:
    if race.seat is None:
        raise ClientError("You only watched this race: 'king-albert replay' opens the others' games.")
    return race.game_file
