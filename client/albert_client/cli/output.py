"""How commands print tables and JSON."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import RenderableType


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show(renderable: RenderableType) -> None:
    from rich.console import Console

    Console().print(renderable)
