"""Reading a play sheet's ranges, and shaping the table that goes back to it."""

from collections.abc import Sequence
from typing import Any

from hrxl.functions.arguments import Rows, as_rows
from hrxl.tables.cells import Cell
from hrxl.tables.excel_limits import cut_to, excel_length

_LONGEST_SHOWN = 4_000  # characters; no row is tall enough for more


def lines_of(argument: Cell | Rows, width: int = 1) -> Rows:
    """Gives every row of a range, the empty ones too, with at least `width` cells in each."""
    return [[*row, *[None] * (width - len(row))] for row in as_rows(argument)]


def fixed_table(rows: Sequence[Sequence[Any]], height: int, width: int) -> list[list[Any]]:
    """Cuts or pads rows to exactly that size. An array formula would show #N/A past a smaller answer."""
    lines = [*rows[:height], *[()] * (height - len(rows))]
    return [[*map(_fitting, line[:width]), *[None] * (width - len(line))] for line in lines]


def shortened(text: str, length: int) -> str:
    """Gives the text, ending in an ellipsis where it would be longer than that."""
    return text if excel_length(text) <= length else cut_to(text, length - 1) + "…"


def _fitting(value: Any) -> Any:
    return shortened(value, _LONGEST_SHOWN) if isinstance(value, str) else value
