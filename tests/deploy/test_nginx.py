"""The shipped nginx example, in a real nginx on loopback."""

import asyncio
import contextlib
import re
from pathlib import Path

import pytest

from albert_client import Api, Unreachable, connect
from albert_shared.protocol import RoomSettings
from tests.deploy.test_caddy import free_port, until_it_serves, visitor
from tests.support.certificates import make_certificates
from tests.support.server import finish, result_of, start_race
from tests.support.tools import tool
from tests.support.visitors import OUR_PAGE

EXAMPLE = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()


@pytest.fixture
def certificates(tmp_path, monkeypatch):
    made = make_certificates(tmp_path / "certificates", "proper_ca")
    monkeypatch.setenv("KING_ALBERT_CA_FILE", made.ca)
    return made


@contextlib.asynccontextmanager
async def nginx(site, server, certificates, folder):
    port = free_port()
    for shipped, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:443 ssl;": "",
        "/etc/letsencrypt/live/race.example.org/fullchain.pem": certificates.server,
        "/etc/letsencrypt/live/race.example.org/privkey.pem": certificates.key,
        "/var/log/nginx": str(folder),
        "127.0.0.1:7452": f"127.0.0.1:{server.settings.port}",
    }.items():
        assert shipped in site
        site = site.replace(shipped, here)
    scratch = "".join(f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid pid; error_log error.log; events {{}} http {{ {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    command = tool("nginx", "/usr/sbin/nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"
    child = await asyncio.create_subprocess_exec(*command)
    try:
        await until_it_serves(url := f"https://127.0.0.1:{port}", certificates.ca)
        yield url
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def test_a_race_over_tls(serve, certificates, tmp_path):
    server = await serve(trusted_proxies="127.0.0.1", failures_per_minute=2)
    async with nginx(EXAMPLE, server, certificates, tmp_path) as url:
        async with connect(url, "north") as north, connect(url, "south") as south:
            await north.host(RoomSettings(players=2))
            await south.join(north.room.code)
            await start_race([north, south])
            await finish(north)
            await south.resign()
            result = await result_of(south)
        assert result.players[0].finished and await Api(url).results() == [result]

        guess = f"{url}/api/results?room=GUESS"
        async with visitor("127.0.0.3", certificates.ca) as guesser, visitor("127.0.0.4", certificates.ca) as neighbour:
            answers = [await guesser.get(guess, headers={"X-Forwarded-For": f"127.0.1.{n}"}) for n in range(3)]
            assert [answer.status_code for answer in answers] == [200, 200, 429]
            assert (await neighbour.get(guess)).status_code == 200
            claimed = await neighbour.post(f"{url}/api/session", json={"name": "west"}, headers=OUR_PAGE)
            assert "; Secure" in claimed.headers["Set-Cookie"]

            await server.stop()
            assert (await neighbour.get(guess)).status_code == 502
        with pytest.raises(Unreachable, match="no answer from the server behind it"):
            await Api(url).results()
        with pytest.raises(Unreachable, match="no answer from the server behind it"):
            async with connect(url, "north"):
                pass
    assert "GUESS" not in (tmp_path / "error.log").read_text()


@pytest.mark.parametrize("left_out", ["Upgrade", "Connection", "Upgrade|Connection|proxy_http_version"])
async def test_without_the_upgrade_headers_the_cause_is_named(server, certificates, processes, tmp_path, left_out):
    site = re.sub(rf"(?m)^ *(proxy_set_header )?({left_out}) .*", "", EXAMPLE)
    async with nginx(site, server, certificates, tmp_path) as url:
        lobby = await processes.run("lobby", "--server", url)
    assert lobby.status == 1
    assert "does not pass WebSockets" in lobby.err and "Upgrade and Connection" in lobby.err
