"""Which rules and tables a handout has: those in force, unless a cell says otherwise."""

import pytest

from hrxl.errors import Refusal
from tests.handouts.own_game import own_game, with_rules
from tests.handouts.samples import Book, pdf_pages

PLACEMENTS = [
    ("Booklet only", True, False),
    ("Screen only", False, True),
    ("booklet & screen", True, True),
    ("Not printed", False, False),
]


def where(book, name):
    """Whether the booklet has it, and whether the screen does."""
    return tuple(name in book.rules(kind=kind) | book.charts(kind=kind) for kind in ("booklet", "screen"))


@pytest.mark.parametrize(("cell", "in_booklet", "on_screen"), PLACEMENTS)
@pytest.mark.parametrize("table", ["Revels", "Prices", "Point costs", "Shields"])
def test_a_cell_beside_its_headings_places_a_table(table, cell, in_booklet, on_screen):
    assert where(own_game().beside(table, cell), table) == (in_booklet, on_screen)


@pytest.mark.parametrize(("cell", "in_booklet", "on_screen"), PLACEMENTS)
@pytest.mark.parametrize(
    ("sheet", "row", "name"),
    [
        ("House rules", ("Downtime", "Lodging"), "Lodging"),
        ("My rules", "Forage", "Forage"),
        ("Game rules", "Falling", "Falling"),
        ("Modules", "Falling", "Falling"),
        ("Modules", "Classes", "Hit points"),
    ],
)
def test_a_cell_in_its_row_places_a_rule(sheet, row, name, cell, in_booklet, on_screen):
    book = own_game().set(sheet, row, "Printed in", cell.replace("&", "and").lower())
    assert where(book, name) == (in_booklet, on_screen)


def test_with_no_cell_the_screen_has_the_gms_tables_and_fighting_rules():
    book = own_game().beside("Prices", "Printed as usual")
    on_screen = set(book.rules(kind="screen") | book.charts(kind="screen"))
    assert {"Flanking", "Potions", "Nerve", "Forage", "Scars", "Revels", "Prices", "Point costs"} <= on_screen
    assert on_screen.isdisjoint({"Lodging", "Source", "Hit points", "Spell slots (Warlock)"})


def test_the_cell_is_no_column_even_against_the_headings():
    book = Book().add_sheet(
        "Omens", ["d2", "Result", "Screen only", "Shown to players"], [1, "crows"], [2, "hail"]
    )
    assert where(book, "Omens") == (False, True)
    assert book.charts(kind="screen")["Omens"].headings == ["d2", "Result", "Chance"]


def test_no_cell_shows_players_a_secret():
    book = Book().add_sheet("Omens", ["d2", "Result", None, "Booklet and screen"], [1, "crows"], [2, "hail"])
    assert where(book, "Omens") == (False, False)
    assert "Omens" in book.charts(kind="screen", gm=True)


def test_a_table_that_is_asked_for_is_printed_whatever_its_cell_says():
    assert "Revels" in own_game().beside("Revels", "Not printed").charts(kind="tables", tables=["Revels"])


def test_a_slip_in_the_column_names_its_cell():
    book = with_rules(Book(Preset="blank"), {"Rule": "Luck", "Result": "d6", "Printed in": "the wall"})
    with pytest.raises(Refusal, match="My rules!I2"):
        book.document()


def test_leave_out_takes_a_rule_of_the_gms_by_its_title():
    rules = own_game().rules(leave_out=["flanking", "Nerve", "Travel"])
    assert {"Flanking", "Nerve", "Forage", "Potions"} & set(rules) == {"Potions"}


def test_a_pdf_screen_leaves_off_what_it_has_no_room_for_and_says_so():
    book = Book(Preset="realms")
    for number in range(30):
        book.share(f"List{number}", ["d20", "Result"], *([face, f"a thing {face}"] for face in range(1, 21)))
    book.beside("List29", "Booklet and screen")
    pages, (note,) = pdf_pages(book.render(".pdf", kind="screen")), book.notes(".pdf", kind="screen")
    assert len(pages) == 2
    kept = {number for number in range(30) if f"List{number}" in " ".join(pages).split()}
    assert {0, 29} <= kept and 28 not in kept
    assert note.startswith(f"Left off the screen for want of room: List{len(kept) - 1}, ")


def test_a_broken_house_rule_does_not_stop_the_screen():
    book = Book(Preset="5e").set("House rules", ("Combat", "Flanking"), "In force", "maybe")
    (note,) = book.notes(kind="screen")
    assert note.startswith("⚠ House rules!D4") and note.endswith("Until then, House rules is left out.")


def test_a_broken_table_of_the_gms_stops_only_a_screen_that_must_have_it():
    book = Book().share("Omens", ["d4", "Result"], [1, "crows"], [4, "hail"])
    (note,) = book.notes(kind="screen")
    assert note.startswith("⚠ Omens!A") and note.endswith("Until then, Omens is left out.")
    with pytest.raises(Refusal, match="Omens!A"):
        book.beside("Omens", "Screen only").document("screen")


@pytest.mark.parametrize(
    ("preset", "table"),
    [
        ("5e", "Weapon mishaps"),
        ("bx", "Level 1 wanderers"),
        ("bx", "Races"),
        ("ethshar", "Modifiers"),
        ("mixed", "Weapon mishaps"),
    ],
)
@pytest.mark.parametrize("kind", ["booklet", "screen", "workbook"])
def test_a_deleted_table_that_no_printed_rule_uses_stops_nothing(preset, table, kind):
    book = Book(Preset=preset)
    del book.rows[table]
    assert "Attacks" in book.rules(kind=kind)


def test_a_deleted_table_that_a_printed_rule_uses_is_named():
    book = Book(Preset="realms")
    del book.rows["Melee fumbles"]
    with pytest.raises(Refusal, match="Melee fumbles"):
        book.document()


def test_another_games_table_is_printed_once_it_is_edited_and_in_sight():
    book = Book(Preset="realms")
    assert "Spell costs" not in book.charts()
    assert ("1", "90") in book.set("Spell costs", 1, "Cost", 90).charts()["Spell costs"].rows
    assert "Spell costs" not in book.hide("Spell costs").charts(gm=True)
