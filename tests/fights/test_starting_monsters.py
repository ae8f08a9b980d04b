"""The monsters that a game starts with, and what Choose rules does with them."""

import pytest

from hrxl.live.game_choice import choose_game
from hrxl.tables.rulebook import Rulebook
from hrxl.workbook.edit.steps import carry_out
from tests.sheets.games import contents, loaded, new_game


def choose(package, game):
    steps = choose_game(package.book(), game)
    carry_out(package, steps)
    return " ".join(step.words for step in steps if step.action == "say")


def monsters(package):
    return {where: cell for where, cell in contents(loaded(package)).items() if where[0] == "Monsters"}


@pytest.mark.slow
def test_choosing_a_game_gives_the_monsters_of_a_new_campaign_of_it():
    package = new_game("blank")
    for game in ("5e", "bx", "blank"):
        said = choose(package, game)
        assert monsters(package) == monsters(new_game(game)) and "retype" not in said
    goblin = Rulebook(new_game("bx").book()).table("Monsters").find("Goblin")
    assert [goblin.text(each) for each in ("AC", "HP", "Attack", "Morale")] == ["6", "1d8-1", "19", "7"]


@pytest.mark.slow
def test_rows_that_the_gm_has_touched_stay_and_are_told_of():
    package = new_game("5e")
    rows = {row.text("Name"): row.number + 1 for row in Rulebook(package.book()).table("Monsters").rows}
    package.set_cells(
        "Monsters", {f"G{rows['Goblin']}": "sneaky", f"O{rows['Wolf']}": "a note", "I1": "Lair"}
    )
    package.set_cells("Party", {"A2": "Pip", "K2": 15})

    said = choose(package, "bx")

    assert "Now low is better for AC, and Attack is a THAC0: retype those of Pip, Goblin, Wolf." in said
    assert "Monsters loses 30 unedited rows, and gains 30" in said
    table = Rulebook(package.book()).table("Monsters")
    assert [table.find(name).text("AC") for name in ("Goblin", "Wolf", "Orc")] == ["15", "13", "6"]
    assert (table.find("Wolf").number + 1, table.headings[-1], table.problems) == (rows["Wolf"], "Lair", [])
