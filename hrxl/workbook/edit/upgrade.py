"""Applies an upgrade's plan to a workbook file."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy

from hrxl.formula.moving import with_sheets_renamed
from hrxl.live.upgrade_plan import CellEdit, Dropdown, Plan, plan_upgrade
from hrxl.live.upgrade_renames import SheetFormula
from hrxl.names import quoted
from hrxl.tables.addresses import WHOLE_SHEET, area, column_runs
from hrxl.tables.grid import Area, address
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.parts import MAIN, Element
from hrxl.workbook.edit.styles import Styles
from hrxl.workbook.edit.worksheet import Worksheet
from hrxl.workbook.read.saved_formula import SavedFormula

_RULES = {"validation": "data validation", "format": "conditional format", "table": "Excel table"}


def upgrade(package: Package, template: Package) -> Plan:
    """Gives a campaign what `template`, a new one, has gained. Returns what was done."""
    plan = plan_upgrade(package.book(), template.book(), list(map(_described, package.formulas())))
    for name, new_name in plan.renaming.sheets.items():
        package.rename_sheet(name, new_name)

    def renamed(formula: SavedFormula) -> str:
        text = plan.renaming.formula(formula.text)
        if text != formula.text and formula.place == "cell":
            plan.rewritten.append((formula.sheet, area(formula.array or formula.cell)))
        return text

    package.rewrite_formulas(renamed)
    for sheet, at, count in plan.columns:
        package.insert_columns(sheet, at, count)
    for name, before in plan.sheets:
        package.copy_sheets(template, [name], plan.aliases, before)
    if plan.numbered:
        renaming, new = plan.renaming_in_new_sheets, {plan.aliases.get(name, name) for name, _ in plan.sheets}
        package.rewrite_formulas(lambda each: renaming.formula(each.text) if each.sheet in new else None)
    for name in plan.hidden:
        package.hide_sheet(name)
    edits: dict[str, list[CellEdit]] = defaultdict(list)
    for edit in plan.cells:
        edits[edit.sheet].append(edit)
    for sheet, cells in edits.items():
        _copy_looks(package, sheet, cells, template, plan)
        package.set_cells(sheet, {address(edit.row, edit.column): edit.value for edit in cells})
    for dropdown in plan.dropdowns:
        _set_dropdown(package, dropdown, template, plan)
    return plan


def _described(formula: SavedFormula) -> SheetFormula:
    if formula.place == "cell":
        return SheetFormula(formula.sheet, formula.text, area(formula.array or formula.cell))
    if formula.place == "name":
        return SheetFormula(formula.sheet, formula.text, owner=f"the name {quoted(formula.cell)}")
    return SheetFormula(formula.sheet, formula.text, owner=f"the {_RULES[formula.place]} at {formula.cell}")


def edited_areas(plan: Plan) -> dict[str, list[Area]]:
    """The cells of each sheet that may hold something else after the upgrade."""
    areas: dict[str, list[Area]] = defaultdict(list)
    for name, _ in plan.sheets:
        areas[plan.aliases.get(name, name)].append(WHOLE_SHEET)
    for sheet, cells in plan.rewritten:
        areas[sheet].append(cells)
    for sheet, at, _ in plan.columns:
        areas[sheet].append(WHOLE_SHEET._replace(left=at))
    for sheet in {edit.sheet for edit in plan.cells}:
        areas[sheet] += column_runs({(edit.row, edit.column) for edit in plan.cells if edit.sheet == sheet})
    return areas


def _copy_looks(
    package: Package, sheet: str, edits: Sequence[CellEdit], template: Package, plan: Plan
) -> None:
    """Gives new cells the style, row height and column width that they have in the template."""
    models = {(edit.row, edit.column): edit.like[1:] for edit in edits if edit.like}
    if not models:
        return
    source = template.worksheet(next(edit.like[0] for edit in edits if edit.like))
    target, styles, source_styles = package.worksheet(sheet), Styles(package), Styles(template)
    cells, source_cells = target.cells(models), source.cells(models.values())
    for at, model in models.items():
        cells[at].attributes["s"] = styles.adopt(source_styles, source_cells[model].attributes.get("s", "0"))
    target.put(cells)
    inserted = {at[1]: model[1] for at, model in models.items() if plan.inserts(sheet, at[1])}
    target.take_heights(source, {at[0]: model[0] for at, model in models.items() if at[1] not in inserted})
    for column, model_column in inserted.items():
        for span in source.root.iterfind(f"{MAIN}cols/{MAIN}col"):
            if int(span.get("min")) <= model_column + 1 <= int(span.get("max")):
                _add_width(target, span, column, styles.adopt(source_styles, span.get("style", "0")))


def _set_dropdown(package: Package, dropdown: Dropdown, template: Package, plan: Plan) -> None:
    sheet = package.worksheet(dropdown.sheet)
    _clear_validations(sheet, dropdown.cells)
    for model in template.worksheet(dropdown.like[0]).root.iter(MAIN + "dataValidation"):
        if any(area(cells).holds(dropdown.like[1:]) for cells in model.get("sqref").split()):
            validation, parent = deepcopy(model), sheet.child("dataValidations")
            validation.set("sqref", str(dropdown.cells))
            for formula in validation:
                formula.text = with_sheets_renamed(formula.text or "", plan.aliases)
            parent.append(validation)
            parent.set("count", str(len(parent)))


def _clear_validations(sheet: Worksheet, cleared: Area) -> None:
    """Takes these cells out of every validation, since a cell may have only one."""
    for validation in list(sheet.root.iter("{*}dataValidation")):
        extended = validation.find("{*}sqref")  # Excel saves one that reads another sheet as an extension
        ranges = list(map(area, (validation.get("sqref") if extended is None else extended.text).split()))
        left = [part for cells in ranges for part in _without(cells, cleared)]
        if not left:
            _remove(validation)
        elif left != ranges and extended is None:
            validation.set("sqref", " ".join(map(str, left)))
        elif left != ranges:
            extended.text = " ".join(map(str, left))


def _without(cells: Area, hole: Area) -> list[Area]:
    """What is left of an area: the parts above, beside and below the hole."""
    top, bottom = max(cells.top, hole.top), min(cells.bottom, hole.bottom)
    if top > bottom or hole.right < cells.left or cells.right < hole.left:
        return [cells]
    parts = [
        cells._replace(bottom=top - 1),
        Area(top, cells.left, bottom, hole.left - 1),
        Area(top, hole.right + 1, bottom, cells.right),
        cells._replace(top=bottom + 1),
    ]
    return [part for part in parts if part.top <= part.bottom and part.left <= part.right]


def _remove(element: Element) -> None:
    """Removes it with each list that it leaves empty, which Excel would take for damage."""
    parent = element.getparent()
    parent.remove(element)
    if not len(parent):
        _remove(parent)
    elif parent.get("count"):
        parent.set("count", str(len(parent)))


def _add_width(sheet: Worksheet, model: Element, column: int, style: str) -> None:
    span, parent = deepcopy(model), sheet.child("cols")
    span.attrib.update({"min": str(column + 1), "max": str(column + 1), "style": style})
    parent.insert(sum(int(each.get("min")) <= column for each in parent), span)
