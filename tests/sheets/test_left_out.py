"""A new campaign for LibreOffice leaves out other games' sheets, and behaves as a whole one does."""

import pytest

import hrxl
from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.formula.calls import respell
from hrxl.formula.references import quote_sheet
from hrxl.registry import FUNCTIONS
from hrxl.workbook.build import build_campaign
from hrxl.workbook.edit.package import Package
from tests.built import copy_output
from tests.campaigns import ask
from tests.libreoffice.office import Office
from tests.live.calc import Calc
from tests.sheets.games import contents, loaded, new_game, tabs


def new(game, folder):
    return copy_output(["new", "Camp.xlsx", "--for", "libreoffice", "--rules", game], folder) / "Camp.xlsx"


def cells_of(workbook, sheets):
    found = contents(workbook).items()
    return {
        at: respell(cell, None) if str(cell)[:1] == "=" else cell for at, cell in found if at[0] in sheets
    }


@pytest.mark.parametrize("game", ["5e", "bx", "blank"])
def test_nothing_names_a_sheet_that_is_left_out_and_every_game_answers(game):
    package, whole = build_campaign(rules=game, seed="same", whole=False), new_game(game)
    left_out = set(whole.sheet_names()) - set(package.sheet_names())
    assert {"Troops", "Battle", "Melee fumbles"} < left_out and tabs(loaded(package)) == tabs(loaded(whole))
    names = [spelling for name in left_out for spelling in (f"{name}!", f"{quote_sheet(name)}!")]
    assert [each.where for each in package.formulas() if any(name in each.text for name in names)] == []
    for preset in (None, "mixed", "realms"):
        ours, theirs = (Campaign(each.book(), preset) for each in (package, whole))
        assert ours.problems() == []
        for function in FUNCTIONS.values():
            assert ask(ours, function.example) == ask(theirs, function.example)


def test_choosing_a_module_or_a_game_puts_its_sheets_back(tmp_path):
    path, whole = new("5e", tmp_path), loaded(new_game("mixed"))
    assert run(["rules", str(path), "--add", "Mass combat"]) == 0
    book = loaded(Package.open(path))
    added = {"Troops", "Casualties", "Battle bonuses", "Battle", "Battle map"}
    assert added < set(tabs(book)) and "Melee fumbles" not in book.sheetnames
    assert cells_of(book, added).items() >= cells_of(whole, added).items()  # which lacks the arrays' values

    package = Package.open(path)
    package.remove_sheet("Troops")
    assert "this sheet is missing" in str(Campaign(package.book()).problems())

    assert run(["rules", str(path), "mixed"]) == 0
    assert tabs(loaded(Package.open(path))) == tabs(whole) and hrxl.load(path).problems() == []


def test_a_campaign_that_moves_to_excel_becomes_whole(tmp_path):
    path = new("5e", tmp_path)
    assert run(["attach", str(path), "--for", "excel-lite"]) == 0
    book, whole = loaded(Package.open(path)), loaded(new_game("5e"))
    assert (book.sheetnames, tabs(book)) == (whole.sheetnames, tabs(whole))
    assert not Campaign(Package.open(path).book()).rulebook.setting("Left out")


@pytest.mark.parametrize("current", [False, True])
def test_choose_rules_puts_them_back_in_libreoffice(tmp_path, current):
    with Office(current=current, screen="1366x768") as office:
        calc = Calc(office)
        calc.open(new("5e", tmp_path))
        calc.type("Blank table!H9", '=RULE("Troops","Knights","Range")')

        calc.command("Choose rules", "same", "Mass combat", "none")

        assert (
            not calc.is_hidden("Troops") and calc.book.uno.CurrentController.ActiveSheet.Name == "Blank table"
        )
        assert calc.value("Battle!A6").startswith("Points at the start")
        heading = calc.value("Troops!A1:H1")[0].index("Range")
        calc.book.type(f"Troops!{'ABCDEFGH'[heading]}2", 7)
        assert calc.value("Troops!A2") == "Knights" and calc.value("Blank table!H9") == 7
        calc.book.save(tmp_path / "saved.xlsx")
        assert hrxl.load(tmp_path / "saved.xlsx").problems() == []
        assert "Traceback" not in office.log.read_text()


def test_an_import_does_not_take_the_name_of_a_sheet_that_may_come_back(tmp_path):
    path, table = new("5e", tmp_path), tmp_path / "Melee fumbles.csv"
    table.write_text("d20,Result\n1-20,You trip over the cat\n")
    assert run(["import", str(table), "--into", str(path)]) == 0
    assert run(["rules", str(path), "mixed"]) == 0
    campaign = hrxl.load(path)
    assert campaign.call("ROLLTABLE", "Melee fumbles 2", 3) == "You trip over the cat"
    assert campaign.problems() == []


@pytest.mark.parametrize("flags", [[], ["--gm"], ["--kind", "screen"]])
def test_handouts_are_those_of_a_whole_campaign(tmp_path, flags):
    for whole in (False, True):
        book = tmp_path / f"{whole}.xlsx"
        build_campaign(rules="5e", seed="same", whole=whole).save(book)
        assert run(["handout", str(book), "-o", str(book.with_suffix(".md")), *flags]) == 0
    assert (tmp_path / "False.md").read_bytes() == (tmp_path / "True.md").read_bytes()
