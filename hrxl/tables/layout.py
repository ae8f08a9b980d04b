"""Finding a table on its sheet: which row holds the headings, and which columns belong to it."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from hrxl.dice.expression import terms
from hrxl.dice.notation import as_dice
from hrxl.names import key, keyboard_form, match_key
from hrxl.tables.catalog import Column, TableSpec
from hrxl.tables.cells import Cell, fault_of, is_blank, text_of
from hrxl.tables.grid import Grid, Position
from hrxl.tables.headings import headings_in
from hrxl.tables.placement import placement_in
from hrxl.tables.spans import read_span

SHOWN = "Shown to players"
HIDDEN = "Hidden from players"
WEIGHT = "Weight"
GM_ONLY = "GM only"
SPARES = "Spares"

_ROWS_SEARCHED = 20  # filled rows, for the headings
_ROWS_SAMPLED = 200  # under a die, to see whether they hold rolls
_LONGEST_DIE_HEADING = 60  # characters
_ROLL_ABROAD = (
    "dé|dés|jet|jet de dés?|lancer|tirage|würfel|wuerfel|wurf|würfelwurf|dados?|dadi|tirada|tiro|lancio"
    "|rolagem|worp|dobbelsteen|tärning|terning|slag|kast|rzut|kość"
)
_ROLL_WORDS = f"dice|die|roll|die roll|dice roll|{_ROLL_ABROAD}"
_DIE_HEADING = re.compile(
    rf"(?:(?:{_ROLL_WORDS})\s*:?\s*\(?)?\s*(?P<die>.+?)\s*\)?(?:[\s-]+(?:roll|result|total|wurf))?:?",
    re.IGNORECASE,
)
_DIE_LETTER = re.compile(r"d|w(?!1\b)[\d%]", re.IGNORECASE)
_WEEK = re.compile(rf"(?!{_ROLL_WORDS})\D*\bw\d+(?!\d|\W*(?:{_ROLL_WORDS}))\D*", re.IGNORECASE)
_UNNAMED_DIE = frozenset(map(key, ("Roll", "Die", "Dice", "Die roll", "Dice roll")))
_UNNAMED_DIE_ABROAD = re.compile(rf"\W*(?:{_ROLL_ABROAD})\W*", re.IGNORECASE)
_NOTES = re.compile(r"((my|gm|dm|gm's|dm's|side|extra|own) )?(notes?|comments?|remarks?)", re.IGNORECASE)
_AS_WRITTEN = re.compile(r"\s*[(\[]\s*as written\s*[)\]]", re.IGNORECASE)
_SECRET = re.compile(r"[(\[]\s*[gd]m(.only)?\s*[)\]]$|^[gd]m('?s)? notes?$|\S.*\b[gd]m.only$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Where a table stands on its sheet."""

    header_row: int
    columns: list[tuple[str, int]]  # heading and position, from left to right
    roll_column: int | None = None
    shown: bool | None = None  # what the cell beside the headings says, if there is one


def die_in(heading: Cell) -> str | None:
    """The dice that a heading names: d8, 2d6, Roll (d20), dice: 1d20."""
    if not isinstance(heading, str) or len(heading) > _LONGEST_DIE_HEADING or not _DIE_LETTER.search(heading):
        return None
    text = keyboard_form(heading)
    found = _DIE_HEADING.fullmatch(text)
    for candidate in (text, found["die"] if found else ""):
        dice = as_dice(candidate)
        if dice is not None and terms(dice):
            return candidate
    return None


def may_be_a_week(heading: str) -> bool:
    """Whether its only die is one such as W6, which is a die only where it leads its row or heads rolls."""
    return bool(_WEEK.fullmatch(heading))


def is_unnamed_die(heading: Cell) -> bool:
    """Whether a heading says that rolls stand under it, and not of which die: Roll, Dé, Würfel."""
    if not isinstance(heading, str):
        return False
    return key(heading) in _UNNAMED_DIE or bool(_UNNAMED_DIE_ABROAD.fullmatch(heading))


def is_weight(heading: Cell) -> bool:
    return isinstance(heading, str) and key(heading) == key(WEIGHT)


def is_notes(heading: str) -> bool:
    return bool(_NOTES.fullmatch(without_secret_mark(heading) or heading))


def is_secret(heading: str) -> bool:
    """Whether a heading is marked as the GM's, as "Plan (GM)" is."""
    return bool(_SECRET.search(keyboard_form(heading)))


