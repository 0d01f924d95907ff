"""Codes that people read out and type."""

from __future__ import annotations

import secrets

# No two of these look alike, and few sound alike. Six of them make 64 million codes, and eight 25 billion.
_ALPHABET = "ACFHJKLMQRUWXY234679"


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
