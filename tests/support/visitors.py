import httpx

OUR_PAGE = {"X-Requested-With": "albert-web"}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Mobile Safari/604.1"


class Visitor(httpx.AsyncClient):
    """Asks as the browser client does, and keeps cookies. Given a secret, it asks as a program does."""

    def __init__(self, server, secret=None):
        headers = {"X-Player-Secret": secret} if secret else OUR_PAGE | {"User-Agent": IPHONE}
        super().__init__(base_url=server.url, headers=headers, trust_env=False, verify=False, timeout=60)
        self.server = server

    async def ask(self, route, method=None, **body):
        """The JSON of the answer, whatever it is. With a body, the method is POST."""
        answer = await self.request(method or ("POST" if body else "GET"), f"/api/{route}", json=body or None)
        return answer.json()

    async def name(self):
        return (await self.ask("session"))["name"]

    async def link_code(self):
        return (await self.ask("links", "POST"))["code"]

    async def socket(self, path="/ws/device", origin=None):
        """A WebSocket as a page at `origin` would open it, which has not said hello yet."""
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        return await self.server.wire(
            hello=False, path=path, origin=origin or self.server.url, additional_headers=cookies
        )
