"""The manual's first evening, and the new games' own sheets, in real LibreOffice."""

from pathlib import Path

import pytest

from hrxl.live.encounter_sheet import PARTY_PLACES
from hrxl.workbook.build.castings import CASTINGS
from hrxl.workbook.build.encounter import ROSTER
from tests.built import copy_output
from tests.sheets.typing_in import Block, dropdown

MANUAL = (Path(__file__).parents[2] / "docs/first-evening.md").read_text("utf-8")


def printed_table(first_heading):
    lines = MANUAL[MANUAL.index(f"| {first_heading} |") :].partition("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if "---" not in line]


def type_table(book, sheet, first_heading):
    headings, *rows = printed_table(first_heading)
    columns = book.values(f"{sheet}!A1:O1")[0]
    for number, row in enumerate(rows, 2):
        for heading, typed in zip(headings, row, strict=True):
            if typed:
                book.type(f"{sheet}!{'ABCDEFGHIJKLMNO'[columns.index(heading)]}{number}", typed)


def roll(book, title, **cells):
    """Types into a strip's columns, and gives its result."""
    row = 1 + [cell for (cell,) in book.values("Play!A1:A70")].index(f" {title}")
    for column, typed in cells.items():
        book.set(f"Play!{column}{row}", typed)
    return book.value(f"Play!I{row - 1}")


def opened(office, game, folder):
    copy_output(["new", "campaign.xlsx", "--for", "libreoffice", "--rules", game], folder)
    book = office.open(folder / "campaign.xlsx")
    type_table(book, "Party", "Name")
    return book


@pytest.fixture(scope="module")
def book(office, tmp_path_factory):
    with opened(office, "5e", tmp_path_factory.mktemp("5e")) as book:
        yield book


def test_every_function_works_and_party_offers_the_twelve_classes(book):
    assert book.value("Functions!A2").startswith(" All ")
    classes = dropdown(book, "Party!C2")
    assert len(classes) == 12 and "Warlock" in classes


def test_the_games_strips(book):
    assert roll(book, "Check") == "Type the bonus."
    assert [roll(book, "Check", B="5", C="15", G=die) for die in ("10", "9")] == ["Succeeds", "Fails"]
    assert roll(book, "Check", D="adv", G="3 10") == "Succeeds"
    assert roll(book, "Death saves", B="2", G="10") == "Stable"
    assert roll(book, "Short rest", B="d8", C="2", D="1", G="3 8") == 13


def test_switching_on_a_house_rule(book):
    listed = "House rules!P1"
    assert not book.value(listed).startswith("2,")
    book.type("House rules!D2", "yes")
    assert roll(book, "Critical hit", B="1d8+3", G="5") == 16
    assert book.value(listed).startswith("2,") and book.value("Settings!E9") == "Now: max plus a roll"


def test_a_table_and_a_rule_of_ones_own(book):
    book.add_sheet("Tavern", printed_table("d6"))
    type_table(book, "My rules", "Rule")
    assert roll(book, "Any table", B="Tavern", G="2") == "A quiet night"
    assert roll(book, "Your rule", B="Carouse", D="Pip", G="12") == "Wakes clear-headed"
    assert roll(book, "Your rule", G="13 1") == "Wakes up to this: A quiet night"


def test_castings_by_points_and_then_by_slots(book):
    book.type("Party!A4", "Vex")
    book.type("Party!C4", "Warlock 1")
    castings = Block(book, "Castings", CASTINGS)
    lines = [("Mira", 2), ("Mira", 2), ("Mira", 2), ("Vex", 1), ("Vex", 1), ("Vex", "rest"), ("Vex", 1)]
    for line, (caster, level) in enumerate(lines, 1):
        castings.type(line, caster=caster, level=str(level))
    assert [castings.read(line, "left") for line in range(1, 8)] == [11, 8, 5, 0, "", 1, 0]
    assert book.value("Castings!B2").endswith("Mira 5 of 14   ·   Vex 0 of 1")

    row = 1 + [cell for (cell,) in book.values("Settings!A1:A130")].index("Castings spend")
    book.type(f"Settings!B{row}", "slots")

    assert castings.read(2, "cost", "verdict") == (1, "Yes. Slots left, 1st: 4, 2nd: 0")
    assert castings.read(3, "verdict").startswith("⚠ No slot of level 2 is left")


def test_in_bx_each_side_shares_its_initiative(office, tmp_path):
    with opened(office, "bx", tmp_path) as book:
        roster, sides = Block(book, "Encounter", ROSTER), set()
        foes = range(PARTY_PLACES + 1, PARTY_PLACES + 4)
        roster.type(foes[0], foes="3 Orc")
        for number in range(1, 21):
            book.set("Encounter!G2", number)
            (party,), (orcs,) = ({roster.read(line, "rolled") for line in side} for side in ((1, 2), foes))
            sides.add(party == orcs)
        assert False in sides  # twenty ties running come once in 6 to the 20th
