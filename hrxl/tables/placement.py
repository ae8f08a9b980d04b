"""Which handouts a table or a rule is printed in, as a cell on its sheet says."""

from enum import Enum

from hrxl.names import key
from hrxl.tables.cells import Cell

PRINTED_IN = "Printed in"  # the column, on a sheet of rules


class Placement(Enum):
    USUAL = "Printed as usual"
    BOOKLET = "Booklet only"
    SCREEN = "Screen only"
    BOTH = "Booklet and screen"
    NEITHER = "Not printed"


_BY_KEY = {key(each.value): each for each in Placement}


def placement_in(cell: Cell) -> Placement | None:
    """The placement that a cell states, if it states one."""
    return _BY_KEY.get(key(cell.replace("&", "and"))) if isinstance(cell, str) else None
