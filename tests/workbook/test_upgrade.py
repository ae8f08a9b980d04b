"""An edited campaign of any earlier format becomes a current one, and keeps every edit."""

import io
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink

from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.formula.calls import respell
from hrxl.functions import checks
from hrxl.hosts.excel import upgrade as excel_button
from hrxl.live.upgrade_plan import format_of
from hrxl.tables import catalog
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import address
from hrxl.tables.play_sheets import PLAY_SHEETS
from hrxl.tables.version import FORMAT_VERSION
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.upgrade import upgrade
from hrxl.workbook.read.any_format import read_book, read_bytes
from tests.built import copy_upgraded
from tests.workbook.books import loaded, save_as, with_rows
from tests.workbook.campaigns import FIXTURES, answers, new_campaign
from tests.workbook.soundness import assert_sound

FORMATS = range(1, FORMAT_VERSION + 1)


def oldest(**sheets):
    """The first format's campaign, with more sheets or cells."""
    package = Package.open(FIXTURES / "format-1.xlsx")
    for name, cells in sheets.items():
        name = name.replace("_", " ")
        if name not in package.sheet_names():
            package.add_sheet(name)
        package.set_cells(name, cells)
    return package


@cache
def template():
    """The screens' thousands of formulas are left to the test of the whole command."""
    package = Package(new_campaign())
    for name in PLAY_SHEETS.keys() - {"Lists"}:
        package.worksheet(name).rows_xml = b""
    return Package(package.to_bytes())


def upgraded(package):
    """Its plan's lines, after checking that no answer changed and nothing is left on a bundled default."""
    before = answers(package.book())
    plan = upgrade(package, template())
    assert_sound(data := package.to_bytes())
    rulebook = Campaign(book := read_bytes(data)).rulebook
    assert (rulebook.format_version, checks.notes(rulebook)) == (FORMAT_VERSION, [])
    assert answers(book) == before
    return "\n".join(plan.lines)


def typed_cells(path):
    return {
        sheet.title: [
            cell.value for row in sheet.iter_rows() for cell in row if cell.value and cell.data_type != "f"
        ]
        for sheet in loaded(path.read_bytes())
    }


def test_every_sheet_of_a_new_campaign_has_its_format():
    assert set(read_bytes(new_campaign()).sheet_names()) == {*PLAY_SHEETS, *catalog.bundled()}


@pytest.mark.parametrize("number", FORMATS)
def test_every_format_opens_whole_and_upgrades(number, tmp_path, capsys):
    original, path = copy_upgraded(number, tmp_path)
    typed, before = typed_cells(original), answers(read_book(original))
    assert format_of(read_book(original)) == number and run(["check", str(original)]) == 0
    assert_sound(path.read_bytes())
    book, now = read_book(path), typed_cells(path)
    assert format_of(book) == FORMAT_VERSION and answers(book) == before
    assert set(read_bytes(new_campaign()).sheet_names()) <= set(book.sheet_names())
    for name, values in typed.items():
        kept = iter(now.get(f"Old {name}") or now[name])
        assert all(value in kept for value in values if (name, value) != ("Settings", number)), name
    assert book.grid("Loose rolls").rows == [[4], [Uncomputed('HRXL.ROLL("d6")')]]
    cells = (each for each in Package.open(path).formulas() if each.place == "cell")
    assert [each.sheet for each in cells if not each.stored] == ["Loose rolls"]
    if number < FORMAT_VERSION:
        assert path.with_name("after.hrxl-backup.xlsx").read_bytes() == original.read_bytes()
    once = path.read_bytes()
    capsys.readouterr()
    assert run(["upgrade", str(path)]) == 0 and run(["check", str(path)]) == 0
    said = capsys.readouterr().out
    assert path.read_bytes() == once and "up to date" in said and "Note" not in said


def second(**sheets):
    """The second format's campaign, with some cells typed over. Its other sheets of play are emptied."""
    package = Package.open(FIXTURES / "format-2.xlsx")
    for name in (PLAY_SHEETS.keys() & package.sheet_names()) - {"Lists", *sheets}:
        package.worksheet(name).rows_xml = b""
    for name, cells in sheets.items():
        package.set_cells(name.replace("_", " "), cells)
    return package


