"""No command writes over a file that is not its own untouched output, without a backup or a refusal."""

import os
from pathlib import Path
from typing import NamedTuple

import pytest

from hrxl import cli
from hrxl.hosts.libreoffice.build import oxt
from hrxl.workbook.edit.package import Package
from tests.built import demo_campaign

MINE = b"The only copy of my notes"


class Writer(NamedTuple):
    line: str
    target: str
    refuses: bool = False


REMADE = [
    *(
        Writer(f"handout book.xlsx --gm --table Bell -o a.{end}", f"a.{end}")
        for end in ("html", "md", "docx")
    ),
    Writer("export book.xlsx --to csv -o . --overwrite", "Bell.csv"),
    Writer("export book.xlsx --to obsidian -o . --overwrite", "bell.MD"),
    Writer("attach book.xlsx --for excel-lite --main-py main.py", "main.py"),
    Writer("install libreoffice --oxt a.oxt", "a.oxt"),
]
WRITERS = [
    *REMADE,
    Writer("calc book.xlsx -o a.xlsx", "a.xlsx"),
    Writer("attach book.xlsx --for libreoffice -o a.xlsx", "a.xlsx"),
    Writer("attach book.xlsx --for excel-windows", "book.xlsm", refuses=True),
    Writer("export book.xlsx --to csv -o .", "Bell.csv", refuses=True),
    Writer("handout book.xlsx --gm --table Bell -o a.xlsx", "a.xlsx", refuses=True),
    Writer("handout book.xlsx --gm --table Bell -o a.md --new-template b.md", "b.md", refuses=True),
    Writer("new a.xlsx --for libreoffice", "a.xlsx", refuses=True),
]
EDITS = ["calc book.xlsx", "attach book.xlsx --for excel-lite", "import book.xlsx --into book.xlsx"]
ONLY_READ = {"check", "doctor", "eval", "forecast", "odds", "roll", "tables"}


def each_of(writers):
    return pytest.mark.parametrize("writer", writers, ids=[writer.line for writer in writers])


@pytest.fixture
def write_book(workbook, monkeypatch):
    """Writes book.xlsx. What it is told to ring reaches every output but main.py."""

    def write(ring):
        monkeypatch.setattr(oxt, "build_oxt", lambda: ring.encode())  # the real one takes seconds
        return workbook(Bell=[["d2", "Result"], [1, ring], [2, "Silence"]], Sums=[['=ROLL("d6")']])

    write("Ding")
    return write


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def holders(data):
    return [name for name, held in files().items() if held == data]


def test_every_command_is_accounted_for():
    tested = {line.split()[0] for line in (*EDITS, *(writer.line for writer in WRITERS))}
    elsewhere = {"demo", "upgrade", "rules"}  # below, in test_upgrade.py and in test_games.py
    assert set(cli.NAMES) == tested | elsewhere | ONLY_READ


@each_of(WRITERS)
def test_an_unrelated_file_outlasts_any_number_of_runs(writer, hrxl, write_book):
    Path(writer.target).write_bytes(MINE)
    runs = []
    for ring in ("Ding", "Dong", "Clang"):
        write_book(ring)
        runs.append(hrxl(*writer.line.split()))
    [kept] = holders(MINE)
    assert [ran.status for ran in runs] == [int(writer.refuses)] * 3
    assert (kept == writer.target) == writer.refuses
    assert kept in runs[0].out + runs[0].err


@each_of(REMADE)
def test_untouched_output_leaves_no_backup_but_an_edited_one_does(writer, hrxl, write_book):
    assert hrxl(*writer.line.split()).status == 0
    write_book("Dong")
    assert hrxl(*writer.line.split()).status == 0
    [made] = [Path(name) for name in files() if name.casefold() == writer.target.casefold()]
    assert not list(Path().glob(f"{made.stem}.hrxl-backup*"))
    status = made.stat()
    made.write_bytes(edited := made.read_bytes() + b"!")
    os.utime(made, ns=(status.st_atime_ns, status.st_mtime_ns))  # as some editors do
    ran = hrxl(*writer.line.split())
    [kept] = holders(edited)
    assert kept == f"{made.stem}.hrxl-backup{made.suffix}" and kept in ran.out + ran.err


