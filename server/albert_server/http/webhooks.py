"""Posting to a webhook. Its address is a secret, so nothing here may quote it."""

from __future__ import annotations

from collections.abc import Mapping

import aiohttp

PATIENCE = 10


async def post(url: str, message: Mapping[str, object]) -> str | None:
    """Returns what went wrong, if anything. No redirect is followed, and the answer's body is not read."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=PATIENCE)) as session,
            session.post(url, json=message, allow_redirects=False) as answer,
        ):
            return None if 200 <= answer.status < 300 else f"it answered with status {answer.status}"
    except TimeoutError:
        return f"it did not answer within {PATIENCE} s"
    except Exception as error:  # its message, or a traceback, could hold the address
        return f"it could not be reached ({type(error).__name__})"
