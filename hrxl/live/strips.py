"""The strips of a Play sheet, known by their captions, so that any format's Play will do, and any copy."""

from collections.abc import Iterator
from typing import NamedTuple

from hrxl.formula.calls import find_calls
from hrxl.live.context import Context
from hrxl.registry import FUNCTIONS
from hrxl.tables.cells import text_of
from hrxl.tables.grid import Area, Position
from hrxl.tables.play_sheets import REAL_DICE_CAPTION, ROLL_NUMBER_CAPTION


class Strip(NamedTuple):
    """One roll on Play: a row of captions, a row of inputs, and a row of room for the result."""

    title: str
    cells: Area
    roll_number: Position
    real_dice: Position


def selected_strips(context: Context) -> Iterator[Strip]:
    """The strips that have a cell in the selection, from the top."""
    formulas = context.book.formulas(context.sheet) if context.selection else {}
    found_rows = set()
    for (row, column), formula in sorted(formulas.items()):
        # A strip runs from the sheet's edge to the hidden cell that explains its roll.
        cells = Area(row - 1, 0, row + 1, column)
        is_selected = any(
            area.top <= cells.bottom and cells.top <= area.bottom and area.left <= cells.right
            for area in context.selection
        )
        if row == 0 or row in found_rows or not is_selected:
            continue
        explains = any(FUNCTIONS[call.name].explains for call in find_calls(formula, context.separator))
        if explains and (strip := _strip_in(context, cells)):
            found_rows.add(row)
            yield strip


def _strip_in(context: Context, cells: Area) -> Strip | None:
    def words(row: int, column: int) -> str:
        return text_of(context.book.shown(context.sheet, (row, column))).strip()

    columns, row = range(cells.right), cells.top + 1
    captions = [words(cells.top, column) for column in columns]
    real_dice = [column for column in columns if captions[column].startswith(REAL_DICE_CAPTION)]
    if ROLL_NUMBER_CAPTION not in captions or not real_dice:
        return None
    title = next(filter(None, (words(row, column) for column in columns)), "")
    return Strip(title, cells, (row, captions.index(ROLL_NUMBER_CAPTION)), (row, real_dice[0]))
