"""Making a campaign, opening it and playing in it, beside the release, which is taken from git."""

import compileall
import contextlib
import io
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Cost, Row, in_turn, python
from hrxl.cli.new import make_campaign
from hrxl.formula.host import Host
from hrxl.tables.grid import address
from tests.libreoffice.office import Office, Workbook
from tests.libreoffice.remote import properties
from tests.release.record import RELEASE

_ROOT = Path(__file__).parents[1]
_RELEASED_ADD_IN = "workbook/hrxl.oxt"
_A_THIRD = 1 / 3
_ENCOUNTER = "Encounter!A1:BZ130"  # all of it, in either format
_HEADING_ROW = 3  # of Encounter, from 0
_TYPED = ("Target", "To hit", "Damage")
_FOE = "Ogre"


def rows(repeats: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release = _unpack_release(folder / "release")
        new, demo, old_demo = folder / "new.xlsx", folder / "demo.xlsx", folder / "old" / "campaign.xlsx"
        ours = partial(_hrxl_new, _ROOT, new, "--rules", "5e")
        theirs = partial(_hrxl_new, release, folder / "old.xlsx")
        yield _row("`hrxl new` of 5e", "the release's `hrxl new`", ours, theirs, repeats, _A_THIRD)

        make_campaign(Host.LIBREOFFICE, "5e", seed="sample", sample=True).create(demo)
        _hrxl(release, "demo", old_demo.parent)
        with Office() as office, Office(extensions=[(release / _RELEASED_ADD_IN).read_bytes()]) as old_office:
            ours, theirs = partial(_opening, office, new), partial(_opening, old_office, old_demo)
            ours(), theirs()  # which loads each add-in and compiles it
            peer = "format 2's demo, with the release's add-in"
            yield _row("Opening a new 5e campaign in Calc", peer, ours, theirs, repeats, _A_THIRD)

            with office.open(demo) as book, old_office.open(old_demo) as old_book:
                ours, theirs = partial(_attack, book), partial(_attack, old_book)
                work = "Typing an attack on Encounter, until its outcome shows"
                yield _row(work, "the same in that demo", ours, theirs, repeats, 1)


def _row(
    work: str, peer: str, ours: Callable[[], Cost], theirs: Callable[[], Cost], repeats: int, most: float
) -> Row:
    our_cost, their_cost = in_turn(ours, theirs, repeats)
    return Row(work, peer, our_cost.seconds, their_cost.seconds, most)


def _unpack_release(folder: Path) -> Path:
    archive = ["git", "archive", "--format=zip", RELEASE, "hrxl", "tables", "templates", _RELEASED_ADD_IN]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(archive, cwd=_ROOT))).extractall(folder)
    compileall.compile_dir(folder / "hrxl", quiet=2)
    ask_where = [sys.executable, "-c", "import hrxl; print(hrxl.__file__)"]
    found = Path(subprocess.check_output(ask_where, cwd=folder, text=True).strip())
    assert found.resolve().is_relative_to(folder.resolve()), f"{found} is not the release"
    return folder


def _hrxl(source: Path, *arguments: object) -> Cost:
    """Runs the hrxl in that folder, since Python looks first in the one that it is started in."""
    with contextlib.chdir(source):
        return python("-m", "hrxl", *arguments)


def _hrxl_new(source: Path, book: Path, *options: str) -> Cost:
    book.unlink(missing_ok=True)
    return _hrxl(source, "new", book, "--for", "libreoffice", *options)


def _opening(office: Office, path: Path) -> Cost:
    """From asking for the file until Calc and the add-in are idle, and Encounter has given its values."""
    office.idle()
    start = time.perf_counter()
    with office.open(path) as book:
        office.idle()
        seconds = time.perf_counter() - start
        seconds += book.range(_ENCOUNTER).getDataArray.seconds()
        assert not any(None in row for row in book.used("Encounter")), "Encounter shows an error"
        assert book.value("Start!A4") == "Functions are working"
    return Cost(seconds)


def _attack(book: Workbook) -> Cost:
    """Types the damage on Encounter's first free line, until its outcome is there and Calc is idle."""
    cells, office = _free_line(book), book.office
    book.type(cells["Target"], _FOE)
    book.select(cells["Damage"])
    outcome, frame = book.range(cells["Outcome"]), book.uno.CurrentController.Frame
    office.idle()
    before = outcome.String
    seconds = (
        office.dispatcher.executeDispatch.seconds(
            frame, ".uno:EnterString", "", 0, properties(StringName="1")
        )
        + outcome.getString.seconds()
        + office.service("awt.Toolkit").processEventsToIdle.seconds()
    )
    assert outcome.String != before and _FOE in outcome.String, outcome.String
    return Cost(seconds)


def _free_line(book: Workbook) -> dict[str, str]:
    """The cells of the line after Encounter's last attack, by their headings."""
    cells = book.used("Encounter")
    columns = {heading: at for at, heading in enumerate(cells[_HEADING_ROW])}  # the rightmost of each
    last = max(number for number, row in enumerate(cells) if any(row[columns[each]] != "" for each in _TYPED))
    return {each: f"Encounter!{address(last + 1, columns[each])}" for each in (*_TYPED, "Outcome")}