@each_of(REMADE)
@pytest.mark.parametrize("how", ["symbolic link", "hard link", "another workbook"])
def test_a_workbook_is_never_replaced_by_something_else(writer, how, hrxl, write_book):
    book, target = Path("book.xlsx"), Path(writer.target)
    if how == "symbolic link":
        target.symlink_to(book)
    elif how == "hard link":
        target.hardlink_to(book)
    else:
        target.write_bytes(book.read_bytes())
    before = files()
    assert hrxl(*writer.line.split()).status == 1
    assert files() == before


@pytest.mark.parametrize("name", ["book.xlsx", "../{here}/book.xlsx", "out.xlsx", "book.hrxl-backup.xlsx"])
def test_main_py_never_takes_a_workbooks_name(name, hrxl, write_book):
    before, name = files(), name.format(here=Path.cwd().name)
    ran = hrxl("attach", "book.xlsx", "--for", "excel-lite", "-o", "out.xlsx", "--main-py", name)
    assert (ran.status, files()) == (1, before) and "names a workbook" in ran.err


def test_an_export_spares_its_source_in_any_letter_case(hrxl):
    Path("bell.CSV").write_bytes(b"d2;Result\n1;Ding\n2;Dong\n")
    before = files()
    ran = hrxl("export", "bell.CSV", "--to", "csv", "-o", ".", "--overwrite")
    assert (ran.status, files()) == (1, before) and "itself" in ran.err


def test_a_players_handout_leaves_nothing_of_the_gms(hrxl, campaign):
    hrxl("handout", campaign, "-o", "a.html", "--gm")
    for_the_gm = files()["a.html"]
    hrxl("handout", campaign, "-o", "a.html")
    assert set(files()) == {"campaign.xlsx", "a.html"} and not holders(for_the_gm)


@pytest.mark.parametrize("line", EDITS)
def test_an_edit_replaces_only_its_own_backup(line, hrxl, write_book):
    Path("book.hrxl-backup.xlsx").write_bytes(MINE)
    for ring in ("Ding", "Dong"):
        before = write_book(ring).read_bytes()
        assert "book.hrxl-backup-2.xlsx" in hrxl(*line.split()).out
        assert holders(before) == ["book.hrxl-backup-2.xlsx"]
    assert holders(MINE) == ["book.hrxl-backup.xlsx"] and len(files()) == 3


@pytest.mark.parametrize(
    "line", ["import book.hrxl-backup.xlsx --into book.xlsx", "calc book.hrxl-backup.xlsx -o book.xlsx"]
)
def test_a_backup_that_is_read_stays(line, hrxl, write_book):
    original = files()["book.xlsx"]
    hrxl("calc", "book.xlsx")
    computed = files()["book.xlsx"]
    assert hrxl(*line.split()).status == 0
    assert (holders(original), holders(computed)) == (["book.hrxl-backup.xlsx"], ["book.hrxl-backup-2.xlsx"])


def test_the_demo_takes_other_names(hrxl, monkeypatch):
    sample = Package(demo_campaign())
    monkeypatch.setattr("hrxl.cli.demo.make_campaign", lambda *_, **__: sample)  # the real one takes seconds
    Path("house-rules.pdf").write_bytes(MINE)
    Path("campaign-2.xlsx").write_bytes(MINE)
    assert "campaign-3.xlsx" in hrxl("demo", ".").out
    assert sorted(holders(MINE)) == ["campaign-2.xlsx", "house-rules.pdf"]
    assert Path("house-rules-3.pdf").read_bytes().startswith(b"%PDF")