def without_secret_mark(heading: str) -> str:
    return re.sub(r"\s*[(\[]\s*[gd]m(.only)?\s*[)\]]$", "", heading, flags=re.IGNORECASE)


def is_as_written(heading: str) -> bool:
    """Whether a column's cells are only text, with nothing rolled in them: "Effect (as written)"."""
    return without_as_written(heading) != heading


def without_as_written(heading: str) -> str:
    return _AS_WRITTEN.sub("", heading) if heading.endswith((")", "]")) else heading


@lru_cache(maxsize=1024)  # each sheet is tried as every table that is known by its headings
def heading_key(heading: str) -> str:
    return key(without_secret_mark(heading))


def named_columns(spec: TableSpec) -> Sequence[Column]:
    """A bundled table's columns but for its die, whose heading is the GM's to change."""
    return spec.columns[1:] if spec.kind == "roll" else spec.columns


def find_bundled(grid: Grid, spec: TableSpec) -> Layout | None:
    """The row with most of the table's headings, wherever in the row they now stand."""
    wanted = {key(column.heading) for column in named_columns(spec)}
    best: list[int] = []
    best_row, best_die = 0, None
    for number, row in _top_rows(grid):
        found = [
            at for at, cell in enumerate(row) if heading_key(text_of(cell)) in wanted and _is_heading(cell)
        ]
        die = _roll_column(row, unnamed=True) if spec.kind == "roll" else None
        if die is not None:
            found.append(die)
        if len(found) > len(best):
            best, best_row, best_die = found, number, die
            has_all = wanted <= {heading_key(text_of(row[at])) for at in found}
            if has_all and (die is not None or spec.kind != "roll"):
                break
    return _layout_around(grid, best_row, best, best_die) if best else None


def find_roll_table(grid: Grid, named: bool) -> Layout | None:
    """A die or Weight heading with a result heading beside it. A sheet `named` as a table needs less."""
    for number, row in _top_rows(grid):
        column = _roll_column(row, unnamed=named)
        if column is None:
            if (
                _says_shown([row]) is not None
                and len(row) > 2
                and _is_heading(row[0])
                and _is_heading(row[1])
            ):
                return None  # the sharing cell stands beside the headings, so dice below are data
            continue
        layout = _layout_around(grid, number, [column], column)
        is_first = all(_count_filled(above) < 2 for above in grid.rows[:number])
        if len(layout.columns) > 1 and _is_roll_table(grid, layout, is_first, named):
            return layout
    return None


def find_lookup(grid: Grid) -> Layout | None:
    """The first row that is as wide as the rows under it, which passes over a title."""
    top = list(_top_rows(grid))
    for (number, row), (_, below) in zip(top, [*top[1:], (0, ())], strict=False):
        first = next(at for at, cell in enumerate(row) if not is_blank(cell))
        layout = _layout_around(grid, number, [first], None)
        tiers = range(number, layout.header_row + 1)
        typed = sum(any(not is_blank(grid.cell(tier, at)) for tier in tiers) for _, at in layout.columns)
        if typed > 1 and typed * 2 > _count_filled(below):
            return layout
    return None


def _is_roll_table(grid: Grid, layout: Layout, is_first: bool, named: bool) -> bool:
    """Tells a table from a monster's damage dice, or from the weights on a list of gear."""
    assert layout.roll_column is not None
    heading = next(text for text, at in layout.columns if at == layout.roll_column)
    if is_weight(heading):
        others = [key(text) for text, at in layout.columns if at != layout.roll_column and not is_notes(text)]
        leads = layout.columns[0][1] == layout.roll_column
        return named or layout.shown is not None or leads or len(others) == 1 or key("Result") in others
    rows = range(layout.header_row + 1, min(len(grid.rows), layout.header_row + _ROWS_SAMPLED))
    below = [
        cell for row in rows if not is_blank(cell := grid.cell(row, layout.roll_column)) and cell != heading
    ]
    rolls = sum(isinstance(cell, datetime.date) or bool(fault_of(cell) or read_span(cell)) for cell in below)
    if is_unnamed_die(heading) and key(heading) not in _UNNAMED_DIE:  # Jet is also a gem, and Slag is waste
        return layout.columns[0][1] == layout.roll_column and rolls * 2 > len(below)
    if is_first:
        return rolls > 0 or not below or (layout.shown is not None and not is_unnamed_die(heading))
    return rolls * 2 > len(below) and not any(map(die_in, below))


