"""Writing to the terminal. A user's text is only ever text here, never markup or a control sequence."""

import codecs
import io
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from hrxl.errors import MARK, Problem

_MOST_EXPLAINED = 20  # cells, each on a line of its own
_MOST_NAMED = 500
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ASCII_SIGNS = {
    MARK: "!", "×": "x", "−": "-", "–": "-", "—": "-", "→": "->", "≤": "<=", "≥": ">=", "✓": "ok", "✗": "x",
    "“": '"', "”": '"', "‘": "'", "’": "'", "½": "1/2", "█": "#", "·": "-", "†": "*", "±": "+/-",
}  # fmt: skip


def prepare_streams() -> None:
    """Let output reach a stream whose encoding lacks ⚠ or ×, such as a pipe on Windows."""
    codecs.register_error("hrxl-ascii", _ascii_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hrxl-ascii")


def _ascii_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_ascii_sign, error.object[error.start : error.end])), error.end


def _ascii_sign(sign: str) -> str:
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _ASCII_SIGNS.get(sign) or unaccented or "?"


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def _printable(text: object) -> str:
    return _CONTROL.sub("\ufffd", str(text).replace("\r\n", "\n"))


def say(text: object = "") -> None:
    print(_printable(text))


def warn(text: object) -> None:
    """A line on standard error that starts with ⚠."""
    print(MARK, _printable(text).removeprefix(MARK).lstrip(), file=sys.stderr)


def say_notes(notes: Iterable[str]) -> None:
    """A line for each: on standard error if it starts with ⚠."""
    for note in notes:
        (warn if note.startswith(MARK) else say)(note)


def warn_of_cells(problems: Sequence[Problem]) -> None:
    """A line for each of the first problems, and then the cells of the rest."""
    for problem in problems[:_MOST_EXPLAINED]:
        warn(problem)
    if rest := problems[_MOST_EXPLAINED:]:
        cells = ", ".join(f"{problem.sheet}!{problem.cell}" for problem in rest[:_MOST_NAMED])
        warn(f"… and {len(rest):,} more like these: {cells}" + (", …" if rest[_MOST_NAMED:] else ""))


def say_json(value: object) -> None:
    """One line of JSON, which reads the same whatever the stream's encoding."""
    readable = json.dumps(value, ensure_ascii=False)
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    print(readable if is_utf8 and readable.isprintable() else json.dumps(value))


def say_table(rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> None:
    """Rows in aligned columns; those numbered in `right` are flush right."""
    from rich.cells import cell_len

    lines = [[_printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for line in lines:
        for column, cell in enumerate(line):
            widths[column] = max(widths.get(column, 0), cell_len(cell))
    for line in lines:
        gaps = [" " * (widths[column] - cell_len(cell)) for column, cell in enumerate(line)]
        cells = [gaps[n] + cell if n in right else cell + gaps[n] for n, cell in enumerate(line)]
        print("  ".join(cells).rstrip())


def say_value(value: object) -> None:
    """A function's answer as cells would show it."""
    if isinstance(value, list):
        say_table([[as_shown(cell) for cell in row] for row in value])
    else:
        say(as_shown(value))


def as_shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal, nothing elsewhere. Call what it yields to change its words."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("line", Text(_printable(doing)))
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()):
        yield lambda words: spinner.update(text=Text(_printable(words)))
