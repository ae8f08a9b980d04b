"""What a built workbook is made of."""

import datetime
import io

import openpyxl
import pytest

from hrxl.campaign import Campaign
from hrxl.formula.calls import find_calls
from hrxl.formula.labels import unlabelled_rolls
from hrxl.formula.tokens import tokens
from hrxl.hosts.headless.calc import compute
from hrxl.registry import FUNCTIONS
from hrxl.tables.catalog import bundled
from hrxl.tables.grid import Grid
from hrxl.workbook.build import build_campaign, table_sheets
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book

# All older than Excel 2010, but for ISFORMULA (2013); and none of them spills.
BUILT_INS = """
    AND CHAR CHOOSE COLUMNS COUNT COUNTA COUNTIF FIND IF IFERROR INDEX INT ISERROR ISNUMBER ISTEXT LEFT
    LEN MATCH MAX MID MIN MOD N NOT NOW OFFSET OR RIGHT ROUND ROW ROWS SEARCH SUBSTITUTE SUM SUMIF SUMIFS
    SUMPRODUCT TRIM VALUE VLOOKUP _xlfn.ISFORMULA
"""


@pytest.fixture(scope="module")
def package():
    return build_campaign("excel-lite", "realms")


@pytest.fixture(scope="module")
def workbook(package):
    return openpyxl.load_workbook(io.BytesIO(package.to_bytes()))


def test_each_campaign_has_a_seed_of_its_own(package, new_campaign):
    seeds = {Campaign(book).rulebook.setting("Seed") for book in (package.book(), read_book(new_campaign))}
    assert len(seeds) == 2 and all(seeds)


def test_the_bundled_tables_arrive_unchanged_and_no_other_sheet_passes_for_one(package):
    tables = {table.name: table for table in Campaign(package.book()).rulebook.tables()}
    assert set(tables) - {"Blank table"} == set(bundled())
    for name in set(bundled()) - {"Settings"}:
        here, bundle = tables[name], Campaign().rulebook.table(name)
        assert here is not bundle
        assert [[row.text(heading) for heading in here.headings] for row in here.rows] == [
            [row.text(heading) for heading in bundle.headings] for row in bundle.rows
        ]


def test_a_preset_shows_its_own_tables_and_hides_other_presets(workbook):
    assert workbook["Melee fumbles"].sheet_state == workbook["Crit rules"].sheet_state == "visible"
    assert workbook["Troops"].sheet_state == workbook["Spells per day"].sheet_state == "hidden"


def test_start_links_to_every_visible_sheet_and_has_this_hosts_steps_first(workbook):
    start = workbook["Start"]
    linked = {
        cell.value for cell in start["A"] if cell.hyperlink and not start.row_dimensions[cell.row].hidden
    }
    assert linked == {sheet.title for sheet in workbook if sheet.sheet_state == "visible"} - {"Start"}
    assert "xlwings Lite" in start["C4"].value


def test_a_table_has_a_cell_that_places_it_in_handouts(workbook):
    for name in ("Melee fumbles", "Blank table", "Monsters"):
        (cell,) = [cell for cell in workbook[name][1] if cell.value == "Printed as usual"]
        (rule,) = [each for each in workbook[name].data_validations.dataValidation if cell.coordinate in each]
        assert "Booklet and screen" in rule.formula1


def test_a_table_sheet_is_ready_for_more_rows(workbook):
    fumbles, crits = workbook["Melee fumbles"], workbook["Crit rules"]
    assert fumbles.column_dimensions["A"].number_format == "@"  # or 1-5 would become a date
    assert (fumbles.freeze_panes, fumbles.print_title_rows) == ("A2", "$1:$1")
    assert fumbles["E1"].value == '=CHECKTABLE("Melee fumbles")'
    assert [rule.formula1 for rule in crits.data_validations.dataValidation if "C400" in rule] == ['"yes,no"']


