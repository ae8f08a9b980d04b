"""The tables that hold a GM's own things, although hrxl knows their headings."""

from functools import lru_cache

from hrxl.tables.catalog import MONSTERS
from hrxl.tables.layout import find_lookup
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.table import Table


def as_typed(table: Table) -> Table:
    """A sheet of monsters as any table of the GM's own, which is how it is marked and printed."""
    return _as_own(table) if table.spec and table.spec.name == MONSTERS else table


@lru_cache(maxsize=16)
def _as_own(table: Table) -> Table:
    layout = find_lookup(table.grid)
    return LookupTable(table.grid, layout) if layout else table
