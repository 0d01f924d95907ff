"""A bot that joins a room and races with the solver's help: python examples/bot.py INVITE [SECONDS_PER_MOVE]"""

import asyncio
import sys
from contextlib import suppress

from albert_client import ClientError, Invite, Refused, connect
from albert_shared.solver import solve


async def race_once(invite: Invite, pause: float) -> None:
    async with connect(invite.server, "Example bot") as client:
        await client.join(invite.code)
        await client.ready()
        await client.until(lambda: client.race and client.race.playing)
        race = client.race
        solution = await asyncio.to_thread(solve, race.board, seconds=10)
        with suppress(Refused):  # the race can end while a move is on its way
            for move in solution.moves:
                await asyncio.sleep(pause)
                if not race.playing:
                    break
                await client.play(move)
            if race.playing:
                await client.resign()
        await client.until(lambda: race.result)
        for each in race.result.players:
            print(f"{each.place}. {each.name}: {each.home} home")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        asyncio.run(race_once(Invite.parse(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 2))
    except (ClientError, ValueError) as error:
        sys.exit(str(error))
