"""What only Excel for Windows has: finding Python, the status bar, the wizard's help, and its dialogs."""

from pathlib import Path

import pytest

from hrxl.formula.host import Host
from hrxl.hosts.excel import diagnose
from hrxl.registry import FUNCTIONS
from hrxl.workbook.edit.package import Package
from tests.excel.books import SHEETS_OF_PLAY, built_campaign, saved_for
from tests.excel.driver import DLL, HOME, UV_TOOL, virtual_environment

SERVE = """ -P -c "import xlwings; xlwings.serve('$(CLSID)')\""""


@pytest.fixture
def excel(windows, small_books):
    windows.open(small_books[Host.EXCEL_WINDOWS])
    return windows


@pytest.mark.parametrize(
    ("folder", "environment"),
    [
        (rf"{HOME}\AppData\Roaming\uv\tools\hrxl", {}),
        (r"D:\my tools\hrxl", {"UV_TOOL_DIR": r"D:\my tools"}),
        (rf"{HOME}\pipx\venvs\hrxl", {}),
        (rf"{HOME}\AppData\Local\pipx\pipx\venvs\hrxl", {}),
        (r"E:\D&D 100%\.venv", {"PATH": r'C:\Windows;"E:\D&D 100%\.venv\Scripts"'}),
    ],
)
def test_hrxl_is_found_with_no_set_up(windows, empty_book, folder, environment):
    shim = {rf"{HOME}\.local\bin\hrxl.exe": ""}
    windows.open(empty_book, virtual_environment(folder) | shim, **environment)
    windows.type("Pad!A1", '=ROLL("2d6","3 4")')
    assert windows.value("Pad!A1") == 7
    assert windows.facts()["started"] == [rf'"{folder}\Scripts\python.exe"{SERVE}']
    assert windows.facts()["loaded"] == [rf"{folder}\{DLL}"]


def test_a_whole_python_on_the_path(windows, empty_book):
    files = dict.fromkeys([r"C:\Py 3\python.exe", r"C:\Py 3\Scripts\hrxl.exe", rf"C:\Py 3\{DLL}"], "")
    windows.open(empty_book, files, PATH="C:\\Py 3\\Scripts\\")
    assert windows.facts()["started"] == [rf'"C:\Py 3\python.exe"{SERVE}']


def test_without_hrxl_it_says_what_to_do_and_recovers(windows, empty_book):
    windows.open(empty_book, {})
    assert "hrxl install excel-windows" in windows.said()
    windows.type("Pad!A1", '=FUMBLE("melee",6)')
    windows.type("Pad!A2", '=ROLL("d6",4)')
    assert windows.value("Pad!A1").startswith("⚠ Excel cannot find hrxl")
    assert windows.value("Pad!A2") == {"error": "#VALUE!"}
    assert "hrxl install excel-windows" in windows.reason("Pad!A2")
    windows.install(UV_TOOL)
    windows.command("Check tables")
    assert windows.value("Pad!A2") == 4


def test_a_hrxl_with_another_xlwings_points_to_upgrade(windows, empty_book):
    windows.open(empty_book, virtual_environment(rf"{HOME}\pipx\venvs\hrxl", "xlwings64-9.9.9.dll"))
    assert "Upgrade" in windows.said()


def test_the_status_bar_gives_the_reason_until_the_next_sound_edit(excel):
    excel.type("Pad!B2", '=IF(ROLL("d2O")>=15,"hit","miss")')
    assert excel.value("Pad!B2") == {"error": "#VALUE!"}
    assert excel.evaluate("Application.StatusBar").startswith("Pad!B2: ⚠")
    excel.select("Pad!B3")  # as Enter does
    assert "d2O" in excel.evaluate("Application.StatusBar")
    excel.set("Pad!C1", 1)
    assert excel.evaluate("Application.StatusBar") is False
    assert "d2O" in excel.reason("Pad!B2")


def test_a_roll_on_a_looked_up_die_is_not_volatile(excel):
    excel.set("Weapons!B2", "1000d1000")
    excel.type("Pad!A1", '=RULE("Weapons","Axe")')
    excel.type("Pad!A2", "=ROLL(A1)")
    rolled = excel.value("Pad!A2")
    excel.calls()
    excel.set("Pad!C1", 1)
    excel.set("Gems!B2", "Ruby")
    excel.run("Application.Calculate")
    assert (excel.calls(), excel.value("Pad!A2")) == ([], rolled)


def test_whole_columns_and_a_stray_cell(excel):
    excel.set("Gems!H300000", "stray")
    excel.set("Gems!B2", "Ruby")
    excel.type("Pad!A1", '=ROLLTABLE("Gems",1)')
    excel.type("Pad!A2", "=ROLLTABLE(Weather!A:B,2)")
    assert excel.value("Pad!A1:A2") == [["Ruby"], ["Fog"]]


