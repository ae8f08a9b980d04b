"""Whether a change to a sheet is one that a function could notice."""

from dataclasses import replace
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.live.rule_changes import WrittenRule, rules_that_differ
from hrxl.tables.catalog import spec_for
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.grid import Grid
from hrxl.tables.read import read_table
from hrxl.tables.table import Table


class SheetChange(NamedTuple):
    """A sheet that now reads differently, or that was added, renamed or removed."""

    sheet: str
    is_table: bool  # before or after. A play sheet, which changes with every entry, does not count.
    came_or_went: bool = False
    rules: frozenset[WrittenRule] = frozenset()  # those that it held only before, or only after


def change_between(
    sheet: str, before: Grid | None, after: Grid | None, is_for_play: bool
) -> SheetChange | None:
    """None if the sheet holds the same table as before. A grid is None where it could not be read."""
    if before and after and _hold_same_table(before, after):
        return None
    if is_for_play:
        return SheetChange(sheet, is_table=False)
    is_table = spec_for(sheet) is not None or any(_is_table(grid) for grid in (before, after) if grid)
    return SheetChange(sheet, is_table, rules=rules_that_differ(before, after))


def _is_table(grid: Grid) -> bool:
    """Whether a function could read this sheet as a table."""
    try:
        return any(read_table(grid, named=named) is not None for named in (False, True))
    except Refusal:
        return True


def _hold_same_table(before: Grid, after: Grid) -> bool:
    return before == replace(after, hidden=before.hidden) or _table_content(before) == _table_content(after)


def _table_content(grid: Grid) -> object:
    """All that a function could read from a sheet, which leaves out what stands beside its table."""
    try:
        tables = [read_table(grid, spec_for(grid.name)), read_table(grid, named=True)]
    except Refusal as refusal:
        return refusal.reason
    return [
        (table.header_row, table.positions, table.problems[:1], _cells(table), _looks(grid, table))
        for table in tables
        if table
    ]


def _cells(table: Table) -> list[tuple[Cell, ...]]:
    return [(row.number, *map(row.cell, table.headings)) for row in table.rows]


def _looks(grid: Grid, table: Table) -> object:
    """The merges in a table's columns, and what its formatted numbers show."""
    columns = set(table.positions.values())
    merged = [area for area in grid.merged if any(area.left <= column <= area.right for column in columns)]
    shown = {at: grid.shown(*at) for at in grid.formats if at[1] in columns}
    return merged, {at: text for at, text in shown.items() if text != text_of(grid.cell(*at))}