def formulas_on(package, sheets):
    """With those that follow a replaced Lists as they were."""
    return {
        (each.sheet, each.place, each.cell): re.sub("'(Old )?Lists'", "Lists", respell(each.text, None))
        for each in package.formulas()
        if each.sheet in sheets and "Print_Titles" not in each.where
    }


def test_only_the_play_sheets_that_changed_are_replaced():
    package, new = Package.open(FIXTURES / "format-2.xlsx"), Package(new_campaign())
    package.set_cells("Battle", {"Z1": "The duke lies"})
    upgrade(package, new)
    retired = {name.removeprefix("Old ") for name in package.sheet_names() if name.startswith("Old ")}
    assert retired == PLAY_SHEETS.keys() - {"Blank table", "Past fights", "Fight forecast"}
    assert package.book().grid("Old Battle").cell(0, 25) == "The duke lies"
    assert not package.is_hidden("Old Encounter")
    # If this fails, a sheet's formulas have changed: raise its `changed` in play_sheets.py.
    kept = PLAY_SHEETS.keys() - retired
    expected = formulas_on(new, kept)
    del expected[
        "Blank table", "validation", "F1"
    ]  # a dropdown is no reason to replace what a GM may roll on
    assert formulas_on(package, kept) == expected


def test_what_became_a_setting_keeps_the_gms_choice():
    package = second(Encounter={"I2": "low is better"}, Modifier_rules={"B3": "d20", "B4": None})
    upgraded(package)
    settings = Campaign(package.book()).rulebook["Settings"]
    names = ("Armor class", "Healing starts", "Thief skills: modifiers", "Skill checks: modifiers")
    assert [settings.find(name).cell("Value") for name in names] == [
        "low is better",
        "from preset",
        "d20",
        None,
    ]


def test_old_dropdowns_take_a_new_edition_and_from_preset():
    package = second()
    upgraded(package)
    book = loaded(package.to_bytes())

    def choices(sheet, cell):
        (found,) = [each for each in book[sheet].data_validations.dataValidation if cell in each.sqref]
        return found.formula1

    assert (book["Settings"]["A14"].value, book["Settings"]["A15"].value) == ("Edition", "Rerolls repeat")
    assert "Lists!" in choices("Settings", "B14") and "from preset" in choices("Settings", "B15")
    assert all("Editions" in choices(*at) for at in [("Races", "A40"), ("Presets", "J3")])


def test_a_gms_own_sheet_of_modules_is_not_taken_for_hrxls():
    package = second()
    package.add_sheet("Modules")
    package.set_cells("Modules", {"A1": "Module", "B1": "Levels", "A2": "The Sunken Keep", "B2": "1-3"})
    rules = Campaign(package.book()).rulebook
    assert rules.includes("Mass combat") and checks.problems(rules) == []
    assert 'Renamed your sheet "Modules" to "My Modules"' in upgraded(package)


def test_new_columns_push_notes_aside_and_fill_a_gms_own_row():
    package = oldest(
        Presets={"A8": "ours", "B8": "book", "C8": "none", "E3": "Ask the table first"},
        Ideas={"A1": Uncomputed("Presets!E3&Presets!B8")},
    )
    assert "16 columns to Presets" in upgraded(package)
    grid = package.book().grid("Presets")
    assert list(grid.rows[0][:20]) == [*(each.heading for each in catalog.bundled()["Presets"].columns), None]
    dropdowns = loaded(package.to_bytes())["Presets"].data_validations.dataValidation
    assert ["Initiative rules" in each.formula1 for each in dropdowns if "D20" in each.sqref] == [True]
    assert grid.cell(2, 20) == "Ask the table first"
    # Format 2's columns take mixed's values, as its rules did; later ones those of the nearest preset.
    assert grid.rows[7] == ["ours", "book", "none", *grid.rows[6][3:10], *grid.rows[4][10:16]]
    assert [each.text for each in package.formulas() if each.sheet == "Ideas"] == ["Presets!U3&Presets!B8"]


