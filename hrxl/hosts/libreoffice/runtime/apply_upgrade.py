"""Carrying out an upgrade's plan on an open document."""

from collections.abc import Iterator
from urllib.parse import unquote

from com.sun.star.sheet.CellFlags import FORMATTED

from hrxl.formula.in_text import renamed_reference
from hrxl.hosts.libreoffice.runtime.formulas import SEPARATOR, array_around, formula_blocks
from hrxl.hosts.libreoffice.runtime.office import Uno, area_of, cell_at, put, range_at
from hrxl.hosts.libreoffice.runtime.template import copy_dropdown, copy_sheets
from hrxl.live.names_in_text import Renaming
from hrxl.live.upgrade_plan import Plan
from hrxl.live.upgrade_renames import SheetFormula
from hrxl.names import quoted
from hrxl.tables.grid import Area, Position

_LOOK = (
    *("CellBackColor", "CharColor", "CharFontName", "CharHeight", "CharWeight", "CharPosture"),
    *("HoriJustify", "VertJustify", "IsTextWrapped", "TableBorder2"),
)


def formulas_of(model: Uno) -> list[SheetFormula]:
    """Every formula of a document. The upgrade rewrites those in cells, and only reports on the others."""
    formulas = list(_in_names(model, ""))
    for sheet in model.getSheets():
        formulas += [*_in_cells(sheet), *_in_names(sheet, sheet.getName()), *_in_rules(sheet)]
    return formulas


def _in_cells(sheet: Uno) -> Iterator[SheetFormula]:
    name, in_arrays = sheet.getName(), set[Position]()
    for block, rows in formula_blocks(sheet):
        for at in block.positions():
            text = rows[at[0] - block.top][at[1] - block.left]
            if not text.startswith("{"):
                yield SheetFormula(name, text, Area(*at, *at))
            elif at not in in_arrays:
                array = array_around(sheet, at)
                in_arrays.update(array.positions())
                yield SheetFormula(name, text, array)


def _in_names(scope: Uno, sheet: str) -> Iterator[SheetFormula]:
    for name in scope.NamedRanges.getElementNames():
        text = scope.NamedRanges.getByName(name).getContent()
        yield SheetFormula(sheet, text, owner=f"the name {quoted(name)}", is_rewritten=False)


def _in_rules(sheet: Uno) -> Iterator[SheetFormula]:
    for alike in sheet.getUniqueCellFormatRanges():
        conditions = [("data validation", alike.Validation)]
        conditions += [("conditional format", condition) for condition in alike.ConditionalFormat]
        for kind, condition in conditions:
            for text in filter(None, (condition.getFormula1(), condition.getFormula2())):
                owner = f"the {kind} at {' '.join(str(area_of(each)) for each in alike.getRangeAddresses())}"
                yield SheetFormula(sheet.getName(), text, owner=owner, is_rewritten=False)


def _follow_in_text(renaming: Renaming, sheet: Uno) -> None:
    """Mends a renamed sheet's name in quoted text and in links. Calc mends only references."""
    for formula in _in_cells(sheet):
        text = renaming.formula(formula.text, SEPARATOR)
        if formula.cells and text != formula.text:
            if text.startswith("{"):
                range_at(sheet, formula.cells).setArrayFormula(text[1:-1])
            else:
                cell_at(sheet, (formula.cells.top, formula.cells.left)).setFormula(text)
    for cell in sheet.queryContentCells(FORMATTED).getCells():
        for field in cell.getTextFields():
            if getattr(field, "URL", "").startswith("#"):
                target = unquote(field.URL)
                if (new := renamed_reference(target, renaming.sheets)) != target:
                    field.URL = new


def apply_plan(plan: Plan, model: Uno, template: Uno) -> None:
    sheets = model.getSheets()
    for old, new in plan.renaming.sheets.items():
        sheets.getByName(old).setName(new)
    for sheet in sheets:
        _follow_in_text(plan.renaming, sheet)
    for columns in plan.columns:
        sheets.getByName(columns.sheet).getColumns().insertByIndex(columns.at, columns.count)
    sources = {name: template.getSheets().getByName(name) for name in template.getSheets().getElementNames()}
    for name, spelling in plan.aliases.items():
        sources[name].setName(spelling)
    for name, _ in plan.sheets if plan.aliases else ():
        _follow_in_text(plan.renaming_in_new_sheets, sources[name])
    copy_sheets(template, model, [(plan.aliases.get(name, name), before) for name, before in plan.sheets])
    for name in plan.hidden:
        sheets.getByName(name).IsVisible = False
    for edit in plan.cells:
        cell = cell_at(sheets.getByName(edit.sheet), (edit.row, edit.column))
        if edit.like:
            like = cell_at(sources[edit.like[0]], edit.like[1:])
            _copy_look(cell, model, like, template)
            if plan.inserts(edit.sheet, edit.column):
                cell.getColumns().Width = like.getColumns().Width
        put(cell, edit.value)
    for dropdown in plan.dropdowns:
        like = cell_at(sources[dropdown.like[0]], dropdown.like[1:])
        copy_dropdown(like, range_at(sheets.getByName(dropdown.sheet), dropdown.cells))


def _copy_look(cell: Uno, model: Uno, like: Uno, template: Uno) -> None:
    for name in _LOOK:
        setattr(cell, name, getattr(like, name))
    number, formats = template.getNumberFormats().getByKey(like.NumberFormat), model.getNumberFormats()
    key = formats.queryKey(number.FormatString, number.Locale, False)
    cell.NumberFormat = key if key >= 0 else formats.addNew(number.FormatString, number.Locale)
