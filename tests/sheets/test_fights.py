"""Whole fights in real LibreOffice, from a new campaign, typing no formula."""

import pytest

from hrxl.live.encounter_sheet import PARTY_PLACES
from hrxl.workbook.build.encounter import LINES, ROSTER
from tests.built import copy_output
from tests.libreoffice.office import Office
from tests.live.calc import Calc
from tests.sheets.typing_in import Block, dropdown

FIRST_FOE, NEWS = PARTY_PLACES + 1, f"Encounter!{LINES.letter('outcome')}2"


@pytest.fixture(scope="module")
def calc():
    with Office(screen="1366x768") as office:
        yield Calc(office)


def new_campaign(calc, game, folder, *party):
    copy_output(["new", "Camp.xlsx", "--for", "libreoffice", "--rules", game], folder)
    calc.open(folder / "Camp.xlsx")
    type_rows(calc.book, "Party", ("Name", "AC", "Max HP", "Attack", "Damage", "XP"), party)
    return calc.book, Block(calc.book, "Encounter", ROSTER), Block(calc.book, "Encounter", LINES)


def cell_under(book, sheet, heading, row):
    return f"{sheet}!{chr(ord('A') + book.values(f'{sheet}!A1:Z1')[0].index(heading))}{row}"


def type_rows(book, sheet, headings, rows):
    for number, row in enumerate(rows, 2):
        for heading, typed in zip(headings, row, strict=False):
            book.type(cell_under(book, sheet, heading, number), typed)


def play(lines, script):
    for number, (typed, outcome) in enumerate(script, 1):
        lines.type(number, **typed)
        assert lines.read(number, "outcome") == outcome


def test_a_5e_fight_from_an_encounter_table_through_death_saves_to_end_fight(calc, tmp_path):
    party = [("Borin", 17, 28, 5, "1d8+3", 900), ("Mira", 12, 9, 5, "1d10")]
    book, roster, lines = new_campaign(calc, "5e", tmp_path, *party)
    calc.command("New table", "Road", "d2")
    for row in (2, 3):
        book.type(f"Road!B{row}", "1d1+1 goblins and a wolf")
    roster.type(FIRST_FOE, foes="Road")
    assert book.value(NEWS) == "Road gave: 1d1+1 [2] goblins and a wolf"
    everyone = ["Borin", "Mira", "Goblin 1", "Goblin 2", "Wolf"]
    assert roster.column("name") == everyone == dropdown(book, f"Encounter!{LINES.cell('who', 1)}")
    assert roster.column("armor") == [17, 12, 15, 15, 13]  # as the rulebook has them
    for place, called_out in zip((1, 2, 9, 10, 11), (10, 5, 20, 15, 12), strict=True):
        roster.type(place, initiative=called_out)
    assert book.value("Encounter!B3").startswith("Turn order (hp):  ▶ Goblin 1")

    play(
        lines,
        [
            (
                {"who": "Goblin 1", "target": "Mira", "real_dice": "20 6 5"},
                "Critical hit on Mira for 13: dying",
            ),
            ({"who": "Goblin 2", "target": "Borin", "real_dice": "1"}, "Misses Borin (needs 13)"),
            ({"who": "Wolf", "target": "Borin", "real_dice": "13 4 4"}, "Hits Borin for 10: 18 hp left"),
            (
                {"who": "Borin", "target": "Goblin 1", "to_hit": 17, "damage": 12},
                "Hits Goblin 1 for 12: down",
            ),
            ({"who": "Mira", "real_dice": "1"}, "Mira is dying (0 saved, 2 failed)"),
            ({"who": "Goblin 1", "target": "Borin"}, "⚠ Goblin 1 is down, and cannot act; pick someone else"),
        ],
    )
    assert lines.read(1, "dice") == "attack d20 [20]; damage (1d6 [6]+2)+1d6 [5] = 13"
    assert book.value(NEWS) == "Dying: Mira (0 saved, 2 failed)"
    book.type("Encounter!L2", f'={ROSTER.cell("state", 2)}="Dying"')  # as the sheet's colours ask
    assert book.value("Encounter!L2") == 1

    lines.type(6, target=None, who="Mira", real_dice="20")
    assert lines.read(6, "outcome") == "Round 2. Mira wakes with 1 hp"
    lines.type(7, who="Mira", target="Goblin 2, Wolf", damage="8d6", real_dice="3 3 3 3 3 3 3 3")
    assert book.value(NEWS).startswith("The foes are beaten")

    calc.command("End fight", "\t")  # past the box for XP, which is ticked

    assert "75 XP each for Borin and Mira" in calc.said()
    carried = [
        [book.value(cell_under(book, "Party", each, row)) for each in ("HP now", "XP")] for row in (2, 3)
    ]
    assert carried == [[18, 975], [1, 75]]
    assert (roster.column("name"), roster.column("hp_now")) == (["Borin", "Mira"], [18, 1])
    assert lines.column("outcome") == roster.column("initiative") == [] and book.value("Encounter!B2") == 2
    kept = book.used("Past fights")
    assert not calc.is_hidden("Past fights") and kept[2][0] == "Fight 1"
    assert kept[4][1:4] + kept[4][8:9] == ["1", "Goblin 1", "Mira", "Critical hit on Mira for 13: dying"]

    book.type(cell_under(book, "Party", "Max HP", 3), 30)
    book.type("Settings!B9", "none")
    assert book.value("Settings!A9") == "Crit rules" and book.used("Past fights") == kept


def test_a_realms_fight_with_a_wolfs_and_an_archers_fumbles(calc, tmp_path):
    book, roster, lines = new_campaign(
        calc, "realms", tmp_path, ("Sable", 15, 20, 6, "sword 1d6 or bow 1d8 (ammo)")
    )
    headings = ("Name", "AC", "HP", "Attack", "Damage", "Traits")
    type_rows(
        book, "Monsters", headings, [("Wolf", 14, "2d8+4", 3, "1d6+1", "natural"), ("Orc", 13, 5, 4, "2d4")]
    )
    roster.type(FIRST_FOE, foes="Wolf, Orc", hp=13, initiative=20)
    roster.type(FIRST_FOE + 1, initiative=5)
    roster.type(1, initiative=12)

    play(
        lines,
        [
            (
                {"who": "Wolf", "target": "Sable", "real_dice": "1"},
                "Fumbles against Sable. Acts last next round.",
            ),
            (
                {"who": "Sable", "target": "Wolf", "traits": "ammo", "real_dice": "1 5"},
                "Fumbles against Wolf. The weapon breaks. "
                "Loses all actions left this round, and acts last next round.",
            ),
            ({"who": "Orc", "target": "Sable", "real_dice": "10"}, "Misses Sable (needs 11)"),
        ],
    )
    assert book.value("Encounter!B3") == "Next is round 2:  ▶ Orc (5)  ›  Wolf (13)  ›  Sable (20)"
    assert lines.read(2, "dice") == "attack d20 [1]; Ammo fumbles d20 [5]"

    dice = book.range(f"Encounter!{LINES.cell('dice', 2)}")
    fumble, miss = (book.sheet("Encounter").Rows.getByIndex(LINES.heading_row + at) for at in (1, 2))
    assert fumble.Height > 1.5 * miss.Height
    assert book.uno.CurrentController.VisibleRange.EndColumn >= dice.RangeAddress.EndColumn

    book.type("Ammo fumbles!B4", "Twang.")
    assert lines.read(2, "outcome").startswith("Fumbles against Wolf. Twang.")
    book.type(cell_under(book, "Monsters", "Attack", 3), 5)
    assert lines.read(3, "outcome").startswith("Hits Sable")
