"""An upgrade adds My rules and Monsters, and keeps a GM's own sheets of those names or headings."""

import pytest

from hrxl.campaign import Campaign
from hrxl.hosts.lite.runtime.upgrade_tables import upgrade_tables
from hrxl.live.steps import Step
from hrxl.tables.catalog import bundled
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import address
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.upgrade import upgrade
from tests.workbook.books import loaded
from tests.workbook.campaigns import FIXTURES, new_campaign
from tests.workbook.soundness import assert_sound
from tests.workbook.test_upgrade_routes import after_lites_script, format_2, template

NEW = ("My rules", "Monsters")
RULE_HEADINGS, MONSTER_HEADINGS = (bundled()[name].grid().rows[0] for name in NEW)
ROLL_TABLE = [("d100", "Result"), *((face, f"Thing {face}") for face in range(1, 101))]
NAMESAKES = {
    "a roll table": (ROLL_TABLE, ["ROLLTABLE", "x"]),
    "a roll table with most headings": (
        [("Roll", *MONSTER_HEADINGS[:-1]), ("1-3", "Orc", 6), ("4-6", "Elf", 5)],
        ["ROLLTABLE", "x"],
    ),
    "a look-up table with most headings": ([("Beast", *MONSTER_HEADINGS[1:]), ("Orc", 6)], ["RULE", "Orc"]),
    "a look-up table": ([("Name", "AC", "HP"), ("Orc", 6, "1d8")], ["RULE", "Orc", "HP"]),
    "notes": (
        [("Rule", "Result"), ("No dice off the table", "Roll again")],
        ["RULE", "No dice off the table"],
    ),
}


def with_sheets(package, **sheets):
    for name, rows in sheets.items():
        name = name.replace("_", " ")
        if name not in package.sheet_names():
            package.add_sheet(name)
        cells = {address(row, at): cell for row, cells in enumerate(rows) for at, cell in enumerate(cells)}
        package.set_cells(name, cells)
    return package


def format_1():
    return Package.open(FIXTURES / "format-1.xlsx")


def check_cell(package, sheet):
    return next(each.text for each in package.formulas([sheet]) if each.place == "cell")


@pytest.mark.parametrize(
    ("old", "shape"), [*((format_1, shape) for shape in NAMESAKES), (format_2, "a roll table")]
)
def test_a_namesake_keeps_its_name_and_its_answers(old, shape):
    rows, (function, *arguments) = NAMESAKES[shape]
    package = with_sheets(old(), My_rules=rows, Monsters=rows)

    def answers():
        return [Campaign(package.book()).call(function, name, *arguments) for name in NEW]

    before = answers()
    lines = upgrade(package, template()).lines
    assert answers() == before
    assert 'Your "Monsters" stays as it is, so the new Monsters is called "Monsters 2".' in lines
    with_sheets(
        package,
        My_rules_2=[RULE_HEADINGS, ("Toughness", "ac", None, None, "ac*2")],
        Monsters_2=[MONSTER_HEADINGS, ("Kobold", 13)],
    )
    campaign = Campaign(package.book())
    assert (campaign.call("ROLLRULE", "Toughness", "Kobold"), campaign.problems()) == (26, [])
    for name in NEW:
        assert check_cell(package, f"{name} 2") == f'CHECKTABLE("{name} 2")'
        assert campaign.call("CHECKTABLE", f"{name} 2") == "OK: 1 row"


def test_start_leads_to_ours_under_whatever_name_it_has():
    package = with_sheets(format_1(), Monster=ROLL_TABLE, Monsters_2=ROLL_TABLE, Rulings=[RULE_HEADINGS])
    lines = upgrade(package, Package(new_campaign())).lines
    assert 'Kept your own "Rulings", which the rules already read.' in lines
    assert "My rules" not in package.sheet_names()
    assert_sound(data := package.to_bytes())
    cells = [cell for row in loaded(data)["Start"].iter_rows() for cell in row if cell.value in NEW]
    assert {cell.hyperlink.location for cell in cells} == {"'Monsters 3'!A1", "'Rulings'!A1"}


def test_lites_script_adds_both_and_a_full_upgrade_then_keeps_them():
    package = with_sheets(format_2(), Monsters=ROLL_TABLE)
    steps = upgrade_tables(package.book())
    assert Step("formula", "Monsters 2", "J1", '=CHECKTABLE("Monsters 2")') in steps
    as_text = [(step.sheet, step.cells[0]) for step in steps if step.action == "as text"]
    as_text = [each for each in as_text if each[0] != "Game rules"]
    assert as_text == [*(("My rules", each) for each in "ABCDEFG"), ("Monsters 2", "C"), ("Monsters 2", "F")]
    upgrade(after_lites_script(package), template())
    assert sorted(name for name in package.sheet_names() if name.startswith(NEW)) == [
        *("Monsters", "Monsters 2", "My rules")
    ]


def test_a_renamed_table_is_followed_in_every_form_or_listed():
    rules = [
        RULE_HEADINGS,
        ("Shop", "luck", "stall = [[Markets+luck]]", None, "[[stall]] or [[2 x different Markets]]"),
        ("Count", "markets", None, None, "[[markets]] of them"),
        ("Peek", None, None, None, 'RULE("Markets",1)'),
    ]
    package = with_sheets(format_1(), Markets=ROLL_TABLE, My_rules=rules, Ideas=[("Markets-1",)])
    formulas = ['ROLLTABLE("Markets+2",1)', 'ODDS("Markets[Result]-1")', 'ROLL("[[Markets]]+1","x")']
    package.set_cells("Ideas", {f"B{row}": Uncomputed(text) for row, text in enumerate(formulas, 1)})
    lines = upgrade(package, template()).lines
    found = [each.text for each in package.formulas(["Ideas"]) if each.place == "cell"]
    assert found == [text.replace("Markets", "My Markets") for text in formulas]
    rows = package.book().grid("My rules").rows
    assert rows[1][2:5] == ["stall = [[My Markets+luck]]", None, "[[stall]] or [[2 x different My Markets]]"]
    assert rows[2][4] == "[[markets]] of them"
    listed = next(line for line in lines if line.startswith("Check "))
    assert "My rules!E4" in listed and "Ideas!A1" in listed
