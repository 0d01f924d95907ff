"""A bot that enters a tournament and plays every race: python examples/tournament_bot.py INVITE [SECONDS_PER_MOVE]"""

import asyncio
import sys
from contextlib import suppress

from albert_client import ClientError, Invite, Refused, connect
from albert_shared.solver import solve


async def play_tournament(invite: Invite, pause: float) -> None:
    async with connect(invite.server, "Example bot") as client:
        await client.enter_tournament(invite.code)
        while race := await client.next_race():
            solution = await asyncio.to_thread(solve, race.board, seconds=10)
            with suppress(Refused):  # the race can end while a move is on its way
                for move in solution.moves:
                    await asyncio.sleep(pause)
                    if not race.playing:
                        break
                    await client.play(move)
                if race.playing:
                    await client.resign()
        print(client.tournament.summary)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        asyncio.run(play_tournament(Invite.parse(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 2))
    except (ClientError, ValueError) as error:
        sys.exit(str(error))
