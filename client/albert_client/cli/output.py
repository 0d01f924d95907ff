"""How commands print tables and JSON."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import RenderableType


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show(renderable: RenderableType) -> None:
    from rich.console import Console

    Console().print(renderable)


def print_rows(form: str, columns: tuple[str, ...], rows: list[dict[str, object]]) -> None:
    """As JSON, or these columns of them as CSV."""
    from albert_shared.spreadsheets import as_csv

    if form == "json":
        print_json(rows)
    else:
        sys.stdout.buffer.write(as_csv(columns, rows))
