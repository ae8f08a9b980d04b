"""Carrying out a command's steps in Calc."""

from collections.abc import Sequence

from com.sun.star.awt.FontWeight import BOLD
from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.util.NumberFormat import TEXT

from hrxl.formula.labels import add_labels
from hrxl.hosts.libreoffice.runtime import notices
from hrxl.hosts.libreoffice.runtime.formulas import SEPARATOR, SheetFormulas, array_around, repaired
from hrxl.hosts.libreoffice.runtime.office import Uno, cell_at, go_to, put, range_at, undo_step, unpainted
from hrxl.live.steps import Step
from hrxl.registry import IsRule
from hrxl.tables.addresses import area, position
from hrxl.tables.grid import Area, Position

_CHARACTER_WIDTH = 190  # hundredths of a millimetre, in the default font


def carry_out(model: Uno, steps: Sequence[Step], undo_title: str | None, is_rule: IsRule) -> None:
    """Makes the edits as one step to undo, and then goes to any cell and says any words."""
    if edits := [step for step in steps if step.action not in ("say", "select", "put back")]:
        with undo_step(model, undo_title), unpainted(model):
            _keep(model, [step for step in edits if step.action == "keep"])
            for step in edits:
                if step.action == "add":
                    _add_sheet(model.getSheets(), step.sheet, original=step.words)
                elif step.action != "keep":
                    _edit(model, step, is_rule)
    for step in steps:
        if step.action == "select":
            go_to(model, step.sheet, step.cells)
    if said := [step.words for step in steps if step.action == "say"]:
        notices.say(model, " ".join(said), done=True)


def _edit(model: Uno, step: Step, is_rule: IsRule) -> None:
    sheet = model.getSheets().getByName(step.sheet)
    if step.action == "recalculate":  # Calc has no way to mark a cell stale
        for at in (at for cells in step.cells.split(",") for at in area(cells).positions()):
            if (formula := SheetFormulas(sheet).text(at)).startswith("="):
                _enter(sheet, at, formula, is_rule)
        return
    if step.action in ("show", "hide"):
        _lines(sheet, step.cells).IsVisible = step.action == "show"
        return
    cells = range_at(sheet, area(step.cells))
    if step.action == "formula":
        _enter(sheet, position(step.cells), step.words, is_rule)
    elif step.action == "text":
        put(cell_at(sheet, position(step.cells)), step.words)
    elif step.action == "bold":
        cells.CharWeight = BOLD
    elif step.action == "as text":
        cells.NumberFormat = model.getNumberFormats().getStandardFormat(TEXT, Locale())
    elif step.action == "width":
        cells.getColumns().Width = int(step.words) * _CHARACTER_WIDTH
    else:
        raise ValueError(f"LibreOffice has no step called {step.action}")


def _lines(sheet: Uno, cells: str) -> Uno:
    """The rows 4:6 or the columns F:F, or with no cells the sheet itself."""
    if not cells:
        return sheet
    whole = range_at(sheet, area(cells))
    return whole.getRows() if cells[0].isdigit() else whole.getColumns()


def _add_sheet(sheets: Uno, name: str, original: str) -> None:
    if original:
        sheets.copyByName(original, name, sheets.getCount())
        sheets.getByName(name).IsVisible = True
    else:
        sheets.insertNewByName(name, sheets.getCount())


def _enter(sheet: Uno, at: Position, formula: str, is_rule: IsRule) -> None:
    """Enters a formula as the add-in finishes one that a GM types: respelled, and every roll labelled."""
    formula = repaired(add_labels(formula, SEPARATOR, is_rule))
    if array := _array_at(sheet, at):
        range_at(sheet, array).setArrayFormula(formula)
    else:
        cell_at(sheet, at).setFormula(formula)


def _keep(model: Uno, steps: Sequence[Step]) -> None:
    """Replaces formulas with their values. All are read first, since a write can reroll other cells."""
    results = []
    for step in steps:
        sheet, at = model.getSheets().getByName(step.sheet), position(step.cells)
        filled = _array_at(sheet, at) or Area(*at, *at)
        results.append((sheet, filled, range_at(sheet, filled).getDataArray()))
    for sheet, filled, rows in results:
        range_at(sheet, filled).clearContents(FORMULA)  # a part of an array cannot be changed
        for at, value in zip(filled.positions(), (value for row in rows for value in row), strict=True):
            put(cell_at(sheet, at), value)


def _array_at(sheet: Uno, at: Position) -> Area | None:
    return array_around(sheet, at) if cell_at(sheet, at).getArrayFormula() else None
