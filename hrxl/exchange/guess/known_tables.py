"""Tables that are known by their headings, as My rules is. Guessing would join and drop their sparse rows."""

from collections.abc import Sequence
from dataclasses import replace

from hrxl.exchange.block import Block, Line, cut_columns
from hrxl.exchange.guess.cells import as_number, is_roll
from hrxl.exchange.guess.pages import split_page
from hrxl.exchange.options import ImportOptions, TableKind
from hrxl.tables.catalog import MY_RULES, TableSpec
from hrxl.tables.cells import Cell
from hrxl.tables.grid import Grid
from hrxl.tables.layout import die_in, find_bundled
from hrxl.tables.read import known_by_headings, read_bundled

TOP_LINES = 20  # in which the headings are looked for


def known_spec(lines: Sequence[Line], page: str) -> TableSpec | None:
    """The table that the lines are by their headings, if any. `page` is their sheet's or file's name."""
    return known_by_headings(Grid(page, [line.cells for line in lines[:TOP_LINES]]))


def read_known(
    lines: Sequence[Line], page: str, options: ImportOptions, sheet: Grid | None = None
) -> list[Block]:
    """A known table read as a campaign reads it, then any beside or under it; nothing if there is none."""
    spec = known_spec(lines, page) if options.kind in (None, TableKind.LOOKUP) else None
    if spec is None:
        return []
    grid = sheet or _grid_of(lines, page, spec)
    layout = find_bundled(grid, spec)
    if layout is None:
        return []
    left, right = layout.columns[0][1], layout.columns[-1][1]
    own = [line for line in cut_columns(lines, left, right + 1) if line.row > layout.header_row]
    below = own[_start_of_another(own) :]
    if below:
        end = below[0].row
        grid = replace(grid, rows=grid.rows[:end], merged=[area for area in grid.merged if area.bottom < end])
    others = [cut_columns(lines, 0, left), cut_columns(lines, right + 1, None), below]
    blocks = [block for each in others for block in split_page(each, options) if _is_a_table(block)]
    return [Block(list(lines), source=grid, known=read_bundled(grid, spec)), *blocks]


def _grid_of(lines: Sequence[Line], page: str, spec: TableSpec) -> Grid:
    """A text file's cells in their places. A rule's cells stay text, as on its sheet."""
    rows: list[Sequence[Cell]] = [()] * (lines[-1].row + 1)
    for line in lines:
        numbers = (as_number(cell, signed=True) for cell in line.cells)
        rows[line.row] = line.cells if spec.name == MY_RULES else list(numbers)
    return Grid(page, rows)


def _start_of_another(lines: Sequence[Line]) -> int:
    """The place of the line at which a roll table starts, with its title; else the number of lines."""
    for at, line in enumerate(lines[:-1]):
        if die_in(line.cell(0)) and is_roll(lines[at + 1].cell(0)):
            has_title = (
                at > 1 and len(lines[at - 1].filled()) == 1 and lines[at - 1].row > lines[at - 2].row + 1
            )
            return at - 1 if has_title else at
    return len(lines)


def _is_a_table(block: Block) -> bool:
    """Whether it is more than the remarks, the check cell and the sharing cell that stand by a table."""
    return sum(len(line.filled()) > 1 for line in block.lines) > 1
