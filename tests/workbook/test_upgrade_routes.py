"""An upgrade gives the same campaign whether or not Lite's script has added the tables and settings first."""

import json
from collections import Counter
from functools import cache

from lxml import etree

from hrxl.campaign import Campaign
from hrxl.functions import checks
from hrxl.hosts.lite.runtime.upgrade_tables import upgrade_tables
from hrxl.tables import catalog
from hrxl.tables.addresses import area
from hrxl.tables.grid import address
from hrxl.tables.play_sheets import PLAY_SHEETS
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.upgrade import upgrade
from tests.workbook.campaigns import FIXTURES, new_campaign

TABLES = ("Settings", "Presets", "House rules", "Two-weapon rules", "Races", "Classes by edition")
# As Excel saves a dropdown that reads another sheet.
EXTENSION = """<extLst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}">
<dataValidations xmlns="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main" count="1"
 xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main"><dataValidation type="list">
<formula1><xm:f>Party!A2:A9</xm:f></formula1><xm:sqref>%s</xm:sqref>
</dataValidation></dataValidations></ext></extLst>"""


@cache
def template():
    """A new campaign, without the play sheets' thousands of formulas."""
    package = Package(new_campaign())
    for name in PLAY_SHEETS.keys() - {"Lists"}:
        package.worksheet(name).rows_xml = b""
    return Package(package.to_bytes())


def format_2():
    """The fixture, without its play sheets' formulas."""
    package = Package.open(FIXTURES / "format-2.xlsx")
    for name in PLAY_SHEETS.keys() & package.sheet_names():
        package.worksheet(name).rows_xml = b""
    return package


def after_lites_script(package):
    for step in upgrade_tables(package.book()):
        if step.action == "add":
            package.add_sheet(step.sheet)
        elif step.action == "insert":
            columns = area(step.cells)
            package.insert_columns(step.sheet, columns.left, columns.right - columns.left + 1)
        elif step.action == "values":
            values = [value for row in json.loads(step.words) for value in row]
            cells = [address(*at) for at in area(step.cells).positions()]
            package.set_cells(step.sheet, dict(zip(cells, values, strict=True)))
    return package


def dropdowns(package, sheet):
    """Each cell's validation. No cell may have two."""
    found = [
        (address(*at), "".join(rule.itertext()).strip())
        for rule in package.worksheet(sheet).root.iter("{*}dataValidation")
        for cells in (rule.get("sqref") or rule.findtext("{*}sqref")).split()
        for at in area(cells).positions()
    ]
    assert max(Counter(cell for cell, _ in found).values()) == 1
    return dict(found)


def test_lites_script_and_then_a_full_upgrade_give_what_a_full_upgrade_gives():
    direct, by_lite = format_2(), after_lites_script(format_2())
    assert Campaign(by_lite.book()).rulebook.format_version == 2
    # Excel gives inserted columns the validation of the one before them.
    by_lite.worksheet("Presets").root.append(etree.fromstring(EXTENSION % "K2:N20 Z1"))
    by_lite.worksheet("House rules").root.append(etree.fromstring(EXTENSION % "G2:G20"))
    for package in (direct, by_lite):
        upgrade(package, template())
    assert by_lite.worksheet("House rules").root.find("{*}extLst") is None
    assert dropdowns(by_lite, "Presets").keys() - dropdowns(direct, "Presets").keys() == {"Z1"}
    for sheet in TABLES:
        assert dropdowns(by_lite, sheet).items() >= dropdowns(direct, sheet).items(), sheet
        assert by_lite.book().grid(sheet).rows == direct.book().grid(sheet).rows, sheet
    assert dropdowns(by_lite, "Presets")["K20"] == '"high is better,low is better"'
    assert "N2" not in dropdowns(by_lite, "Presets")


def test_a_moved_setting_gets_its_own_dropdown_and_leaves_the_others_theirs():
    package = format_2()
    package.set_cells(
        "Settings", {"A15": "Surge rounding", "B15": "up", "A28": "Rerolls repeat", "B28": "yes"}
    )
    upgrade(package, template())
    table, found = Campaign(package.book()).rulebook["Settings"], dropdowns(package, "Settings")
    for name, setting in catalog.settings().items():
        if setting.choices:
            assert found[address(*table.find(name).source("Value"))] == (
                f'"{",".join(setting.choices)},from preset"'
            ), name


def test_a_gms_own_column_of_adventures_is_not_taken_for_modules():
    package = format_2()
    package.set_cells("House rules", {"G1": "Module", "G2": "The Sunken Keep"})
    assert Campaign(package.book()).problems() == []
    assert 'Headed your column on House rules "My Module"' in " ".join(upgrade(package, template()).lines)
    rules = Campaign(package.book()).rulebook
    first = rules["House rules"].rows[0]
    assert (first["My Module"], first["Module"], checks.problems(rules)) == ("The Sunken Keep", None, [])