def test_new_settings_look_and_drop_down_as_in_a_new_campaign():
    def looks(data):
        sheet = loaded(data)["Settings"]
        lists = sheet.data_validations.dataValidation
        return {
            name.value: (
                cell.fill.fgColor.rgb,
                sheet.row_dimensions[cell.row].height,
                [each.formula1 for each in lists if cell.coordinate in each.sqref],
            )
            for name, cell in sheet.iter_rows(min_row=2, max_col=2)
            if name.value in catalog.settings() and catalog.settings()[name.value].since > 1
        }

    package = oldest()
    upgraded(package)
    assert looks(package.to_bytes()) == looks(template().to_bytes())


def test_a_gms_own_sheet_steps_aside_and_is_still_meant():
    package = oldest(
        LOG={"A1": "We met a troll"},
        My_LOG={"A1": "Another"},
        Markets={"A1": "d2", "B1": "Stall", "A2": "1-2", "B2": "Fish"},
        Town={"A1": "d2", "B1": "Result", "A2": "1-2", "B2": "[[2 x market]], [[Markets[Stall]]]"},
        Ideas={
            "A1": Uncomputed('LOG!A1&ROLLTABLE("Markets","Markets")&EXPLAIN("ROLLTABLE","markets[Stall]")')
        },
    )
    assert 'Renamed your sheet "LOG" to "My LOG 2"' in upgraded(package)
    book = package.book()
    assert (book.grid("My LOG 2").rows, book.grid("My LOG").rows) == ([["We met a troll"]], [["Another"]])
    assert [each.text for each in package.formulas() if each.sheet == "Ideas"] == [
        """'My LOG 2'!A1&ROLLTABLE("My Markets","Markets")&EXPLAIN("ROLLTABLE","My Markets[Stall]")"""
    ]
    assert Campaign(book).call("ROLLTABLE", "Town").count("Fish") == 3
    assert Campaign(book).problems() == []


OWN = {"Log": {"B2": "A troll"}, "Markets": {"A1": "d2", "B1": "Stall", "A2": "1-2", "B2": "Fish"}}
FOLLOWED = {
    'INDIRECT("Log!B2")': """INDIRECT("'My Log'!B2")""",
    """indirect( "'LOG'!B"&ROW())""": """indirect( "'My Log'!B"&ROW())""",
    'INDIRECT("Log!R[1]C2",FALSE)': """INDIRECT("'My Log'!R[1]C2",FALSE)""",
    'SUM(INDIRECT("$Log.B2:Log.B9"))': """SUM(INDIRECT("$'My Log'.B2:'My Log'.B9"))""",
    'INDIRECT("Play!Z1")': """INDIRECT("'Old Play'!Z1")""",
    'ADDRESS(2,2,1,1,"Log")': 'ADDRESS(2,2,1,1,"My Log")',
    'HYPERLINK("#Log!A1","Log")': """HYPERLINK("#'My Log'!A1","Log")""",
    "SUM(Log:Markets!C2)": "SUM('My Log:My Markets'!C2)",
    "SUM('My notes:Log'!C2)": "SUM('My notes:My Log'!C2)",
    '"See [[2 * Markets]]"': '"See [[2 * My Markets]]"',
    'ODDS("DRAW","market",1)': 'ODDS("DRAW","My Markets",1)',
}
UNRELATED = ['INDIRECT("Catalog!B2")', 'INDIRECT("Log.total")', 'HYPERLINK("Log.txt")', '"Log!B2"&"Log"']


def own_formulas(package):
    return [each.text for each in package.formulas() if each.sheet == "Ideas" and each.place == "cell"]


def ideas(*cells):
    return {f"A{row}": cell for row, cell in enumerate(cells, 1)}


def to_check(package):
    """The places that each warning lists."""
    lines = upgrade(package, template()).lines
    return [line[len("Check ") :].partition(": ")[0] for line in lines if line.startswith("Check ")]


def test_a_name_in_quotes_follows_its_sheet():
    package = oldest(**OWN, Ideas=ideas(*map(Uncomputed, [*FOLLOWED, *UNRELATED])))
    assert to_check(package) == []
    assert own_formulas(package) == [*FOLLOWED.values(), *UNRELATED]


