"""The tables that hold a GM's own things, although hrxl knows their headings."""

from functools import lru_cache

from hrxl.tables.catalog import MONSTERS
from hrxl.tables.layout import find_lookup, find_roll_table
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Table


def as_typed(table: Table) -> Table:
    """A sheet of monsters as any table of the GM's own, which is how it is marked and printed."""
    return _as_own(table) if table.spec and table.spec.name == MONSTERS else table


@lru_cache(maxsize=16)
def _as_own(table: Table) -> Table:
    if layout := find_roll_table(table.grid, named=False):  # by a column of weights
        return RollTable(table.grid, layout)
    layout = find_lookup(table.grid)
    return LookupTable(table.grid, layout) if layout else table
