"""The scripts that only xlwings Lite has. tests/live runs those that every host has."""

import re
from pathlib import Path

import pytest

from hrxl.formula.host import Host
from hrxl.tables.catalog import bundled, settings
from hrxl.tables.grid import address
from hrxl.workbook.edit.package import Package
from tests.excel.books import saved_for
from tests.lite.driver import EDITIONS

in_each_edition = pytest.mark.parametrize("lite", EDITIONS, indirect=True)


def test_without_office_js_it_never_answers_from_stale_or_bundled_tables_in_silence(lite, book):
    lite.edition = None
    lite.open(book)
    lite.set("Spells per day!C4", 6)
    lite.type("Pad!A1", '=SPELLPOINTS("wizard",3,13)')
    lite.type("Pad!A2", '=FUMBLE("melee",6)')
    lite.type("Gems!D1", '=CHECKTABLE("Gems")')
    assert "Load tables" in lite.reason("Pad!A1")
    assert re.match("⚠ .*Load tables", lite.value("Pad!A2"))
    lite.command("Load tables")
    assert lite.value("Pad!A1") == 650
    assert re.match(r"⚠ Edits since \d\d:\d\d are not in use; run Load tables", lite.value("Gems!D1"))
    lite.said()
    lite.command("Roll again")
    assert "does not let hrxl's commands reach the sheets" in lite.said()


@in_each_edition
def test_load_tables_with_office_js_only_recalculates(lite, book):
    lite.open(book)
    lite.type("Pad!A1", '=ROLLTABLE("Gems",1)')
    lite.type("Pad!A3", '=CHECKTABLE("Gems")')
    lite.calls()
    lite.command("Load tables")
    assert "follows your edits by itself" in lite.said()
    assert sorted(lite.calls()) == ["CHECKTABLE", "ROLLTABLE"]
    assert lite.value("Pad!A3").startswith("OK")


def test_the_gm_screen_has_a_script_of_its_own(lite, book):
    lite.open(book)
    lite.command("Screen")
    assert "Download GM screen (GM).html" in lite.said()
    assert "GM screen" in lite.download("GM screen (GM).html")


def test_commands_work_while_a_chart_is_selected(lite, book):
    lite.open(book)
    lite.select_a_chart()
    lite.command("Check tables")
    assert lite.said().startswith("No problems")


def test_a_refusal_from_excel_is_one_line(lite, book):
    lite.open(book)
    lite.protect()
    lite.command("New table", "Omens")
    assert lite.said() == "⚠ Excel refused (AccessDenied): You cannot perform the requested operation."


@in_each_edition
def test_upgrade_adds_the_new_tables_and_settings_and_keeps_the_edits(lite, tmp_path):
    old = Package.open(Path(__file__).parents[1] / "fixtures" / "format-1.xlsx")
    lite.open(saved_for(Host.EXCEL_LITE, old, tmp_path))
    lite.set("Melee fumbles!B3", "You hit the bard.")
    assert "Surprise" not in lite.sheet_names()
    lite.command("Upgrade")
    assert "Surprise" in lite.sheet_names()
    bundled_rows = [list(row) for row in bundled()["Surprise"].grid().rows]
    assert any(type(cell) is int for row in bundled_rows for cell in row)
    assert (
        lite.value(f"Surprise!A1:{address(len(bundled_rows) - 1, len(bundled_rows[0]) - 1)}") == bundled_rows
    )
    assert lite.value("My rules!K1:L1") == [["OK: 0 rows", "Hidden from players"]]
    assert lite.value("Melee fumbles!B3") == "You hit the bard."
    stated = dict(lite.value("Settings!A2:B200"))
    assert stated.keys() >= settings().keys()
    assert stated["Format version"] == 1  # so that a full upgrade still adds the sheets of play
    assert "is now format" not in lite.said()
    lite.command("Check tables")
    assert lite.said().startswith("No problems")
    lite.command("Upgrade")
    assert "up to date" in lite.said()
