"""What the pages' addresses answer, seen without a browser."""

import re

import httpx
import pytest

SESAME = {"Authorization": "Basic OnNlc2FtZQ=="}


@pytest.fixture
async def browser():
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60, headers={"Accept": "text/html"}) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/r/ANYCODE", "/races/1"])
async def test_a_page_needs_the_password_and_loads_only_its_own_files(serve, browser, path):
    server = await serve(password="sesame")
    refused = await browser.get(server.url + path)
    assert (refused.status_code, refused.headers["WWW-Authenticate"].split()[0]) == (401, "Basic")
    assert "This server has a password" in refused.text

    page = await browser.get(server.url + path, headers=SESAME)
    policy = page.headers["Content-Security-Policy"]
    assert page.status_code == 200
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
    for link in re.findall(r'(?:src|href)="([^"]*)"', page.text):
        assert link.startswith("/") and (await browser.get(server.url + link, headers=SESAME)).status_code == 200


async def test_nothing_else_is_served(server, browser):
    for path in ("/static/", "/static/%2e%2e/site.py", "/static/..%2fpages.py", "/r/", "/r/%3Cb%3E", "/races/x"):
        answer = await browser.get(server.url + path)
        assert (answer.status_code, answer.headers["Content-Type"]) == (404, "text/html; charset=utf-8")


async def test_another_sites_script_cannot_use_a_remembered_password(serve):
    server = await serve(password="sesame")
    own = await server.wire(hello=False, origin=server.url, additional_headers=SESAME)
    other = await server.wire(hello=False, origin="https://example.org", additional_headers=SESAME)
    assert (await own.hello())["type"] == "welcome"
    assert (await other.hello())["code"] == "password_required"
