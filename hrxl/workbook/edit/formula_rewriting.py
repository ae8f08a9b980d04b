"""Lists and rewrites a workbook's formulas: in cells, validations, conditional formats and names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from lxml import etree

from hrxl.errors import Refusal
from hrxl.formula.moving import shifted
from hrxl.tables.addresses import area
from hrxl.tables.grid import Position, address
from hrxl.workbook.edit.dynamic_arrays import dynamic_array_mark
from hrxl.workbook.edit.formula_limits import REMEDY, excess_added
from hrxl.workbook.edit.parts import MAIN, Element
from hrxl.workbook.edit.workbook_parts import WorkbookParts
from hrxl.workbook.edit.worksheet import Worksheet
from hrxl.workbook.read.saved_formula import Place, SavedFormula
from hrxl.workbook.read.sheet_xml import RawCell

_RULES: dict[str, Place] = {"dataValidation": "validation", "conditionalFormatting": "format"}


FormulaChange = Callable[[SavedFormula], str | SavedFormula | None]


def list_formulas(package: WorkbookParts, sheets: Sequence[str]) -> Iterator[SavedFormula]:
    """The formulas of those sheets, and then of every defined name."""
    for sheet in sheets:
        for _, _, formula in _formulas_in_cells(sheet, package.worksheet(sheet)):
            yield formula
    for _, formula in _formulas_outside_cells(package, sheets):
        yield formula


def rewrite_formulas(package: WorkbookParts, change: FormulaChange) -> int:
    """Replaces each formula with what `change` gives for it, unless None. Returns how many changed."""
    mark = cache(lambda: dynamic_array_mark(package))
    count = sum(_rewrite_cells(name, package.worksheet(name), change, mark) for name in package.sheet_names())
    for element, formula in _formulas_outside_cells(package, package.sheet_names()):
        if (text := _changed(formula, change).text) != formula.text:
            element.text = text
            count += 1
    if count:
        package.drop_calculation_chain()
    return count


def unshare(worksheet: Worksheet) -> None:
    """Gives each cell of a shared formula its own text, so that the first of them can be typed over."""
    shared = [
        (at, cell, formula) for at, cell, formula in _formulas_in_cells("", worksheet) if _shared_group(cell)
    ]
    # A shared formula never spills, so it needs no mark.
    worksheet.put({at: _rewritten(cell, formula, mark=lambda: "") for at, cell, formula in shared})


def _changed(formula: SavedFormula, change: FormulaChange) -> SavedFormula:
    result = change(formula)
    if result is None or result == formula.text:
        return formula
    changed = replace(formula, text=result) if isinstance(result, str) else result
    if excess := excess_added(formula.text, changed.text):
        raise Refusal(
            f"{formula.where}: this command would give its formula {excess}; {REMEDY}, and run it again"
        )
    return changed


def _formulas_in_cells(sheet: str, worksheet: Worksheet) -> Iterator[tuple[Position, RawCell, SavedFormula]]:
    cells = [(at, cell) for at, cell in worksheet.formula_cells() if cell.formula is not None]
    masters = {
        _shared_group(cell): (at, cell.formula) for at, cell in cells if _shared_group(cell) and cell.formula
    }
    for at, cell in cells:
        text, kind = cell.formula or "", cell.formula_attributes.get("t")
        if not text and _shared_group(cell) in masters:
            (row, column), master = masters[_shared_group(cell)]
            text = shifted(master, at[0] - row, at[1] - column)
        if text:  # a what-if data table, or a cell inside a spill, has none
            array = cell.formula_attributes.get("ref", address(*at)) if kind == "array" else None
            dynamic = bool(array) and "cm" in cell.attributes
            is_stored = cell.stored is not None
            yield at, cell, SavedFormula(sheet, address(*at), text, "cell", array, dynamic, is_stored)


def _shared_group(cell: RawCell) -> str | None:
    """The id that it has in common with the other cells of a shared formula, if it is one."""
    return cell.formula_attributes.get("si") if cell.formula_attributes.get("t") == "shared" else None


def _rewrite_cells(sheet: str, worksheet: Worksheet, change: FormulaChange, mark: Callable[[], str]) -> int:
    """Changes one sheet's cell formulas, and returns how many changed."""
    found = [(at, cell, old, _changed(old, change)) for at, cell, old in _formulas_in_cells(sheet, worksheet)]
    # Cells that shared a formula each get their own as soon as one of them differs.
    broken_groups = {_shared_group(cell) for _, cell, old, new in found if new != old} - {None}
    edited: dict[Position, RawCell] = {}
    vacated: set[Position] = set()
    for at, cell, old, new in found:
        if new != old or _shared_group(cell) in broken_groups:
            edited[at] = _rewritten(cell, new, mark)
            if old.array and (old.stored or new.array != old.array):
                kept = area(new.array).positions() if new.array and new.stored else ()
                vacated |= set(area(old.array).positions()) - set(kept)
    for at, cell in worksheet.cells(vacated - edited.keys()).items():
        edited[at] = RawCell({"s": cell.attributes["s"]} if "s" in cell.attributes else {})
    worksheet.put(edited)
    return sum(new != old for _, _, old, new in found)


def _rewritten(cell: RawCell, formula: SavedFormula, mark: Callable[[], str]) -> RawCell:
    """The cell with this formula as its own. `mark` gives the attribute of a cell that spills."""
    cell.formula = formula.text
    for name in ("t", "ref", "si"):
        cell.formula_attributes.pop(name, None)
    if not formula.array:
        cell.formula_attributes.pop("aca", None)
    if formula.array or formula.dynamic:
        cell.formula_attributes = {
            "t": "array",
            "ref": formula.array or formula.cell,
        } | cell.formula_attributes
    if not formula.dynamic:
        cell.attributes.pop("cm", None)
    elif "cm" not in cell.attributes:
        cell.attributes["cm"] = mark()
    if not formula.stored:
        cell.value = b""
        cell.attributes.pop("t", None)
        cell.attributes.pop("vm", None)
    return cell


def _formulas_outside_cells(
    package: WorkbookParts, sheets: Sequence[str]
) -> Iterator[tuple[Element, SavedFormula]]:
    for sheet in sheets:
        yield from formulas_in_rules(sheet, package.worksheet(sheet))
        for table in package.excel_tables(sheet):
            for element in table.iter(MAIN + "calculatedColumnFormula", MAIN + "totalsRowFormula"):
                yield element, SavedFormula(sheet, table.get("ref"), element.text or "", "table")
    tabs = package.tab_names()
    for element in package.workbook.iter(MAIN + "definedName"):
        scope = element.get("localSheetId")
        sheet = tabs[int(scope)] if scope and int(scope) < len(tabs) else ""
        yield element, SavedFormula(sheet, element.get("name"), element.text or "", "name")


def formulas_in_rules(sheet: str, worksheet: Worksheet) -> Iterator[tuple[Element, SavedFormula]]:
    """The formulas of validations and conditional formats, in the sheet's extension list too."""
    for rule in worksheet.root.iter(*(f"{{*}}{name}" for name in _RULES)):
        cells = rule.get("sqref") or rule.findtext("{*}sqref", "")
        for element in rule.iter("{*}formula", "{*}formula1", "{*}formula2", "{*}f"):
            if element.text and not len(element):
                yield element, SavedFormula(sheet, cells, element.text, _RULES[etree.QName(rule).localname])
