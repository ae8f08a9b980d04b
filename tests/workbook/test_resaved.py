"""A campaign gives the same answers however LibreOffice saved it and however a GM rearranged it."""

import shutil

import pytest

from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.functions import checks
from hrxl.tables import catalog
from hrxl.tables.grid import address
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book, read_bytes
from tests.workbook.books import save_as
from tests.workbook.campaigns import FIXTURES, answers, new_campaign

SUFFIXES = (".xlsx", ".ods", ".xls")


def contents(book):
    """Every value of every bundled table, as the rules read it."""
    rulebook = Campaign(book).rulebook
    assert checks.problems(rulebook) == []
    tables = {name: rulebook.table(name) for name in catalog.bundled()}
    return {
        name: [{heading: row.text(heading) for heading in table.headings} for row in table.rows]
        for name, table in tables.items()
    }


def rearranged():
    """Every table has its columns reversed, and notes beside it."""
    package, book = Package(new_campaign()), read_bytes(new_campaign())
    for name, spec in catalog.bundled().items():
        grid, width = book.grid(name), len(spec.columns)
        places = [(row, column) for row in range(len(grid.rows)) for column in range(width)]
        sources = {address(row, column): (row, width - 1 - column) for row, column in places}
        cells = {cell: grid.cell(*source) for cell, source in sources.items()}
        notes = {address(2, width + 1): "Ask on Friday", address(len(grid.rows) + 3, width + 2): 1987}
        package.set_cells(name, cells | notes, like={cell: address(*at) for cell, at in sources.items()})
    return package


def without_screens(package):
    """They hold no rule, and their formulas would take most of the time."""
    for name in ("Encounter", "Log", "Castings", "Battle", "Battle map", "Compare"):
        package.remove_sheet(name)
    return package


@pytest.fixture(scope="module")
def folder(plain_office, tmp_path_factory):
    folder = tmp_path_factory.mktemp("resaved")
    without_screens(rearranged()).save(folder / "source.xlsx")
    with plain_office.open(folder / "source.xlsx") as book:
        for sheet in catalog.bundled():
            book.sheet(sheet).setName(sheet.upper())
        for suffix in SUFFIXES:
            save_as(book, folder / f"camp{suffix}")
    return folder


@pytest.fixture(scope="module")
def as_built():
    book = read_bytes(new_campaign())
    return contents(book), answers(book)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_same_tables_and_answers(folder, as_built, suffix):
    book = read_book(folder / f"camp{suffix}")
    assert "MELEE FUMBLES" in book.sheet_names()
    assert (contents(book), answers(book)) == as_built
    assert Campaign(book).call("SPELLPOINTS", "wizard", 3, 13) == 600


def test_an_error_cell_is_a_problem_in_every_format(plain_office, tmp_path, capsys):
    with plain_office.open(shutil.copy(FIXTURES / "format-1.xlsx", tmp_path)) as book:
        book.set("Spells per day!D4", "=1/0")
        paths = [save_as(book, tmp_path / f"camp{suffix}") for suffix in SUFFIXES]
    for path in paths:
        assert run(["eval", "--book", str(path), '=SPELLPOINTS("wizard",3,13)']) == 1
        assert "Spells per day!D4: the cell shows #DIV/0!" in "".join(capsys.readouterr())
