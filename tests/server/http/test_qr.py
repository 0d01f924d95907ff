"""QR codes of the server's own addresses."""

from tests.support.scanning import scan_svg


async def test_a_code_scans_and_takes_the_passwords_cookie_as_a_picture_sends_it(serve, visitor):
    server = await serve(password="sesame", public_url="https://race.example.org")
    phone = await visitor(server)
    assert (await phone.get("/api/qr", params={"url": server.url})).status_code == 401
    await phone.ask("session/password", password="sesame")
    del phone.headers["X-Requested-With"]
    for url in (f"{server.url}/r/ACF234", "https://race.example.org/link#ACFH2346"):
        picture = await phone.get("/api/qr", params={"url": url})
        assert (picture.headers["Content-Type"], scan_svg(picture.text)) == ("image/svg+xml", url)
    assert (await phone.get("/api/results")).status_code == 401


async def test_no_code_leads_to_another_site(serve, visitor):
    phone = await visitor(await serve(public_url="https://race.example.org"))
    for ending in (".evil.test/", "@evil.test/", ":1/", "/\n", "/" + "x" * 200):
        answer = await phone.get("/api/qr", params={"url": f"https://race.example.org{ending}"})
        assert answer.json()["code"] == "bad_request"
