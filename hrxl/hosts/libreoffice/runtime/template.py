"""The campaign that the add-in carries, and bringing its sheets into another document."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import uno
from com.sun.star.sheet.CellFlags import FORMULA

from hrxl import resources
from hrxl.hosts.libreoffice.runtime.document import left_alone
from hrxl.hosts.libreoffice.runtime.formulas import array_around, formula_blocks
from hrxl.hosts.libreoffice.runtime.identity import CAMPAIGN_TEMPLATE
from hrxl.hosts.libreoffice.runtime.office import (
    Uno,
    area_of,
    dispatch,
    named,
    properties,
    range_at,
    service,
    unpainted,
    unrecorded,
)
from hrxl.live.left_out import places_among
from hrxl.tables.grid import Area
from hrxl.tables.version import FORMAT_VERSION

_FROZEN = 2  # a split mode


def open_template(**options: object) -> Uno:
    """Opens the campaign as a new document, with no name yet."""
    url = uno.systemPathToFileUrl(str(resources.TEMPLATES / CAMPAIGN_TEMPLATE))
    desktop = service("frame.Desktop")
    return desktop.loadComponentFromURL(url, "_blank", 0, properties(AsTemplate=True, **options))


@contextmanager
def hidden_template() -> Iterator[Uno]:
    with left_alone():
        template = open_template(Hidden=True)
    try:
        yield template
    finally:
        template.close(True)


def copy_sheets(template: Uno, model: Uno, wanted: Sequence[tuple[str, str | None]]) -> None:
    """Copies sheets, each to before the one named with it, or last. The template's own are spoiled.

    Calc would turn a reference to another sheet into a link to the template. So the formulas travel as text,
    and are entered when every sheet is there.
    """
    sources, sheets = template.getSheets(), model.getSheets()
    formulas = {name: _formulas(sources.getByName(name)) for name, _ in wanted}
    views = named(template.getViewData().getByIndex(0))["Tables"]
    looks = {name: named(views.getByName(name)) for name in views.getElementNames()}
    _set_styles_apart(template, model)
    for source in sources:
        source.clearContents(FORMULA)
    for name, before in wanted:
        # Its conditional formats know their own sheet by its place, so that stays the same on the way.
        sources.moveByName(name, 0)
        sheets.importSheet(template, name, 0)
        _move_before(sheets, name, before)
        sheets.getByName(name).PageStyle = sources.getByName(name).PageStyle
    for name, _ in wanted:
        source, sheet = sources.getByName(name), sheets.getByName(name)
        for area, content in formulas[name].items():
            cells = range_at(sheet, area)
            if isinstance(content, str):
                cells.setArrayFormula(content)
            else:
                cells.setFormulaArray(content)
        groups = source.getUniqueCellFormatRanges()
        for alike in map(groups.getByIndex, range(groups.getCount())):
            if alike.Validation.Type.value != "ANY":
                for area in map(area_of, alike.getRangeAddresses()):
                    copy_dropdown(range_at(source, area), range_at(sheet, area))
        _set_view(model, sheet, looks.get(name, {}))
        sheet.IsVisible = source.IsVisible


def put_back(model: Uno, names: Sequence[str]) -> None:
    """Copies in, hidden, sheets that the campaign was made without. Calc can undo nothing before that."""
    view = model.getCurrentController()
    in_view = view.getActiveSheet()
    with hidden_template() as template, unrecorded(model), unpainted(model):
        whole, present = (each.getSheets().getElementNames() for each in (template, model))
        copy_sheets(template, model, places_among(names, whole, present))
        view.setActiveSheet(in_view)
        for name in names:
            model.getSheets().getByName(name).IsVisible = False
    model.getUndoManager().clear()


def _move_before(sheets: Uno, name: str, before: str | None) -> None:
    """Moves a sheet by way of the end, because versions disagree on how to count a move to the right."""
    sheets.moveByName(name, sheets.getCount())
    if before in (names := sheets.getElementNames()):
        sheets.moveByName(name, names.index(before))


def _set_styles_apart(template: Uno, model: Uno) -> None:
    """Loads the template's styles under new names: Calc numbers conditional styles anew in each workbook."""
    styles, suffix = template.getStyleFamilies().getByName("CellStyles"), f" (format {FORMAT_VERSION})"
    for sheet in template.getSheets():
        rules = sheet.ConditionalFormats.getConditionalFormats()
        for condition in (rule.getByIndex(number) for rule in rules for number in range(rule.getCount())):
            if name := getattr(condition, "StyleName", ""):  # a colour scale has none
                if styles.hasByName(name):
                    styles.getByName(name).setName(name + suffix)
                condition.StyleName = name + suffix
    wanted = properties(OverwriteStyles=False, LoadCellStyles=True, LoadPageStyles=True)
    model.getStyleFamilies().loadStylesFromDocument(template, wanted)


def _set_view(model: Uno, sheet: Uno, wanted: dict[str, Uno]) -> None:
    """Sets frozen headings and grid lines, which belong to the window and do not travel with a sheet."""
    view = model.getCurrentController()
    sheet.IsVisible = True
    view.setActiveSheet(sheet)
    frozen = [_frozen(wanted, way) for way in ("Horizontal", "Vertical")]
    if any(frozen):
        view.freezeAtPosition(*frozen)
    if not wanted.get("ShowGrid", True):
        dispatch(model, "ToggleSheetGrid")


def _frozen(view: dict[str, Uno], way: str) -> int:
    """A count of columns or rows, under either name."""
    count = view.get(f"{way}SplitPosition") or view.get(f"{way}SplitPositionTwips", 0)
    return int(count) if view.get(f"{way}SplitMode") == _FROZEN else 0


def copy_dropdown(source: Uno, target: Uno) -> None:
    """Copies a validation by its formulas' text, since the rule knows other sheets only by their place."""
    rule = source.Validation
    first, second, origin = rule.getFormula1(), rule.getFormula2(), rule.getSourcePosition()
    origin.Sheet = target.getRangeAddress().Sheet
    rule.setTokens(0, ())
    rule.setTokens(1, ())
    rule.setFormula1(first)
    rule.setFormula2(second)
    rule.setSourcePosition(origin)
    target.Validation = rule


def _formulas(sheet: Uno) -> dict[Area, str | tuple[tuple[str, ...], ...]]:
    """An array formula's text, or rows of ordinary formulas."""
    found: dict[Area, str | tuple[tuple[str, ...], ...]] = {}
    for area, rows in formula_blocks(sheet):
        texts = [text for row in rows for text in row]
        if not any(text.startswith("{") for text in texts):
            found[area] = rows
            continue
        for at, text in zip(area.positions(), texts, strict=True):
            if text.startswith("{"):
                found[array_around(sheet, at)] = text[1:-1]
            else:
                found[Area(*at, *at)] = ((text,),)
    return found
