"""Another site cannot act with a browser's cookie: not even one on the same host, to which `SameSite` is no bar."""

import asyncio

import pytest_asyncio

from tests.support.server import eventually
from tests.support.visitors import Visitor

HELLO = """url => new Promise(heard => {
    const socket = new WebSocket(url.replace("http", "ws") + "/ws/device");
    socket.onopen = () => socket.send('{"type": "hello", "protocol": 2}');
    socket.onmessage = message => heard(JSON.parse(message.data));
})"""
FETCH = """url => fetch(url + "/api/links", {
    method: "POST", credentials: "include", headers: {"X-Requested-With": "albert-web"}
}).then(() => "answered", () => "blocked")"""
POST_A_FORM = """([url, code]) => {
    document.body.innerHTML = `<form method="post" enctype="text/plain" action="${url}/api/session/link">
        <input name='{"code": "${code}", "rest": "' value='"}'></form>`;
    document.forms[0].submit();
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def other_site():
    async def answer(reader, writer):
        if await reader.read(65536):
            writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<body>")
        writer.close()

    listener = await asyncio.start_server(answer, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    listener.close()


async def test_another_site_neither_uses_nor_replaces_the_name(site, visit, other_site):
    async with Visitor(site) as stranger:
        await stranger.ask("session", name="stranger")
        code = await stranger.link_code()
    own = await visit(site.url, name="north")
    other = await own.context.new_page()
    await other.goto(other_site)

    assert (await other.evaluate(HELLO, site.url))["name"] is None
    assert await other.evaluate(FETCH, site.url) == "blocked"
    await eventually(lambda: visit.faults)
    assert "blocked by CORS" in visit.faults.pop()
    async with other.expect_response("**/api/session/link") as posted:
        await other.evaluate(POST_A_FORM, [site.url, code])
    assert (await posted.value).status == 403
    assert (await own.evaluate(HELLO, site.url))["name"] == "north"