def test_long_results_come_as_an_array_of_strings(excel):
    excel.set("Gems!B2", "very " * 60 + "long")
    assert excel.evaluate('TypeName(DRAW("Gems", 2, "a"))') == "String()"
    excel.type("Pad!A1", '=DRAW("Gems",2,"a")')
    assert sorted(excel.spilled("Pad!A1")) == [["Jade"], ["very " * 60 + "long"]]


def test_beside_a_long_text_an_arrays_numbers_become_text_too(excel):
    fight = 'TypeName(FIGHT(, "{}", , 1, 1))'
    assert excel.evaluate(fight.format("Rat (AC 12, HP 3)")) == "Variant()"
    assert excel.evaluate(fight.format("20 Giant rat (AC 12, HP 3)")) == "String()"


def test_a_workbook_opened_again_is_read_again(windows, small_books):
    for word in ("Ruby", "Opal"):
        windows.open(small_books[Host.EXCEL_WINDOWS])
        windows.type("Pad!A1", '=ROLLTABLE("Gems",1)')
        assert windows.value("Pad!A1") == "Opal"
        windows.set("Gems!B2", word)


def test_the_function_wizard_has_the_registrys_help(excel):
    described = excel.facts()["described"]
    for name, function in FUNCTIONS.items():
        summary, *helps = described[f"'book.xlsm'!{name}"]
        assert summary[:200] == function.summary[:200]
        assert helps[: len(function.parameters)] == [parameter.help for parameter in function.parameters]
        assert max(map(len, [summary, *helps])) <= 255


def test_a_new_table_reaches_the_hidden_list_of_the_dropdowns(windows, tmp_path):
    left_out = (*SHEETS_OF_PLAY, "Blank table")  # pyopenvba cannot copy a sheet that has a dropdown
    built_campaign(Host.EXCEL_WINDOWS, without=left_out).save(path := tmp_path / "campaign.xlsm")
    windows.open(path)
    windows.command("New table", "Omens", "d2")
    listed = [name for (name,) in windows.value("Lists!B2:B30")]
    assert listed[listed.index("Foraging") :][:3] == ["Foraging", "Omens", "Critical effects"]


def test_opening_makes_start_say_that_the_functions_work(windows, tmp_path):
    package = built_campaign(Host.EXCEL_WINDOWS, without=SHEETS_OF_PLAY)
    package.save(path := tmp_path / "campaign.xlsm")
    status = next(each.cell for each in package.formulas() if each.sheet == "Start" and "ROLL(" in each.text)
    windows.open(path)
    assert windows.said() == ""
    # An array's example is shown through EXPLAIN.
    assert set(windows.calls()) == {name for name, function in FUNCTIONS.items() if not function.gives_array}
    assert "working" in windows.value(f"Start!{status}")


def test_cancelling_a_question_or_the_save_dialog_does_nothing(windows, empty_book):
    windows.open(empty_book)
    windows.command("New table", "Omens", "")
    windows.command("Handout")
    assert (windows.sheet_names(), windows.said()) == (["Pad"], "")


@pytest.mark.parametrize("mode", ["xlCalculationAutomatic", "xlCalculationManual"])
def test_keep_rolls_leaves_the_mode_of_calculation_as_it_was(windows, empty_book, mode):
    windows.open(empty_book)
    windows.type("Pad!A1", '=ROLL("d6",4)')
    windows.run(f"Application.Calculation = {mode}")
    windows.select("Pad!A1")
    windows.command("Keep rolls")
    assert windows.formula("Pad!A1") == "4"
    assert windows.evaluate(f"Application.Calculation = {mode}")


def test_a_handout_can_be_a_pdf_and_a_broken_table_stops_it(excel, tmp_path):
    excel.command("Handout", str(tmp_path / "rules.pdf"))
    assert (tmp_path / "rules.pdf").read_bytes().startswith(b"%PDF")
    excel.said()
    excel.set("Melee fumbles!A3", "5 to 7")
    excel.command("Handout", str(tmp_path / "broken.html"))
    assert "Melee fumbles!A" in excel.said()
    assert not (tmp_path / "broken.html").exists()


def test_upgrade_writes_and_opens_a_copy_with_the_edits(windows, tmp_path):
    old = Package.open(Path(__file__).parents[1] / "fixtures" / "format-1.xlsx")
    newer_hrxl = virtual_environment(rf"{HOME}\pipx\venvs\hrxl", "xlwings64-9.9.9.dll")
    windows.open(saved_for(Host.EXCEL_WINDOWS, old, tmp_path), newer_hrxl)
    assert "Party" not in windows.sheet_names()
    windows.set("Melee fumbles!B3", "You hit the bard.")
    windows.command("Upgrade", str(out := tmp_path / "new campaign.xlsm"))
    assert "Carry on in new campaign.xlsm" in windows.said()
    assert windows.facts()["opened"] == [str(out)]
    upgraded = Package.open(out)
    assert "Party" in upgraded.sheet_names()
    assert upgraded.book().grid("Melee fumbles").cell(2, 1) == "You hit the bard."
    assert not diagnose.diagnose(upgraded)[0].fix
