"""A table's sheet: its headings and rows from A1, and beside the headings its check and its handouts."""

import datetime
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from hrxl.tables import version
from hrxl.tables.catalog import (
    GAME_RULES,
    HOUSE_RULES,
    MONSTERS,
    MY_RULES,
    SETTINGS,
    Column,
    TableSpec,
    bundled,
)
from hrxl.tables.cells import Cell, CellError, Uncomputed
from hrxl.tables.grid import Grid
from hrxl.tables.layout import HIDDEN, SHOWN, die_in, heading_key
from hrxl.tables.placement import Placement
from hrxl.tables.play_sheets import BLANK_TABLE
from hrxl.tables.read import known_by_headings
from hrxl.tables.settings import CHANGES
from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import call, row_names, text
from hrxl.workbook.build.measuring import text_height, text_width
from hrxl.workbook.build.page import POINTS_A_PIXEL, Entry, Page
from hrxl.workbook.build.style import Look

BESIDE_HEADINGS = 4  # columns, on a sheet with no placement: a gap, the check, who may see it, and a note
_PADDING = 28  # more for each column, where the screen has room
_SPARE_ROWS = 500  # the dropdowns go this far past the last row
_ROWS_MEASURED = 200
_NARROWEST, _WIDEST, _ROOM_TO_TYPE = 42, 460, 104
_SCREEN, _GAP, _CHECK, _SHARING, _PLACING, _NARROWEST_NOTE = 1260, 12, 200, 130, 84, 200
# A spreadsheet would turn 1-5 or 3/4 into a date.
_KEPT_AS_TYPED = frozenset({"range", "dice", "formula", "levels", "fraction", "strength"})
_WORDY = frozenset({"text", "list"})
# Columns that take any text, but mostly what another table has in some column.
_SUGGESTED_FROM = {
    ("Card ledger", "Player"): ("Party", "Player"),
    (HOUSE_RULES, CHANGES): (SETTINGS, "Setting"),
}
# The tables that are typed in or read at length. Each shares a screen with its check.
_WIDTHS = {
    SETTINGS: [215, 136, 440],
    HOUSE_RULES: [84, 124, 370, 84, 66, 44, 70, 80, 80, 72, 72],
    GAME_RULES: [96, 100, 110, 170, 180, 330, 62, 40, 90, 84],
    MY_RULES: [92, 96, 122, 132, 176, 125, 62, 42, 71],
    MONSTERS: [170, 50, 90, 70, 60, 270, 90, 56, 60],
}
_EXAMPLES = {
    MY_RULES: (
        "For example, a rule of two rows:",
        "1. Rule: Nerve | Inputs: grit | When: 2d6 <= grit | Result: Stands",
        "2. Result: Runs",
        'Roll it on Play or Log, or with =ROLLRULE("Nerve",7).',
        "Select a heading to see what goes under it.",
    ),
}
_CELL = style.PLAIN.but(wrap=True)
_DATE = "yyyy-mm-dd"
_SHARE = Entry("Whether the players' handouts show this table.", (SHOWN, HIDDEN), only_choices=True)
_PLACE = Entry(
    "Whether this table is in the booklet, on the GM screen, in both or in neither.",
    tuple(each.value for each in Placement),
    only_choices=True,
)


def is_current(part: TableSpec | Column) -> bool:
    return part.since <= version.FORMAT_VERSION


def add_bundled_table(
    workbook: Workbook,
    spec: TableSpec,
    rows: Sequence[Sequence[Cell]],
    suggestions: Mapping[str, str] | None = None,
    is_shown: bool = False,
) -> Page:
    """Adds the sheet. `rows` start with the headings, and have a cell for each of the spec's columns.

    Any further cells are columns for the GM. `suggestions` are the sources of dropdowns, by heading, for
    columns that take any text. `is_shown` shares a table that would start hidden from players.
    """
    kept = [at for at, column in enumerate(spec.columns) if is_current(column)]
    columns = [spec.columns[at] for at in kept]
    further = range(len(spec.columns), len(rows[0]))
    grid = Grid(spec.name, [[row[at] for at in (*kept, *further)] for row in rows])
    note = spec.description
    if spec.starter and "starter" not in note:
        note = f"One of hrxl's starter tables: make it your own. {note}"
    sharing = None if spec.kind == "settings" else HIDDEN if spec.starts_hidden and not is_shown else SHOWN
    widths = _WIDTHS.get(spec.name)
    page = _add_table(
        workbook, grid, spec, [*columns, *[None] * len(further)], text(spec.name), sharing, note, widths
    )
    check_column = get_column_letter(len(columns) + 2)
    for row, line in enumerate(_EXAMPLES.get(spec.name, ()), 2):  # here, as the note is out of sight
        page.put(f"{check_column}{row}", line, style.PLAIN.but(size=8, colour=style.GREY))
    for number, column in enumerate(columns, 1):
        letter = get_column_letter(number)
        page.accept(f"{letter}1", Entry(column.help))
        if spec.kind != "settings":
            suggested = (suggestions or {}).get(column.heading) or _suggested(spec, column)
            entry = Entry(choices=suggested) if suggested else dropdown(column)
            page.accept(f"{letter}2:{letter}{len(rows) + _SPARE_ROWS}", entry)
    return page


