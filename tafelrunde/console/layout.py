"""Replies as an operator reads them. Lists are laid out here, which spares the server."""

from typing import Any

from tafelrunde.admin.durations import format_duration
from tafelrunde.admin.protocol import Reply


def render(reply: Reply) -> str:
    rows = reply.data.get("rows")
    return f"{_table(rows)}\n{reply.text}" if rows else reply.text


def _table(rows: list[dict[str, Any]]) -> str:
    heads = [key.removesuffix("_seconds").replace("_", " ").upper() for key in rows[0]]
    lines = [heads, *([_cell(key, value) for key, value in row.items()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _cell(key: str, value: Any) -> str:
    if value is None or value is False or value == []:
        return "-"
    if value is True:
        return "yes"
    if isinstance(value, list):
        return ", ".join(value)
    return format_duration(value) if key.endswith("_seconds") else str(value)