@pytest.mark.parametrize(
    ("cells", "listed"),
    [
        (["Log", Uncomputed('INDIRECT(A1&"!B2")')], ["Ideas!A1", "Ideas!A2"]),
        (["Log!B2", "'Log'!B3", "A log", Uncomputed("INDIRECT(A1)")], ["Ideas!A1:A2", "Ideas!A4"]),
        ([Uncomputed('INDIRECT("Lo"&"g!B2")')], ["Ideas!A1"]),
        ([Uncomputed('INDIRECT("[camp.xlsx]Log!B2")')], ["Ideas!A1", "Ideas!A1"]),
        ([Uncomputed('HYPERLINK("#Log")')], ["Ideas!A1", "Ideas!A1"]),
        (["market", Uncomputed("ROLLTABLE(A1)")], ["Ideas!A1", "Ideas!A2"]),
        ([Uncomputed('ROLLTABLE(IF(B1,"Markets","Marsh weather"))')], ["Ideas!A1", "Ideas!A1"]),
    ],
)
def test_a_name_that_is_worked_out_is_left_and_listed(cells, listed):
    package = oldest(**OWN, Ideas=ideas(*cells))
    before = own_formulas(package), package.book().grid("Ideas").rows
    assert to_check(package) == listed
    assert (own_formulas(package), package.book().grid("Ideas").rows) == before


def test_nothing_is_listed_where_no_sheet_of_the_gms_is_renamed():
    assert to_check(oldest(Ideas=ideas("Markets", "My notes", Uncomputed('INDIRECT(A2&"!A1")')))) == []


def test_every_form_of_link_follows_and_words_stay():
    forms = ["[[2 * {}]]", "[[ 1d2 × {} ]]", "[[2x {}]]", "Markets: [[{0}[Stall]]], [[1d4]] and [[{0}]]"]
    package = oldest(**OWN, Ideas=ideas(*(form.format("Markets") for form in forms)))
    upgraded(package)
    assert package.book().grid("Ideas").rows == [[form.format("My Markets")] for form in forms]


def test_a_link_that_a_formula_makes_keeps_its_formula():
    formulas = ['"[["&"Mark"&"ets]]"', '"[[Markets]]"']
    package = oldest(**OWN, Ideas=ideas(*map(Uncomputed, formulas)))
    package.store_values("Ideas", {"A1": "[[Markets]]", "A2": "[[Markets]]"})
    assert to_check(package) == ["Ideas!A1"]
    assert own_formulas(package) == [formulas[0], '"[[My Markets]]"']


def test_notes_that_new_columns_push_aside_are_found_where_they_land():
    package = oldest(**OWN, Presets={"E3": "[[Markets]]", "E4": "Markets"})
    assert to_check(package) == ["Presets!U4"]
    assert package.book().grid("Presets").cell(2, 20) == "[[My Markets]]"


def test_a_table_with_nearly_a_new_sheets_name_is_still_meant():
    formulas = ['ROLLTABLE("Logs")', 'ROLLTABLE("encounter")']
    sheets = {"Log": OWN["Log"], "Logs": OWN["Markets"], "Encounters": OWN["Markets"]}
    package = oldest(**sheets, Ideas=ideas(*map(Uncomputed, formulas), "Encounter"))
    assert to_check(package) == []
    assert own_formulas(package) == ['ROLLTABLE("Logs")', 'ROLLTABLE("Encounters")']


def test_names_dropdowns_formats_and_links_follow_or_are_listed():
    book, old, new = loaded(oldest(**OWN).to_bytes()), 'INDIRECT("Log!B2")', """INDIRECT("'My Log'!B2")"""
    sheet = book.create_sheet("Ideas")
    book.defined_names["Last"] = DefinedName("Last", attr_text=old)
    book.defined_names["Shop"] = DefinedName("Shop", attr_text='"Markets"')
    sheet.add_data_validation(DataValidation("list", formula1=old, sqref="B1"))
    sheet.add_data_validation(DataValidation("list", formula1='"Troops,Markets"', sqref="B2"))
    sheet.conditional_formatting.add("B3", FormulaRule([old]))
    sheet["A1"].hyperlink = "#Log!A1"
    sheet["A2"].hyperlink = Hyperlink("A2", location="Log.A1")
    sheet["A3"].hyperlink = Hyperlink("A3", location="Log")
    book.save(saved := io.BytesIO())
    package = Package(saved.getvalue())
    assert to_check(package) == ['the data validation at B2 on Ideas, the name "Shop"']
    assert [each.place for each in package.formulas() if each.text == new] == ["format", "validation", "name"]
    links = [cell.hyperlink for [cell] in loaded(package.to_bytes())["Ideas"]["A1:A3"]]
    assert [link.target or link.location for link in links] == ["#'My Log'!A1", "'My Log'.A1", "My Log"]