def add_own_table(workbook: Workbook, grid: Grid, is_shown: bool = False) -> None:
    spec = known_by_headings(grid)
    note = f"Roll on it from Play or the Log, or in any cell with =ROLLTABLE({text(grid.name)})."
    # An imported sheet of rules or monsters takes the formats of hrxl's own, which keep cells as typed.
    known = {heading_key(column.heading): column for column in spec.columns} if spec else {}
    columns = [known.get(heading_key(str(heading))) for heading in grid.rows[0]] if spec else None
    sharing = SHOWN if is_shown else HIDDEN
    _add_table(workbook, grid, spec, columns, text(grid.name), sharing, spec.description if spec else note)


def add_blank_table(workbook: Workbook) -> None:
    places = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
    rows: list[Sequence[Cell]] = [("d6", "Result")]
    rows += [(face, f"{place} result") for face, place in enumerate(places, 1)]
    note = (
        "To make a table: right-click this tab, copy the sheet and name the copy. Change the die in A1. A "
        "row may cover a range (3-5); a result may hold dice (2d6 wolves) or [[Another table]]."
    )
    # By range, so that a copy checks itself. The blank column is included for the GM to grow into.
    _add_table(workbook, Grid(BLANK_TABLE, rows), None, None, "$A$1:$C$500", HIDDEN, note, widths=[60, 460])


def house_rule_height(cells: Sequence[str]) -> float:
    """The points that a row of House rules needs for its first cells. LibreOffice does not make room."""
    return max(map(text_height, cells, _WIDTHS[HOUSE_RULES])) * POINTS_A_PIXEL


def dropdown(column: Column) -> Entry:
    if column.choices:
        return Entry(choices=column.choices, only_choices=True)
    if column.choices_from and column.type != "list" and is_current(bundled()[column.choices_from]):
        return Entry(choices=row_names(column.choices_from))
    return Entry()


def _suggested(spec: TableSpec, column: Column) -> str | None:
    if (spec.name, column.heading) not in _SUGGESTED_FROM:
        return None
    table, heading = _SUGGESTED_FROM[spec.name, column.heading]
    at = [each.heading for each in bundled()[table].columns].index(heading)
    return row_names(table, get_column_letter(at + 1))


def _add_table(
    workbook: Workbook,
    grid: Grid,
    spec: TableSpec | None,
    columns: Sequence[Column | None] | None,
    checked: str,
    sharing: str | None,
    note: str,
    widths: list[int] | None = None,
) -> Page:
    colour = style.topic_colour(spec.topic if spec else None)
    is_ledger = spec is not None and spec.kind in ("ledger", "steps")
    page = Page(workbook, grid.name, colour)
    page.sheet.sheet_view.showGridLines = True
    count = max(map(len, grid.rows), default=0)
    kinds = [_kind(grid, at, columns[at] if columns else None) for at in range(count)]
    widths = widths or _fitted([_width(grid, at, kind, is_ledger) for at, kind in enumerate(kinds)])
    choices = [(sharing, _SHARE, _SHARING)] if sharing else []
    if _has_a_placement(spec):
        choices.append((Placement.USUAL.value, _PLACE, _PLACING))
    beside = [_GAP, _CHECK, *(width for _, _, width in choices)]
    note_width = max(_NARROWEST_NOTE, min(_WIDEST, _SCREEN - sum(widths) - sum(beside)))
    if grid.name in (MY_RULES, MONSTERS):
        note_width = _WIDEST  # which keeps the heading row low
    page.widths([*widths, *beside, note_width])
    covered = {at for area in grid.merged for at in area.positions() if at != (area.top, area.left)}
    for at, kind in enumerate(kinds):
        letter, look = get_column_letter(at + 1), _look(kind)
        if is_ledger:  # it starts empty, so it must show where to type
            look = look.but(fill=style.YELLOW, border=style.GOLD)
        page.give_look(page.sheet.column_dimensions[letter], look)  # for the rows that the GM adds
        heading = look.but(bold=True, colour=style.WHITE, fill=colour, border=style.WHITE, number="General")
        _put(page, 0, at, grid.cell(0, at), heading)
        for row in range(1, len(grid.rows)):
            code = grid.formats.get((row, at))
            cell = None if (row, at) in covered else grid.cell(row, at)
            _put(page, row, at, cell, look.but(number=code) if code else look)
    page.sheet.merged_cells.ranges.update(CellRange(str(area)) for area in grid.merged)
    for row in range(2, len(grid.rows) + 1):
        page.fit_row(row, count)
    _beside_headings(page, count + 2, checked, [(value, entry) for value, entry, _ in choices], note)
    headings = [text_height(str(grid.cell(0, at)), width, bold=True) for at, width in enumerate(widths)]
    page.height(1, max(50, text_height(note, note_width, 9), *headings))
    page.sheet.freeze_panes = "B2" if sum(widths) > _SCREEN else "A2"
    _print_table_alone(page, count, sum(widths))
    return page


