"""A bot that races in a room or a tournament, with the solver: python examples/bot.py INVITE [SECONDS_PER_MOVE]"""

import asyncio
import sys

from albert_client import Client, ClientError, Invite, LiveRace, connect
from albert_shared.solver import solve


async def play(client: Client, race: LiveRace, pause: float) -> None:
    solution = await asyncio.to_thread(solve, race.board, seconds=10)
    for move in solution.moves:
        await asyncio.sleep(pause)
        if not race.playing:
            break
        await client.play(move)
    if race.playing:
        await client.resign()


async def race_once(invite: Invite, pause: float) -> None:
    async with connect(invite.server, "Example bot") as client:
        await client.join(invite.code, wait=True)
        await client.ready()
        await client.until(lambda: client.race and client.race.playing)
        race = client.race
        await play(client, race, pause)
        await client.until(lambda: race.result)
        for each in race.result.players:
            print(f"{each.place}. {each.name}: {each.home} home")


async def play_tournament(invite: Invite, pause: float) -> None:
    async with connect(invite.server, "Example bot") as client:
        await client.enter_tournament(invite.code)
        while race := await client.next_race():
            await play(client, race, pause)
        print(client.tournament.summary)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        invite = Invite.parse(sys.argv[1])
        run = play_tournament if invite.kind == "tournament" else race_once
        asyncio.run(run(invite, float(sys.argv[2]) if sys.argv[2:] else 2))
    except ClientError as error:
        sys.exit(str(error))
