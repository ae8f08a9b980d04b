"""A block of prefilled lines, such as the Log: each column is declared once, by name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from openpyxl.utils import get_column_letter

from hrxl.workbook.build import style
from hrxl.workbook.build.page import Entry, Page
from hrxl.workbook.build.style import Look, Tint


@dataclass(frozen=True)
class Field:
    """A column. It is the GM's to fill in unless it has a formula; with no width it is hidden workings.

    A formula names its line's cells as {damage}, a column as {damage.all}, {damage.above} or
    {damage.so_far}, the cell above as {damage.before}, its own place in the block as {line}, and its row
    of the sheet as {row}.
    """

    key: str
    heading: str = ""
    width: int | tuple[int, ...] = 0  # several widths merge as many columns
    look: Look | None = None
    formula: str = ""
    entry: Entry = field(default_factory=Entry)

    @property
    def widths(self) -> tuple[int, ...]:
        return self.width if isinstance(self.width, tuple) else (self.width,)


@dataclass(frozen=True)
class Place:
    """A field's cell on one line. Ranges start at the heading, so deleting a line breaks none."""

    letter: str
    row: int
    heading_row: int
    last_row: int

    def __str__(self) -> str:
        return f"${self.letter}{self.row}"

    @property
    def all(self) -> str:
        return f"${self.letter}${self.heading_row + 1}:${self.letter}${self.last_row}"

    @property
    def above(self) -> str:
        return f"${self.letter}${self.heading_row}:${self.letter}{self.row - 1}"

    @property
    def so_far(self) -> str:
        return f"${self.letter}${self.heading_row}:${self.letter}{self.row}"

    @property
    def before(self) -> str:
        return f"INDEX({self.above},ROWS({self.above}))"


@dataclass(frozen=True)
class Lines:
    fields: Sequence[Field]
    heading_row: int
    count: int
    first_column: int = 1

    @property
    def next_column(self) -> int:
        return self.first_column + sum(len(each.widths) for each in self.fields)

    def places(self, line: int = 1) -> dict[str, Place]:
        row, last = self.heading_row + line, self.heading_row + self.count
        return {
            each.key: Place(get_column_letter(number), row, self.heading_row, last)
            for number, each in self._columns()
        }

    def _columns(self) -> Iterator[tuple[int, Field]]:
        number = self.first_column
        for each in self.fields:
            yield number, each
            number += len(each.widths)

    def letter(self, key: str) -> str:
        return self.places()[key].letter

    def cell(self, key: str, line: int) -> str:
        return f"{self.letter(key)}{self.heading_row + line}"

    def all(self, key: str) -> str:
        return self.places()[key].all

    def span(self, first_key: str, last_key: str = "") -> str:
        return f"{self.cell(first_key, 1)}:{self.cell(last_key or first_key, self.count)}"

    def write(self, page: Page, height: int | None = 20, **names: Any) -> None:
        """Lay the block out. `names` are more names for its formulas; with no height, rows fit their text."""
        page.widths([width for each in self.fields for width in each.widths], self.first_column)
        for number, each in self._columns():
            if each.heading:
                look = style.HEADING.but(across=each.look.across if each.look else "left")
                page.put(_cells(number, each, self.heading_row), each.heading, look)
            if each.formula and each.width:
                page.guard(self.span(each.key))
            elif not each.formula:
                # A tip covers the cells beside it, so only the heading and the first line have it.
                page.accept(self.cell(each.key, 0), Entry(each.entry.tip))
                page.accept(self.cell(each.key, 1), each.entry)
                later = f"{self.cell(each.key, 2)}:{self.cell(each.key, self.count)}"
                page.accept(later, replace(each.entry, tip=""))
        for line in range(1, self.count + 1):
            row, places = self.heading_row + line, self.places(line)
            if height:
                page.height(row, height)
            for number, each in self._columns():
                if each.formula:
                    formula = each.formula.format(line=line, row=row, **places, **names)
                    page.formula(_cells(number, each, row), formula, each.look)
                elif each.look:
                    page.put(_cells(number, each, row), look=each.look)

    def tint(self, page: Page, keys: tuple[str, str], when: str, tint: Tint) -> None:
        """Tint the fields from one key to another on the lines where `when` holds."""
        page.tint(self.span(*keys), when.format(**self.places()), tint)

    def fill_in(self, sheet: Any, entries: Sequence[Mapping[str, Any]], first_line: int = 1) -> None:
        """Type entries into a built sheet, as a GM would."""
        for line, entry in enumerate(entries, first_line):
            for key, value in entry.items():
                sheet[self.cell(key, line)] = value


@dataclass(frozen=True)
class HiddenAnswer:
    """The table that one call gives, in hidden columns. Cells in sight only repeat its cells.

    The call must give exactly `rows` rows, with a value for each of `columns`: Excel pads with #N/A.
    """

    columns: Sequence[str]
    top: int
    rows: int
    first_column: int

    def letter(self, column: str) -> str:
        return str(get_column_letter(self.first_column + self.columns.index(column)))

    def cell(self, column: str, row: int = 0) -> str:
        """`row` counts from the answer's first."""
        return f"${self.letter(column)}${self.top + row}"

    def beside(self, column: str) -> str:
        """For the formula of a `Field`: the answer's cell on the same row of the sheet."""
        return f"${self.letter(column)}{{row}}"

    def write(self, page: Page, call: str) -> None:
        page.widths([0] * len(self.columns), self.first_column)
        first, last = (self.letter(self.columns[at]) for at in (0, -1))
        page.array(f"{first}{self.top}:{last}{self.top + self.rows - 1}", call)


def _cells(column: int, of: Field, row: int) -> str:
    first, last = (f"{get_column_letter(column + step)}{row}" for step in (0, len(of.widths) - 1))
    return first if first == last else f"{first}:{last}"
