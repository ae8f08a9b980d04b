"""End fight and Forecast, which must do the same in every host."""

import pytest

from hrxl.live.encounter_sheet import FIGHT_NUMBER, INITIATIVE_ROLL, LINE_HEADINGS, ROSTER_HEADINGS
from hrxl.tables.grid import Grid
from tests.excel.books import package_of
from tests.fights.playing import campaign
from tests.libreoffice.office import wait_for

ENCOUNTER = [
    [FIGHT_NUMBER, 3, INITIATIVE_ROLL, 2],
    [*ROSTER_HEADINGS, *LINE_HEADINGS],
    [*[None] * 5, None, "Goblin 1", "Mira", "15", "4"],
    [*[None] * 5, None, "Borin", "Goblin 1", None, "9"],
    *[[]] * 6,
    ["2 Goblin"],
    [None, None, None, None, "fled"],
]


@pytest.fixture
def book(open_sheets):
    sheets = campaign().add_sheet("Encounter", *ENCOUNTER).set("Party", "Mira", "XP", 100)
    return open_sheets(package_of(Grid(name, rows) for name, rows in sheets.rows.items()))


def end_fight(book, host):
    book.command("End fight", "\t" if host == "libreoffice" else "yes")  # there it is a box that is ticked


def test_end_fight_keeps_the_fight_and_carries_hit_points_and_xp(book, host):
    book.type("Party!R2", "=300+1")

    end_fight(book, host)

    said = book.said()
    assert "50 XP each" in said and "Party!R2 is a formula, and is left" in said
    assert (book.formula("Party!R2"), book.value("Party!Q3"), book.value("Party!R3")) == ("=300+1", 7, 150)
    assert book.value("Past fights!A3:F4") == [
        ["Fight 3", *[None] * 5],
        [None, "1", "Goblin 1", "Mira", "15", "4"],
    ]
    assert book.value("Past fights!I4") == "Hits Mira for 4: 7 hp left"
    assert (book.value("Encounter!B1"), book.value("Encounter!D1")) == (4, 1)
    assert not any(cell for row in book.value("Encounter!A3:L12") for cell in row)


def test_a_fight_follows_its_cells_and_the_tables_that_it_reads(book, host):
    formula = "=FIGHT(Encounter!B3:E10,Encounter!A11:E30,Encounter!F3:L32,3,2)"
    book.type("Pad!A1", formula.replace("!", ".") if host == "libreoffice" else formula)  # as Calc is typed
    assert book.value("Pad!H2") == "Hits Mira for 4: 7 hp left"
    book.set("Party!L3", 20)
    assert wait_for(lambda: book.value("Pad!H2") == "Hits Mira for 4: 16 hp left")
    book.set("Monsters!C2", 30)
    assert wait_for(lambda: book.value("Pad!H3") == "Hits Goblin 1 for 9: 21 hp left")


def test_forecast_types_its_figures_and_what_it_assumes(book):
    book.command("Forecast", "Encounter", "no", "40")

    assert "Party wins: " in book.said()
    assert wait_for(lambda: book.value("Fight forecast!A2")).startswith(
        "The party against 2 Goblin: 40 fights"
    )
    worded, charted = book.value("Fight forecast!B4"), book.value("Fight forecast!F4")
    assert abs(float(worded.partition("% ± ")[0]) - charted) <= 0.5 < 50 < charted
    assert book.value("Fight forecast!A25") == "It assumes" and book.is_hidden("Fight forecast", "row 5")