def test_excels_button_keeps_the_cells_to_check_in_a_file(tmp_path):
    cells = {f"A{row}": "Markets" for row in range(1, 200, 2)}
    (tmp_path / "scratch").mkdir()
    oldest(**OWN, campaign_ideas=cells).save(copy := tmp_path / "scratch" / "campaign.xlsm")
    written, report = excel_button.upgrade(copy, tmp_path / "new.xlsm")
    assert written and "new upgrade notes.txt lists them" in report and len(report) < 1024
    notes = (tmp_path / "new upgrade notes.txt").read_text("utf-8-sig")
    assert ", ".join(f"campaign ideas!{cell}" for cell in cells) in notes


def test_a_gms_own_copy_of_a_new_table_stays_in_force():
    rows = catalog.bundled()["Coins"].grid().rows
    cells = {address(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    package = oldest(coin=cells | {"K9": "mine"})
    assert 'Kept your own "coin"' in upgraded(package)
    assert "Coins" not in package.sheet_names() and package.book().grid("coin").cell(8, 10) == "mine"


def test_notes_on_a_redrawn_sheet_are_kept():
    package = oldest(Play={"Z1": "The duke lies"}, Ideas={"A1": Uncomputed("Play!Z1")})
    upgraded(package)
    assert package.book().grid("Old Play").cell(0, 25) == "The duke lies" and not package.is_hidden(
        "Old Play"
    )
    assert [each.text for each in package.formulas() if each.sheet == "Ideas"] == ["'Old Play'!Z1"]
    assert package.sheet_names()[0] == "Start"


def test_a_missing_table_is_put_back_and_said_so():
    package = oldest()
    package.remove_sheet("Troops")
    assert 'Put back the sheet "Troops", which was missing.' in upgrade(package, template()).lines
    assert Campaign(package.book()).problems() == []


@pytest.mark.parametrize(
    ("version", "message"), [(FORMAT_VERSION + 1, "install a newer hrxl"), ("one", "Settings!B4")]
)
def test_a_newer_or_unreadable_format_is_refused(version, message, tmp_path, capsys):
    oldest(Settings={"B4": version}).save(path := tmp_path / "camp.xlsx")
    before = path.read_bytes()
    assert run(["upgrade", str(path)]) == 1
    assert message in capsys.readouterr().err
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_a_campaign_that_libreoffice_saved(plain_office, tmp_path, capsys):
    with plain_office.open(shutil.copy(FIXTURES / "format-1.xlsx", tmp_path)) as book:
        xlsx, ods = (save_as(book, tmp_path / name) for name in ("camp.xlsx", "camp.ods"))
    upgraded(Package.open(xlsx))
    assert run(["upgrade", str(ods)]) == 1
    assert "House Rules > Upgrade" in capsys.readouterr().err


def test_an_open_workbook_and_one_that_is_no_campaign_are_refused(tmp_path, capsys):
    (path := tmp_path / "list.xlsx").write_bytes(with_rows(""))
    assert run(["upgrade", str(path)]) == 1 and "not a campaign" in capsys.readouterr().err
    (tmp_path / "~$list.xlsx").touch()
    assert run(["upgrade", str(path)]) == 1 and "open in Excel" in capsys.readouterr().err


def test_the_plan_needs_no_file_library():
    code = "import sys, hrxl.live.upgrade_plan; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "hrxl.live.upgrade_plan" in modules
    assert not {"lxml", "openpyxl", "python_calamine", "xlrd", "typer"}.intersection(modules)
