"""The menu's Upgrade, on a campaign with sheets of its own that must be renamed."""

from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.hyperlink import Hyperlink

from hrxl.campaign import Campaign
from hrxl.formula.references import sheets_named_in
from hrxl.functions import checks
from hrxl.tables.version import FORMAT_VERSION
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book
from tests.libreoffice.office import wait_for
from tests.libreoffice.screen import choose, focus, press, told_in

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.xlsx"

pytestmark = pytest.mark.filterwarnings("ignore:Print area")


def with_a_log(path):
    workbook, last = openpyxl.load_workbook(FORMAT_1), 'INDIRECT("Log!B2")'
    workbook.create_sheet("Log")["B2"] = "A troll"
    markets, ideas = workbook.create_sheet("Markets"), workbook.create_sheet("Ideas")
    markets.append(["d2", "Stall"])
    markets.append(["1-2", "Fish"])
    monsters = workbook.create_sheet("Monsters")
    monsters.append(["d2", "Beast"])
    monsters.append(["1-2", "Troll"])
    for cell in (f"={last}", "[[2 * Markets]]", "Log", '=INDIRECT(A3&"!B2")', "To the log"):
        ideas.append([cell])
    ideas["A5"].hyperlink = Hyperlink("A5", location="Log!B2")
    ideas["A6"] = ArrayFormula("A6:A7", f"={last}")
    ideas.add_data_validation(DataValidation("list", formula1=last, sqref="C1"))
    ideas.conditional_formatting.add("C2", FormulaRule([f'{last}=""']))
    workbook.defined_names["Last"] = DefinedName("Last", attr_text=last)
    workbook.save(path)
    return path


@pytest.fixture(scope="module")
def upgraded(office, tmp_path_factory):
    """Upgrades once in each LibreOffice. The current one has an unsaved edit when it starts."""
    path = with_a_log(tmp_path_factory.mktemp("upgrade") / "old.xlsx")
    path.with_name("old.hrxl-backup.xlsx").write_bytes(b"Mine")
    original = path.read_bytes()
    with office.open(path) as book:
        own = {name: book.used(name) for name in ("Marsh weather", "My notes", "Monsters")}
        frame = book.uno.CurrentController.Frame
        if office.is_current:
            book.set("Ideas!E1", "Unsaved")
        choose(book, "u")
        focus(office, "^Upgrade campaign$")
        press(office, "Return")
        wait_for(lambda: "Upgraded and saved" in told_in(office, frame))
        book.uno = frame.Controller.Model
        yield SimpleNamespace(book=book, path=path, original=original, own=own, news=told_in(office, frame))


def test_every_edit_is_kept_and_the_new_sheets_work(upgraded):
    book = upgraded.book
    assert {name: book.used(name) for name in upgraded.own} == upgraded.own
    row = [cells[0] for cells in book.used("Settings")].index("Bonus spells") + 1
    assert book.range(f"Settings!B{row}").Validation.getFormula1() == '"yes";"no";"from preset"'
    assert any("Functions are working" in row for row in book.used("Start"))
    assert not any(None in row for name in ("Play", "Log", "Encounter", "Compare") for row in book.used(name))
    rules = Campaign(read_book(upgraded.path)).rulebook
    assert rules.format_version == FORMAT_VERSION
    assert (rules.setting("Crit rules"), checks.problems(rules)) == ("brutal", [])


def test_the_new_sheets_are_as_in_a_new_campaign(upgraded, campaign_file):
    package, fresh = Package.open(upgraded.path), Package.open(campaign_file)
    in_use = [name for name in package.sheet_names() if not name.startswith("Old")]
    assert set(fresh.sheet_names()) <= set(in_use) and in_use[:4] == fresh.sheet_names()[:4]
    assert not any("externalLink" in part for part in package.part_names())
    followed = {("Settings", "Old Lists"), ("Encounter", "Monsters 2"), ("Encounter", "Monsters")}
    assert dropdown_sheets(package) ^ dropdown_sheets(fresh) == followed
    charts = [package.read(part) for part in package.part_names() if "charts/chart" in part]
    assert any(b"Compare!" in chart for chart in charts)
    assert looks(upgraded.path) == looks(campaign_file)


def test_text_that_names_a_renamed_sheet_follows_or_is_listed(upgraded):
    values = [upgraded.book.value(f"Ideas!A{row}") for row in (1, 2, 7)]
    assert values == ["A troll", "[[2 * My Markets]]", "A troll"]
    assert openpyxl.load_workbook(upgraded.path)["Ideas"]["A5"].hyperlink.location == "'My Log'!B2"
    assert "old upgrade notes.txt" in upgraded.news
    notes = upgraded.path.with_name("old upgrade notes.txt").read_text("utf-8-sig")
    places = ("Ideas!A3", "Ideas!A4", '"Last"', "validation at C1 on Ideas", "format at C2 on Ideas")
    assert [place for place in places if place not in notes] == []


def test_the_new_monsters_gives_way_to_the_gms_table_of_that_name(upgraded):
    assert upgraded.book.value("Monsters 2!K1") == "OK: 0 rows"
    start = openpyxl.load_workbook(upgraded.path)["Start"]
    links = {
        cell.value: cell.hyperlink.location for row in start.iter_rows() for cell in row if cell.hyperlink
    }
    assert links["Monsters"] == "'Monsters 2'!A1"


def test_the_backup_has_unsaved_edits_and_replaces_no_other_file(upgraded, office):
    assert upgraded.path.with_name("old.hrxl-backup.xlsx").read_bytes() == b"Mine"
    backup = upgraded.path.with_name("old.hrxl-backup-2.xlsx")
    if office.is_current:
        assert openpyxl.load_workbook(backup)["Ideas"]["E1"].value == "Unsaved"
    else:
        assert backup.read_bytes() == upgraded.original


def looks(path):
    """What does not travel with a sheet of its own accord."""
    workbook = openpyxl.load_workbook(path)
    sheets = [workbook[name] for name in ("Start", "Log", "Compare", "Party")]
    return [(sheet.freeze_panes, sheet.sheet_view.showGridLines, tints(sheet)) for sheet in sheets]


def tints(sheet):
    rules = [rule for each in sheet.conditional_formatting for rule in each.rules if rule.dxf]
    return {(rule.formula[0], rule.dxf.font.color.rgb[2:]) for rule in rules}


def dropdown_sheets(package):
    """Each sheet, with the sheets that its dropdowns draw on."""
    rules = [
        each for each in package.formulas() if each.place == "validation" and not each.sheet.startswith("Old")
    ]
    return {(rule.sheet, source) for rule in rules for source in sheets_named_in(rule.text)}
