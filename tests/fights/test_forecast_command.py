"""hrxl forecast, and the same in Python."""

import json

import pytest

import hrxl
from hrxl.cli import run
from hrxl.live.encounter_sheet import FIGHT_NUMBER, INITIATIVE_ROLL, LINE_HEADINGS, ROSTER_HEADINGS
from hrxl.tables.grid import Grid
from tests.excel.books import package_of
from tests.fights.test_forecast import FRAIL, duel


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    rows = [[FIGHT_NUMBER, 1, INITIATIVE_ROLL, 1], [*ROSTER_HEADINGS, *LINE_HEADINGS], *[[]] * 8, ["2 Rival"]]
    sheets = duel("blank", FRAIL, FRAIL).add_sheet("Encounter", *rows)
    path = tmp_path_factory.mktemp("forecast") / "duel.xlsx"
    package_of(Grid(name, rows) for name, rows in sheets.rows.items()).save(path)
    return str(path)


def as_json(capsys, *arguments):
    assert run(["forecast", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_and_pandas_give_the_same_figures(book, capsys):
    found = as_json(capsys, book, "--foes", "Rival")
    assert abs(found["party_wins"] - 2 / 3) <= 2 * found["party_wins_error"] < 0.05
    assert found["fights"] == 2_000 and found["assumes"] and found["leaves_out"]
    frame = hrxl.load(book).forecast("Rival")
    assert frame.iloc[0].to_dict() == {name: found[name] for name in frame.columns}
    assert {"rounds", "rounds_error", "character_drops", "character_dies_error"} <= set(frame.columns)
    assert as_json(capsys, book, "--foes", "Rival", "--seed", "other")["rounds"] != found["rounds"]


def test_with_no_foes_it_takes_those_on_encounter(book, capsys):
    found = as_json(capsys, book, "--fights", "1000")
    assert found["foes"] == "2 Rival" and abs(found["party_wins"] - 4 / 21) <= 2 * found["party_wins_error"]


def test_compare_has_a_row_and_a_bar_for_each_variant(book, capsys):
    variants = list(hrxl.load().table("Crit rules").to_frame()["Name"])
    assert sorted(hrxl.load(book).forecast(compare="CRIT", fights=10).index) == sorted(variants)
    assert sorted(as_json(capsys, book, "--compare", "Crit rules", "--fights", "10")["variants"]) == sorted(
        variants
    )
    assert run(["forecast", book, "--foes", "Rival", "--compare", "crits", "--fights", "50"]) == 0
    said = capsys.readouterr().out
    assert "none (in force)" in said and "It assumes" in said
    assert sum("█" in line for line in said.splitlines()) == 2 * len(variants)  # wins and drops; nobody dies
