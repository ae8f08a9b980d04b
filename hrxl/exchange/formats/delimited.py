"""CSV and its kin: commas, semicolons, tabs or bars, quoted well or badly."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from hrxl.dice.parser import BRACKETED
from hrxl.exchange.block import Line
from hrxl.exchange.guess.cells import is_roll, is_roll_heading
from hrxl.exchange.tidying import tidy
from hrxl.tables.cells import is_number, text_of
from hrxl.tables.roll_table import RollTable
from hrxl.tables.spans import Span, read_span
from hrxl.tables.table import Row, Table

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_DECLARED = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_BRACKETED = re.compile(BRACKETED)
_SAMPLE_LINES = 200
# A separator's score: points for each row, averaged, and then points for the whole file.
_ALIKE_ROW = 1.7  # it has as many cells as most rows
_ALIKE_SPACED_ROW = 0.9  # so "Rope, 50 ft" on every line does not pass by itself
_ALIKE_SPACED_ROW_IF_USUAL = 1.1  # but in a .csv it does
_ROW_WITH_A_ROLL = 2
_ROLL_HEADING = 0.5
_USUAL_SEPARATOR = 0.05  # only settles a tie
_PASS_MARK = 1
# A spreadsheet runs a CSV cell that starts with one of these, unless an apostrophe comes first.
_RUNS = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def find_separator(lines: Sequence[str], usual: str = "") -> str | None:
    """What parts the cells, or None for a plain list. `usual` is what the file's suffix promises."""
    if declared := _DECLARED.match(lines[0]):
        return declared[1]
    # The bars of a choice and the commas of a call part nothing.
    sample = [_BRACKETED.sub("words", line) for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]
    scores = {separator: _score(sample, separator, separator == usual) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _PASS_MARK else None


def _score(sample: Sequence[str], separator: str, is_usual: bool) -> float:
    """How well the separator parts the lines into cells. Prose has commas too, but no rolls before them."""
    rows = [cells for _, cells in _records(sample, separator)]
    parted = [cells for cells in rows if len(cells) > 1]
    if not parted:
        return 0
    points_if_alike = _ALIKE_ROW
    if separator in ",;" and _count_unspaced(sample, separator) < len(parted) / 2:  # it may be punctuation
        if sum(_is_numbered_text(cells[0]) for cells in rows) > len(rows) / 2:
            return 0
        points_if_alike = _ALIKE_SPACED_ROW_IF_USUAL if is_usual else _ALIKE_SPACED_ROW
    ((_, alike),) = Counter(map(len, parted)).most_common(1)
    with_rolls = sum(any(is_roll(tidy(cell)) for cell in (*cells[:3], cells[-1])) for cells in parted)
    score = (points_if_alike * alike + _ROW_WITH_A_ROLL * with_rolls) / len(rows)
    if any(is_roll_heading(tidy(cell)) for cell in parted[0]):
        score += _ROLL_HEADING
    return score + _USUAL_SEPARATOR if is_usual else score


def _count_unspaced(lines: Sequence[str], separator: str) -> int:
    """In how many lines no space follows the first separator."""
    return sum(separator in line and not line.partition(separator)[2].startswith(" ") for line in lines)


def _is_numbered_text(cell: str) -> bool:
    return bool(re.match(r"\s*\d+(\s*[-–]\s*\d+)?[.):]?\s+[^\W\d]", cell)) and not is_roll(tidy(cell))


def is_tabbed_list(lines: Sequence[str]) -> bool:
    """Whether it is a numbered list in which some rolls are followed by a tab, and others by a space."""
    is_mixed = any("\t" not in line and _is_numbered_text(line) for line in lines)
    return is_mixed and all(line.strip().count("\t") < 2 for line in lines)


def read_lines(lines: Sequence[str], separator: str) -> Iterator[Line]:
    """The rows, numbered as a spreadsheet would number them."""
    start = 1 if _DECLARED.match(lines[0]) else 0
    for row, (at, cells) in enumerate(_records(lines, separator, start)):
        if "[[" in lines[at] and '"' not in lines[at]:
            cells = _split_outside_brackets(lines[at], separator)
        yield Line([_unguarded(tidy(cell)) or None for cell in cells], row)


def _split_outside_brackets(line: str, separator: str) -> list[str]:
    """Splits a line that was typed with no quotes, in which [[red|green]] or [[Falling(3, 4)]] is whole."""
    found = re.finditer(rf"{BRACKETED}|{re.escape(separator)}", line)
    marks = [each.start() for each in found if not each["bracketed"]]
    return [line[start + 1 : end] for start, end in zip([-1, *marks], [*marks, len(line)], strict=True)]


def read_column(lines: Sequence[str], separator: str) -> list[Line]:
    """The rows of a CSV of one column, in which a separator that no one quoted is part of the words."""
    rows = []
    for row, (at, cells) in enumerate(_records(lines, separator)):
        text = tidy(cells[0] if len(cells) == 1 else lines[at].rstrip(f"{separator} "))
        if text:
            rows.append(Line([_unguarded(text)], row))
    return rows


def _records(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line and cells. A quote that never closes spoils only its own line."""
    at = start
    while at < len(lines):
        start = at
        rest = (lines[index].rstrip(" ") + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield at, cells
                at = start + reader.line_num
        except csv.Error:
            yield at, _loosely(lines[at], separator)
            at += 1


def _loosely(line: str, separator: str) -> list[str]:
    """Splits a badly quoted line. A cell is quoted only if it both starts and ends with a quote."""
    mark = re.escape(separator)
    cell = re.compile(
        rf' *"((?:[^"]|""|"(?! *(?:{mark}|$)))*+)" *(?:{mark}|$)|( *"[^"]*"[^{mark}]*|[^{mark}]*)(?:{mark}|$)'
    )
    found = [each for each in cell.finditer(line) if each[0]]
    return [each[2] if each[1] is None else each[1].replace('""', '"') for each in found]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RUNS.match(cell) else cell


def write_csv(table: Table) -> bytes:
    """The table as a CSV that Excel opens as UTF-8, and in which it runs nothing."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in _rows_of(table))
    return text.getvalue().encode("utf-8-sig")


def _rows_of(table: Table) -> Iterator[list[str]]:
    headings = table.headings
    dates: dict[Row, str] = {}
    if isinstance(table, RollTable):
        headings = table.headings_from_roll
        dated = (each for each in table.entries if isinstance(each.row.cell(headings[0]), datetime.date))
        dates = {row: str(Span(low, high)) for low, high, row in dated}
    yield [table.marked_heading(heading) for heading in headings]
    for row in table.rows:
        first, *others = (_text_of(row, heading) for heading in headings)
        first = dates.get(row, first)
        # A spreadsheet would open 1-4 as a date, but leaves 1–4 alone.
        yield [re.sub(r"(?<=\d)-(?=\d)", "–", first) if read_span(first) else first, *others]


def _text_of(row: Row, heading: str) -> str:
    """The cell as it is shown, unless a rule reads its number: 15 gp would not import as a cost."""
    column = row.table.columns.get(heading)
    if column is None or column.type == "text" or not is_number(row.cell(heading)):
        return row.text(heading)
    if column.type == "integer" and row.is_percentage(heading):
        return f"{row[heading]}%"
    return text_of(row.cell(heading))


def _guarded(cell: str) -> str:
    return f"'{cell}" if _RUNS.match(cell) and not _NUMBER.fullmatch(cell) else cell