@pytest.mark.parametrize(("name", "as_text"), [("My rules", "ABCDEFG"), ("Monsters", "CF")])
def test_the_sheets_for_a_gms_rules_keep_what_is_typed_and_start_hidden_from_players(workbook, name, as_text):
    sheet = workbook[name]
    assert workbook.sheetnames.index(name) < 8 and sheet.sheet_state == "visible"
    columns = {letter: sheet.column_dimensions[letter] for letter in "ABCDEFGH"}
    assert "".join(letter for letter, each in columns.items() if each.number_format == "@") == as_text
    assert all(each.alignment.wrap_text for each in columns.values())
    beside = [cell.value for cell in sheet[1][9:] if cell.value]
    assert beside[:2] == [f'=CHECKTABLE("{name}")', "Hidden from players"]


@pytest.mark.parametrize("is_inserted", [True, False])
def test_the_examples_beside_those_sheets_work_as_printed(package, is_inserted):
    package = Package(package.to_bytes())
    if is_inserted:
        package.insert_columns("Monsters", 8, 1)
    package.set_cells("Monsters", {"I1": "Grit", "A2": "Kobold", "I2": 12})
    package.set_cells(
        "My rules", {"A2": "Nerve", "B2": "grit", "D2": "2d6 <= grit", "E2": "Stands", "E3": "Runs"}
    )
    campaign = Campaign(package.book())
    assert campaign.call("ROLLRULE", "Nerve", "Kobold") == "Stands"
    assert [campaign.call("CHECKTABLE", name) for name in ("My rules", "Monsters")] == [
        "OK: 2 rows",
        "OK: 1 row",
    ]


def test_functions_has_a_live_example_of_each(package):
    calls = [call for each in package.formulas(["Functions"]) for call in find_calls(each.text)]
    arrays = {call.literal(0) for call in calls if call.name == "EXPLAIN"} - {"CRIT"}  # its own example
    assert arrays == {name for name, function in FUNCTIONS.items() if function.gives_array}
    assert {call.name for call in calls} | arrays == set(FUNCTIONS)


def test_every_formula_is_one_that_each_host_takes(package):
    allowed = set(BUILT_INS.split()) | set(FUNCTIONS)
    for formula in package.formulas():
        where = f"{formula.sheet}!{formula.cell}"
        pieces = list(tokens(formula.text))
        names = {one.text for one, after in zip(pieces, pieces[1:], strict=False) if after.text == "("}  # noqa: RUF007
        assert {name for name in names if name[0].isalpha() or name[0] == "_"} <= allowed, where
        assert formula.place != "validation" or len(formula.text) <= 255, where
        assert not unlabelled_rolls(formula.text), where
    assert not {name.upper() for name in package.defined_names()} & set(FUNCTIONS)


def test_idle_lines_make_no_call(package, monkeypatch):
    package = Package(package.to_bytes())
    for name in ("Play", "Functions", "Compare"):
        package.remove_sheet(name)
    called, answer = set(), Campaign.answer
    monkeypatch.setattr(
        Campaign, "answer", lambda self, name, given: called.add(name) or answer(self, name, given)
    )

    report = compute(package)

    whole_sheets = {"FIGHT", "CASTINGS", "BATTLEROUNDS", "WARGAME", "UNITNAMES"}
    assert called == {"CHECKTABLE", "ROLLNAMES", "ROWSINFORCE", "SETTINGINFORCE"} | whole_sheets
    assert not (report.refused or report.skipped or report.errors)


def test_an_imported_tables_text_stays_text():
    rows = [
        ("d6", "Result"),
        ("1-2", '=HYPERLINK("x")'),
        ("3-4", "#REF!"),
        (5, "bell\x07"),
        (6, datetime.date(2020, 1, 2)),
    ]
    package = table_sheets([Grid('Jo\'s "gems"', rows)])
    compute(package)

    grid = package.book().grid('Jo\'s "gems"')
    assert [row[1] for row in grid.rows[1:4]] == ['=HYPERLINK("x")', "#REF!", "bell "]
    assert grid.cell(0, 3).startswith("OK") and grid.cell(0, 4) == "Hidden from players"
