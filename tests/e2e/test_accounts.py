"""The `account` commands, and `--password`."""

from tests.support.network import Relay


async def test_an_account_moves_to_another_machine_and_is_then_locked_to_it(server, processes):
    there = ("--server", server.url)
    await processes.run(*there, "--name", "Zoë")
    key = (await processes.run("account", "export", *there)).out
    assert "as Zoë" in (await processes.run("account", "import", *there, lines=[key], home="laptop")).out
    assert (await processes.run("account", "replace-secret", *there, home="laptop")).status == 0
    assert "You are Zoë" in (await processes.run(*there, home="laptop")).out

    locked_out = await processes.run(*there)
    assert (locked_out.status, "is taken" in locked_out.err) == (1, True)
    assert server.sql("SELECT name FROM players") == [("Zoë",)]


async def test_an_account_is_renamed_and_follows_its_server_with_a_password(serve, processes):
    server = await serve(password="open sesame")
    there = ("--server", server.url)
    await server.player("south", password="open sesame")
    assert "--password" in (await processes.run(*there, "--name", "north")).err
    await processes.run(*there, "--name", "north", "--password", "open sesame")
    assert "is taken" in (await processes.run("account", "rename", "SOUTH", *there)).err
    assert (await processes.run("account", "rename", "李雷", *there)).out == "You are now 李雷.\n"

    async with Relay(server.settings.port) as moved:
        await processes.run("account", "move", moved.url, *there)
        assert "You are 李雷" in (await processes.run("--server", moved.url, "--password", "open sesame")).out
    assert server.sql("SELECT name FROM players ORDER BY id") == [("south",), ("李雷",)]
    assert (await processes.run("account", "list")).out == f"李雷 on {server.url}\n李雷 on {moved.url}\n"