def _roll_column(row: Sequence[Cell], unnamed: bool) -> int | None:
    """The first column headed by a die, or else by Weight, or else, if `unnamed` will do, by Roll."""
    found = [at for at, cell in enumerate(row) if die_in(cell)]
    # W6 is a die only where it leads the row, since W1 and W2 may be weeks.
    found = [at for at in found if not may_be_a_week(str(row[at])) or not _count_filled(row[:at])]
    if not found:
        found = [at for at, cell in enumerate(row) if is_weight(cell)]
    if not found and unnamed:
        found = [at for at, cell in enumerate(row) if is_unnamed_die(cell)]
        found.sort(key=lambda at: key(str(row[at])) not in _UNNAMED_DIE)
    return found[0] if found else None


def _layout_around(grid: Grid, number: int, anchors: list[int], roll_column: int | None) -> Layout:
    """The layout of the `anchors`, columns known to be the table's, and of the headings that touch them."""
    number, row, spanned = heading_row(grid, number, anchors[0] if roll_column is None else roll_column)
    positions = set(anchors)
    for anchor in anchors:
        for step in (-1, 1):
            at = anchor + step
            while 0 <= at < len(row) and at not in positions and (at in spanned or _is_heading(row[at])):
                positions.add(at)
                at += step
    columns = [(" ".join(text_of(row[at]).split()), at) for at in sorted(positions - spanned)]
    return Layout(number, columns, roll_column, _says_shown(grid.rows[: number + 1]))


def heading_row(grid: Grid, number: int, lead_column: int) -> tuple[int, list[Cell], set[int]]:
    """The headings' last row, each column's heading, and the columns that only widen another."""
    bottom, headings = headings_in(grid, number, lead_column)
    uses = Counter(match_key(text_of(each.cell)) for each in headings if each.part == 1)
    cells: list[Cell] = []
    spanned = set()
    for at, (cell, group, part) in enumerate(headings):
        text = text_of(cell)
        if not _is_heading(cell) or (part == 1 and not group):
            cells.append(cell if part == 1 else None)
            continue
        is_used = any(not is_blank(grid.cell(row, at)) for row in range(bottom + 1, len(grid.rows)))
        if part > 1 and is_used and at - part + 1 == lead_column:  # a title, or a die over two columns
            return number, list(grid.rows[number]), set()
        if part > 1 and (not is_used or is_notes(text) or key(text) in (key(GM_ONLY), key(SPARES))):
            cells.append(None)
            spanned.add(at)
            continue
        name = without_secret_mark(text) + (f" {part}" if part > 1 else "")
        if group and uses[match_key(text)] > 1:
            name = f"{without_secret_mark(group)} {name}"
        is_kept_back = is_secret(text) or is_secret(group) or key(group) == key(GM_ONLY)
        cells.append(f"{name} ({GM_ONLY})" if is_kept_back and not is_secret(name) else name)
    return bottom, cells, spanned


def shown_cells(grid: Grid, header_row: int) -> list[Position]:
    """Where it says "Shown to players", beside a table's headings or above them."""
    return [
        (number, at)
        for number, row in enumerate(grid.rows[: header_row + 1])
        for at, cell in enumerate(row)
        if isinstance(cell, str) and key(cell) == key(SHOWN)
    ]


def _says_shown(rows: Sequence[Sequence[Cell]]) -> bool | None:
    """True if these rows say "Shown to players", False if they say "Hidden from players", else None."""
    marks = {key(cell) for row in rows for cell in row if isinstance(cell, str)}
    if key(HIDDEN) in marks:
        return False
    return True if key(SHOWN) in marks else None


def _is_heading(cell: Cell) -> bool:
    """Whether a cell can head a column. The cells beside the headings, which one may touch, cannot."""
    if is_blank(cell) or fault_of(cell) or placement_in(cell):
        return False
    text = text_of(cell)
    return not text.startswith("OK:") and key(text) not in (key(SHOWN), key(HIDDEN))


def _top_rows(grid: Grid) -> Iterator[tuple[int, Sequence[Cell]]]:
    rows = ((number, row) for number, row in enumerate(grid.rows) if row and _count_filled(row))
    return islice(rows, _ROWS_SEARCHED)


def _count_filled(row: Sequence[Cell]) -> int:
    return sum(not is_blank(cell) for cell in row)
