"""Dying follows the game."""

import pytest

from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import campaign, line, play

DROPPED = line("", "Mira", damage="12")  # she has 11


def saves(*faces):
    return [line("Mira", real_dice=str(face)) for face in faces]


@pytest.mark.parametrize(
    ("lines", "last", "state"),
    [
        ([], "Hits Mira for 12: dying", "Dying"),
        (saves(10, 9), "Mira is dying (1 saved, 1 failed)", "Dying"),
        (saves(10, 19, 12), "Mira is stable at 0 hp", "Stable"),
        (saves(9, 1), "Mira dies", "Dead"),
        (saves(1, 20), "Mira wakes with 1 hp", "Badly hurt"),
        ([line("Mira", to_hit="3")], "Mira is dying (0 saved, 1 failed)", "Dying"),
        ([line(damage="1")], "Hits Mira for 1: dying (0 saved, 1 failed)", "Dying"),
        (
            [*saves(2), line("Ogre", "Mira", damage="1", traits="crit")],
            "Critical hit on Mira for 1: dead",
            "Dead",
        ),
        ([line("Mira", traits="Death saves", real_dice="12")], "Mira is dying (1 saved, 0 failed)", "Dying"),
        ([line(damage="11")], "Hits Mira for 11: dead", "Dead"),
        ([*saves(10, 10, 10), line(damage="1")], "Hits Mira for 1: dying (0 saved, 1 failed)", "Dying"),
        ([*saves(1), line(damage="-3"), line(damage="3")], "Hits Mira for 3: dying", "Dying"),
        ([line("Borin", "Mira", traits="stable")], "Mira is stable at 0 hp", "Stable"),
        ([*saves(1, 1), line(damage="-9")], "Mira is already dead", "Dead"),
        ([line("Mira", "Ogre")], "⚠ Mira is dying, and cannot act; pick someone else", "Dying"),
    ],
)
def test_death_saves(lines, last, state):
    fight = play(campaign(), "Ogre", DROPPED, *lines)
    assert fight.outcomes[-1].endswith(last) and fight.roster["Mira"].state == state


@pytest.mark.parametrize(("damage", "state"), [("21", "Dying"), ("22", "Dead")])
def test_only_damage_past_zero_by_the_whole_maximum_kills_at_once(damage, state):
    mira = play(campaign(), "Ogre", line("", "Mira", damage=damage)).roster["Mira"]
    assert (mira.hp, mira.state) == (0, state)


def test_a_gms_edit_to_the_rule_of_death_saves_counts():
    sheets = campaign().set("Game rules", "Death saves", "When", "fails >= 2")
    assert play(sheets, "Ogre", DROPPED, *saves(5, 5)).roster["Mira"].state == "Dead"
    assert play(sheets, "Ogre", DROPPED, line(damage="1"), line(damage="1")).roster["Mira"].state == "Dead"

    sheets.set("Game rules", "Death saves", "Result", "Meets the ferryman")
    assert "⚠ Game rules!E5: a fight cannot tell" in play(sheets, "Ogre", DROPPED, *saves(1)).outcomes[-1]


def test_a_gms_own_death_saves_may_read_the_characters_row():
    sheets = campaign()
    for cells in (
        {"Rule": "Death saves", "Inputs": "saves=0, fails=0, CON", "When": "fails >= 2", "Result": "Dies"},
        {"When": "d20 <= CON", "Result": "Stable"},
        {"Result": "[[Death saves(saves, fails+1, CON)]]"},
    ):
        sheets.add_row("My rules", cells)
    assert play(sheets, "Ogre", DROPPED, *saves(13, 12)).roster["Mira"].state == "Stable"
    assert play(sheets, "Ogre", DROPPED, *saves(13, 13)).roster["Mira"].state == "Dead"


def test_rolls_against_constitution_get_harder_and_cost_hit_points():
    fight = play(campaign("cyclopedia"), "Ogre", DROPPED, *saves(13, 12, 10))
    assert [each.rpartition(" is ")[2] for each in fight.outcomes[1:]] == [
        "dying (-2 hp)", "dying (-3 hp)", "stable at -3 hp"
    ]  # fmt: skip
    fight = play(campaign("cyclopedia"), "Ogre", line("", "Mira", damage="20"), *saves(13))
    assert fight.outcomes[1] == "Mira dies"


@pytest.mark.parametrize(
    ("preset", "damage", "state"),
    [("realms", 11, "Out cold"), ("realms", 20, "Dying"), ("realms", 21, "Dead"), ("bx", 11, "Dead")],
)
def test_other_games_go_by_the_setting_dead_at(preset, damage, state):
    assert play(campaign(preset), "Ogre", line("", "Mira", damage=str(damage))).roster["Mira"].state == state


@pytest.mark.parametrize(("preset", "hp"), [("realms", -1), ("homegame", 3)])
def test_healing_starts_where_the_game_says(preset, hp):
    fight = play(campaign(preset), "Ogre", line("", "Mira", damage="15"), line(damage="-3"))
    assert fight.roster["Mira"].hp == hp


def test_the_condition_stable_takes_someone_off_the_list():
    assert play(campaign("realms"), "Ogre", DROPPED).news == "Dying: Mira (-1 hp)"
    fight = play(
        campaign("realms"), "Ogre", DROPPED, party=[RosterRow(), RosterRow(conditions="prone, Stable")]
    )
    assert (fight.news, fight.roster["Mira"].state) == ("Nobody is dying", "Stable")
