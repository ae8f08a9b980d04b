"""What a workbook has to roll, and whose row fills a rule's inputs."""

import pytest

from tests.campaigns import Sheets

GEMS = [("d2", "Result"), (1, "Opal"), (2, "Jade")]


@pytest.fixture
def sheets():
    sheets = Sheets(Preset="homegame")
    for rule, inputs, result in [
        ("Leap", "DEX=10, dc=12", "d20 + DEX >= dc"),
        ("Bulk", "HP", "HP/4"),
        ("Omen", 'sky="clear"', 'IF(sky="clear",1,2)'),
        ("Luck", None, "d6"),
    ]:
        sheets.add_row("My rules", {"Rule": rule, "Inputs": inputs, "Result": result})
    for name in ("Pip Quickfoot", "Sister Ember", "Sister Ash"):
        sheets.add_row("Party", {"Name": name, "DEX": 14})
    return sheets.add_row("Monsters", {"Name": "Goblin", "HP": 7})


def test_only_a_gms_own_roll_tables_are_listed(sheets):
    for name in ("Wine", "Blank table", "gems", "Log", "Old Play"):
        sheets.add_sheet(name, *GEMS)
    sheets.add_sheet("Prices", ("Item", "Cost"), ("Rope", 2))
    assert sheets('ROLLNAMES("tables")') == "gems ¦ Wine"


def test_a_slip_in_the_modules_hides_no_table(sheets):
    assert "Wild surges" in sheets.setting("Modules", "Fumbels, Nothing")('ROLLNAMES("tables")')


def test_a_broken_rule_is_listed_so_that_picking_it_shows_its_problem(sheets):
    sheets.set("My rules", "Bulk", "Result", "2d6+mdo")
    assert sheets('ROLLNAMES("rules")') == "Leap ¦ Bulk ¦ Omen ¦ Luck"


@pytest.mark.parametrize(
    ("name", "kind"),
    [("leap", "rule: DEX=10, dc=12"), ("Luck", "rule"), ("Wild surges+2", "table"), ("d20 adv", "dice")],
)
def test_what_a_name_is(sheets, name, kind):
    assert sheets(f'WHATIS("{name}")') == kind


@pytest.mark.parametrize("name", ["CRIT", "Lepa", "Nothing at all"])
def test_a_name_that_cannot_be_rolled_is_refused(sheets, name):
    assert sheets(f'WHATIS("{name}")').startswith("⚠")


@pytest.mark.parametrize(
    ("arguments", "inputs"),
    [
        ('"Leap","pip quickfoot"', "Pip Quickfoot"),
        ('"Leap","Pip",15', "Pip Quickfoot, 15"),
        ('"Leap","Pip",0', "Pip Quickfoot, 0"),
        ('"Bulk","Goblin 12"', "Goblin"),
        ('"Leap","GM","dc=15"', "dc=15"),
        ('"Bulk","Hobgoblin",11', "11"),
        # Their rows have nothing for these rules, which would take the name for an input.
        ('"Omen","Pip"', ""),
        ('"Luck","Goblin"', ""),
    ],
)
def test_who_comes_first_only_if_their_row_fills_an_input(sheets, arguments, inputs):
    assert sheets(f"INPUTSFOR({arguments})") == inputs


@pytest.mark.parametrize(("who", "meant"), [("Pip Quikfoot", "Pip Quickfoot"), ("Sister", "Sister A")])
def test_a_mistyped_name_does_not_quietly_take_the_defaults(sheets, who, meant):
    assert f'did you mean "{meant}' in sheets(f'INPUTSFOR("Leap","{who}")')
