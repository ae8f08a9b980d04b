"""New table: a sheet that is ready to be filled in."""

import math
from collections.abc import Sequence

from hrxl.dice.notation import parse
from hrxl.dice.totals import odds_of
from hrxl.errors import Refusal
from hrxl.formula.tokens import text_literal
from hrxl.live.context import Context, OpenWorkbook
from hrxl.live.declare import Question, command
from hrxl.live.steps import Step, say
from hrxl.names import match_key, quoted
from hrxl.tables.addresses import sheet_name
from hrxl.tables.catalog import spec_for
from hrxl.tables.cells import is_blank
from hrxl.tables.grid import Area, address
from hrxl.tables.layout import HIDDEN, die_in
from hrxl.tables.placement import Placement
from hrxl.tables.play_sheets import BLANK_TABLE, PLAY_SHEETS

_MOST_ROWS = 20  # few enough to fill in at one sitting
_COLUMN_WIDTHS = {"A": 8, "B": 64, "C": 2, "D": 32, "E": 22, "F": 20}  # in characters


@command(
    "New table",
    group="Tables",
    icon="TableInsertExcel",
    access_key="t",
    questions=[Question("name", "Name", "My table"), Question("die", "Die", "d6")],
    hint="Any dice will do: d20, 2d6, d100. You can add rows and result columns afterwards.",
    edits=True,
)
def new_table(context: Context, wanted: str, die: str) -> list[Step]:
    """Add a sheet for a table of your own."""
    rows = [(die, "Result"), *((span, f"Result {span}") for span in _roll_column(die))]
    name = _free_name(wanted, context.book.sheet_names())
    steps = _empty_sheet(context.book, name)
    for row, texts in enumerate(rows):
        steps += [Step("text", name, address(row, column), text) for column, text in enumerate(texts)]
    advice = f"Type the results. Then roll with =ROLLTABLE({text_literal(name)}) in any cell."
    if name != wanted:
        advice = f"It is called {quoted(name)}, since {quoted(wanted)} is taken or not allowed. {advice}"
    return [*steps, Step("select", name, "B2"), say(advice)]


def _roll_column(die: str) -> list[str]:
    """A row for each total of the dice, or for a run of totals if there are many."""
    if die_in(die) != die or (odds := odds_of(parse(die))).endless:
        raise Refusal(f"A table cannot be rolled with {quoted(die)}; give dice such as d20 or 2d6")
    totals = sorted(odds.weights)
    length = math.ceil(len(totals) / _MOST_ROWS)
    runs = [totals[start : start + length] for start in range(0, len(totals), length)]
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _free_name(wanted: str, sheets: Sequence[str]) -> str:
    """The nearest name that a formula could not take for another table.

    A bundled table's name is never free: the rules would read the new sheet in its place.
    """
    taken = [*sheets, *PLAY_SHEETS]
    keys = set(map(match_key, taken))
    name = sheet_name(wanted, taken)
    while match_key(name) in keys or spec_for(name):
        taken.append(name)
        name = sheet_name(wanted, taken)
    return name


def _empty_sheet(book: OpenWorkbook, name: str) -> list[Step]:
    """Copies the campaign's Blank table, for its colours and dropdown, or else lays a sheet out like it."""
    for sheet in book.sheet_names():
        if match_key(sheet) == match_key(BLANK_TABLE):
            grid = book.grid(sheet)
            table = Area(0, 0, len(grid.rows) - 1, 1)
            filled = [at for at in table.positions() if not is_blank(grid.cell(*at))]
            return [Step("add", name, words=sheet), *(Step("formula", name, address(*at)) for at in filled)]
    return [
        Step("add", name),
        *(Step("width", name, f"{column}1", str(width)) for column, width in _COLUMN_WIDTHS.items()),
        Step("as text", name, "A1:A500"),
        Step("bold", name, "A1:B1"),
        Step("formula", name, "D1", "=CHECKTABLE($A$1:$C$500)"),
        Step("text", name, "E1", HIDDEN),
        Step("text", name, "F1", Placement.USUAL.value),
    ]
