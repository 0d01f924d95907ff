"""Requests that are unusual but allowed, and clients that are slow, seen from a bare socket."""

import asyncio
import contextlib
import gzip
import json
import socket

import httpx
import pytest

from albert_server.http import service
from albert_server.http.api import Api
from albert_server.http.responses import respond
from tests.support.network import narrow_socket
from tests.support.server import eventually
from tests.support.wire import Wire

LARGE = bytes(8_000_000)


async def exchange(server, request):
    """The status, the head and the body of the answer."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings.port)
    with contextlib.closing(writer):
        writer.write(request)
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode().lower(), body


@pytest.fixture
def large_schema(monkeypatch):
    async def schema(api, request, address):
        return respond(LARGE, "application/json")

    monkeypatch.setattr(Api, "schema", schema)


async def test_a_name_is_understood_as_curl_sends_it(server):
    await server.player("Zoë")
    status, _, body = await exchange(server, "GET /api/profile?name=Zoë HTTP/1.1\r\nHost: here\r\n\r\n".encode())
    assert (status, json.loads(body)["name"]) == (200, "Zoë")


@pytest.mark.parametrize("framing", [b"Content-Length: 2\r\n\r\n{}", b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n"])
@pytest.mark.parametrize(
    ("start", "answer"), [(b"GET /api/results", 200), (b"POST /api/results", 405), (b"PUT /x", 405)]
)
async def test_a_request_with_a_body_is_answered(server, framing, start, answer):
    status, head, body = await exchange(server, start + b" HTTP/1.1\r\nHost: here\r\n" + framing)
    assert status == answer
    if answer == 405:
        assert "\r\nallow: get, head" in head and json.loads(body)["code"] == "wrong_method"


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        (b"GET / HTTP/1.1\r\nCookie: " + b"x" * 40_000, 431),
        (b"what is this\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n", 400),
    ],
    ids=["long head", "not HTTP", "half a handshake"],
)
async def test_a_bad_request_is_answered_and_leaves_nothing_open(server, request_, answer):
    assert (await exchange(server, request_))[0] == answer
    await eventually(lambda: not server.server.lobby.access.requests.size)
    await eventually(lambda: not list(server.server.port.websockets.connections))


async def test_a_client_that_has_finished_sending_still_gets_its_answer(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings.port)
    with contextlib.closing(writer):
        writer.write(b"GET /api/results HTTP/1.0\r\n\r\n")
        writer.write_eof()
        assert (await reader.read()).endswith(b"\r\n\r\n[]")


async def test_a_slow_reader_gets_the_whole_answer(large_schema, serve):
    server = await serve(hello_seconds=0.5)
    reader, writer = await asyncio.open_connection(sock=narrow_socket(server.settings.port))
    silent, silent_writer = await asyncio.open_connection("127.0.0.1", server.settings.port)
    with contextlib.closing(writer), contextlib.closing(silent_writer):
        writer.write(b"GET /api/schema HTTP/1.1\r\nHost: here\r\n\r\n")
        await silent.read()  # the time for a handshake has passed
        assert (await reader.read()).endswith(b"\r\n\r\n" + LARGE)


async def test_a_reader_that_has_stopped_is_cut_off(large_schema, serve, monkeypatch):
    monkeypatch.setattr(service, "STALL_SECONDS", 0.1)
    server = await serve()
    with narrow_socket(server.settings.port) as stalled:
        stalled.send(b"GET /api/schema HTTP/1.1\r\nHost: here\r\n\r\n")
        await eventually(lambda: server.server.port.http.connections)
        await eventually(lambda: not server.server.lobby.access.requests.size)


async def test_no_connection_is_kept_alive_for_a_proxy_to_send_a_handshake_down(server):
    _, head, _ = await exchange(server, b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: keep-alive\r\n\r\n")
    assert "connection: close" in head


async def test_a_static_file_is_compressed_and_not_sent_twice(server):
    get = b"GET /static/shell/theme.css HTTP/1.1\r\nHost: here\r\n%b\r\n\r\n"
    _, plain_head, plain = await exchange(server, get % b"Accept-Encoding: gzip;q=0")
    _, head, packed = await exchange(server, get % b"Accept-Encoding: br, gzip")
    assert "content-encoding" not in plain_head and gzip.decompress(packed) == plain

    tag = head.partition("etag: w/")[2].split()[0].encode()
    assert (await exchange(server, get % b"If-None-Match: W/%b" % tag))[::2] == (304, b"")
    assert (await exchange(server, get % b'If-None-Match: W/"stale"'))[::2] == (200, plain)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
async def test_all_ipv6_addresses_take_ipv4_too(serve):
    server = await serve(host="::")
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        assert (await http.get(f"{server.url}/healthz")).status_code == 200
    wire = await Wire.open(server.url)
    assert (await wire.hello("north"))["type"] == "welcome"
    assert [each.address for each in server.server.lobby.presence.subscribers] == ["127.0.0.1"]
    await wire.socket.close()


async def test_a_message_may_come_in_fragments(server):
    wire = await server.wire("north")
    await wire.socket.send(['{"type": "pi', 'ng", ', '"ref": 7}'])
    assert await wire.next() == {"type": "done", "ref": 7}