def _has_a_placement(spec: TableSpec | None) -> bool:
    """Whether handouts print it as a table. The others are put into words, or are no rules at all."""
    if spec is None or spec.name == MONSTERS:
        return True
    return spec.topic != "campaign" and not spec.is_of_variants


def _kind(grid: Grid, at: int, column: Column | None) -> str:
    if die_in(grid.cell(0, at)):
        return "range"
    if column and column.is_kept_as_typed:
        return "code" if column.type == "text" else "dice"
    if column:
        return "date" if column.heading == "Date" else column.type
    cells = [row[at] for row in grid.rows[1:_ROWS_MEASURED] if at < len(row) and row[at] is not None]
    return "number" if cells and all(isinstance(cell, int | float) for cell in cells) else "text"


def _look(kind: str) -> Look:
    if kind in _KEPT_AS_TYPED:
        return _CELL.but(number=style.AS_TEXT).centred
    if kind == "code":  # which may start with a sign
        return _CELL.but(number=style.AS_TEXT)
    if kind == "date":
        return _CELL.but(number=_DATE)
    return _CELL if kind in _WORDY else _CELL.centred


def _width(grid: Grid, at: int, kind: str, is_ledger: bool) -> int:
    rows = range(1, min(len(grid.rows), _ROWS_MEASURED))
    cells = [grid.shown(row, at) for row in rows if grid.cell(row, at) is not None]
    heading = str(grid.cell(0, at) or "")
    needs = [text_width(word, bold=True) for word in heading.split()] + [
        text_width(cell) for cell in set(cells)
    ]
    needs.append(text_width(heading, bold=True) // 2)
    if kind == "date" or (kind in _WORDY and (is_ledger or not cells)):
        needs.append(_ROOM_TO_TYPE)
    return max(_NARROWEST, *needs) + 2


def _fitted(widths: list[int]) -> list[int]:
    """Narrow the wordiest columns, which wrap, until the table and its check share a screen."""
    most, room = _WIDEST, _SCREEN - _GAP - _CHECK - _SHARING - _PLACING - _NARROWEST_NOTE
    least = max(210, max(widths, default=0) // 4)  # no cell takes more than about four lines
    while most > least and sum(min(width, most) for width in widths) > room:
        most -= 10
    narrowed = [min(width, most) for width in widths]
    padding = max(0, min(_PADDING, (room - sum(narrowed)) // max(1, len(widths))))
    return [width + padding for width in narrowed]


def _put(page: Page, row: int, at: int, cell: Cell, look: Look) -> None:
    if isinstance(cell, CellError | Uncomputed):
        # An uncomputed cell is a problem to mend, where a blank would hide it.
        code = cell.code if isinstance(cell, CellError) else "#N/A"
        page.put_at(row + 1, at + 1, code, look).data_type = "e"
    else:
        page.put_at(
            row + 1, at + 1, cell, look.but(number=_DATE) if isinstance(cell, datetime.date) else look
        )


def _beside_headings(
    page: Page, first: int, checked: str, choices: Sequence[tuple[str, Entry]], note: str
) -> None:
    check, *dropdowns, about = (f"{get_column_letter(first + step)}1" for step in range(len(choices) + 2))
    page.formula(check, call("CHECKTABLE", checked), style.WORDS_RESULT.but(size=8))
    page.guard(check)
    page.tint(check, f'LEFT({check},2)="OK"', style.GOOD)
    page.tint(check, f'LEFT({check},2)<>"OK"', style.BAD)
    for cell, (value, entry) in zip(dropdowns, choices, strict=True):
        page.input(cell, value, style.INPUT.but(size=9, wrap=True).centred, entry)
    page.put(about, note, style.NOTE.but(down="center"))


def _print_table_alone(page: Page, columns: int, width: int) -> None:
    sheet = page.sheet
    sheet.page_setup.orientation = "portrait" if width <= 800 else "landscape"
    sheet.print_options.gridLines = True
    sheet.print_title_rows = "1:1"
    sheet.print_area = f"A1:{get_column_letter(columns + 1)}1048576"
