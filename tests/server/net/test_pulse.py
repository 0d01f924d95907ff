from albert_server.net.pulse import GROUPS
from tests.support.server import eventually


async def test_a_connection_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(server):
    alive, dead = await server.wire("alive"), await server.wire("dead")
    dead.socket.transport.pause_reading()
    presence = server.server.lobby.presence
    [answering] = [peer for peer in presence.peers if peer.player.name == "alive"]

    for _ in range(6):
        for _ in range(GROUPS):
            presence.pulse.take_next_group()
        await eventually(lambda: answering.silent_rounds < 2)

    await eventually(lambda: presence.peers == {answering})
    assert (await alive.ask("leave"))["type"] == "done"
