"""What only LibreOffice's menu has: its keys, undo, forms and template. tests/live has the rest."""

import re

import openpyxl
import pytest

from hrxl.campaign import Campaign
from hrxl.workbook.build import build_campaign
from hrxl.workbook.read.any_format import read_book
from tests.libreoffice.office import Workbook, wait_for
from tests.libreoffice.screen import choose, focus, press, told, write, xdotool
from tests.sheets.games import in_sight, loaded, new_game, tabs

BIG = '=ROLL("1d1000000")'


def news(book):
    return wait_for(lambda: told(book))


@pytest.mark.parametrize("key", ["r", "k"])
def test_roll_again_and_keep_rolls_are_one_step_to_undo_and_take_an_array_whole(book, key):
    book.type("B1", BIG)
    book.type("A2", "=ABILITIES()")
    written = book.range("A1:F2").FormulaArray
    book.select("B1:B2")
    choose(book, key)
    wait_for(lambda: book.formula("B1") != written[0][1])
    assert book.formula("A2") != written[1][0]
    book.command("Undo")
    assert book.range("A1:F2").FormulaArray == written


def test_roll_again_labels_a_roll_that_has_none(office, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = BIG
    workbook.save(tmp_path / "bare.xlsx")
    with office.open(tmp_path / "bare.xlsx") as book:
        assert "#" not in book.formula("A1")
        choose(book, "r")
        assert wait_for(lambda: re.search("#[0-9a-f]{8}", book.formula("A1")))


def test_new_table_refuses_a_protected_structure(office, book):
    book.uno.protect("")
    choose(book, "t")
    focus(office, "^New table$")
    refused = xdotool(office, "search", "--onlyvisible", "--name", "^New table$")
    press(office, "Return")
    wait_for(lambda: xdotool(office, "search", "--onlyvisible", "--name", "^New table$") not in ([], refused))
    focus(office, "^New table$")
    press(office, "Escape")
    wait_for(lambda: not xdotool(office, "search", "--onlyvisible", "--name", "^New table$"))
    assert "My table" not in book.uno.Sheets.ElementNames


def test_new_table_asks_again_after_a_refusal_and_is_one_step_to_undo(office, book):
    choose(book, "t")
    focus(office, "^New table$")
    write(office, "Tavern\tbanana")
    refused = xdotool(office, "search", "--onlyvisible", "--name", "^New table$")
    press(office, "Return")
    wait_for(lambda: xdotool(office, "search", "--onlyvisible", "--name", "^New table$") not in ([], refused))
    focus(office, "^New table$")
    write(office, "\td100")
    press(office, "Return")
    assert 'ROLLTABLE("Tavern")' in news(book)
    book.type("Tavern!A2", "1-5")
    assert book.value("Tavern!A2") == "1-5"  # and not a date
    book.command("Undo")
    book.command("Undo")
    assert "Tavern" not in book.uno.Sheets.ElementNames


def test_a_toolbar_from_the_first_release_still_finds_upgrade(book):
    book.dispatch("service:org.hrxl.Commands?upgrade_campaign")
    assert "nothing to upgrade" in news(book)


@pytest.mark.filterwarnings("ignore:Print area")
def test_new_campaign_asks_which_game_and_makes_what_the_command_line_does(office, book, tmp_path):
    choose(book, "n")
    focus(office, "^New campaign$")
    press(office, "Down", "Return")  # from 5e to the next
    frames = office.desktop.Frames
    wait_for(lambda: frames.Count == 2 and frames.getByIndex(1).Controller)
    with Workbook(office, frames.getByIndex(1).Controller.Model) as campaign:
        assert "Here is your B/X campaign" in news(campaign)
        assert any("Functions are working" in row for row in campaign.used("Start"))
        campaign.type("Blank table!H9", '=ROLL("d1000000";"same label")')
        campaign.save(tmp_path / "new.xlsx")
        saved = Campaign(read_book(tmp_path / "new.xlsx"))
        assert re.fullmatch("dice-[0-9a-f]{10}", saved.rulebook.setting("Seed"))
        assert saved.call("ROLL", "d1000000", "same label") == campaign.value("Blank table!H9")
        assert saved.problems() == []
        made, by_menu = loaded(new_game("bx")), openpyxl.load_workbook(tmp_path / "new.xlsx")
        assert tabs(by_menu) == tabs(made)
        assert by_menu.sheetnames == build_campaign(rules="bx", whole=False).sheet_names()
        for name in ("Start", "Play", "Settings", "House rules", "Game rules"):
            assert in_sight(by_menu[name]) == in_sight(made[name])
        assert [row[:9] for row in by_menu["Monsters"].values] == [row[:9] for row in made["Monsters"].values]
