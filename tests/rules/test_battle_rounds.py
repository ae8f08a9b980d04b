"""BATTLEROUNDS, WARGAME and UNITNAMES. Real dice fix the rolls, so each result follows from the rules."""

from types import SimpleNamespace

import pytest

from hrxl.campaign import Campaign
from hrxl.rules.mass_combat.battle_rounds import Round, Summary
from tests.campaigns import Sheets

EVEN = [["", "", "", ""], ["", "", "", ""]]
HOLD = "9 11"  # neither side wins an engagement, or loses a point


def units(attackers, defenders):
    width = max(len(attackers), len(defenders))
    return [["", "", "", "", *names, *[""] * (width - len(names))] for names in (attackers, defenders)]


def fight(kind, sides, dice, changes=None, fought=0, label="a", ruling=None, sheets=None):
    """`changes` are by the round's number."""
    typed = [[(changes or {}).get(number)] for number in range(1, len(dice) + 1)]
    arguments = kind, sides, [[each] for each in dice], typed, fought, label, ruling
    summary, attacker, defender, *rounds = Campaign(sheets).call("BATTLEROUNDS", *arguments)
    assert len(rounds) == len(dice)
    columns = dict(zip(Round._fields, map(list, zip(*rounds, strict=True)), strict=True))
    return SimpleNamespace(**Summary(*summary)._asdict(), **columns, sides=[attacker[:3], defender[:3]])


def test_a_simple_battle_is_one_round_with_the_bonuses_added():
    sides = [[1600, "no", "", ""], [800, "yes", "", "yes"]]
    battle = fight("Simple", sides, ["12 3", "1 20"])  # 12+3 against 3+6
    assert battle.after == ["attacker clear", ""]
    assert battle.story[0] == "Attacker d20 [12]+3 = 15; defender d20 [3]+6 = 9"
    assert battle.sides == [["yes", 240, 1360], ["no", 400, 400]]


def test_a_simple_battle_waits_for_its_one_round_to_be_mended():
    assert fight("Simple", EVEN, ["12", ""], fought=2).verdict == ""


def test_a_basic_battle_takes_points_until_a_side_has_none():
    battle = fight("Basic", EVEN, ["15 6", "14 6", "15 7", "6 15", "20 1", HOLD, "16 2", "1 20"])
    assert battle.after == ["3 | 2", "3 | 2", "3 | 2", "2 | 2", "2 | 1", "2 | 1", "2 | 0", ""]
    assert battle.ends[5:7] == ["Day 1, hour 12", "Day 2, hour 2"]
    assert battle.story[1] == "Attacker 14, defender 6: both hold."
    assert (battle.decided[6], battle.headline) == ("attacker nominal", "A nominal victory for the attacker")


def test_a_change_can_end_a_battle_and_the_gms_verdict_overrules_it():
    sides = [[100, "", "", ""], [100, "", "", ""]]
    assert fight("Basic", sides, ["", ""], {1: "0 | 3"}, fought=2).decided == ["defender clear", ""]
    called = fight("Basic", sides, ["", ""], {1: "0 | 3"}, fought=2, ruling="tie")
    assert (called.headline, called.sides) == ("A tie", [["no", 10, 90]] * 2)


def test_each_round_keeps_its_own_dice():
    def stories(dice, label):
        return fight("Basic", EVEN, dice, {1: "99 | 99"}, fought=8, label=label).story

    rolled = stories([""] * 9, "a")
    assert len(set(rolled[:8])) > 1 and rolled[8] == ""
    assert stories(["", HOLD, *[""] * 7], "a")[2:] == rolled[2:] != stories([""] * 9, "b")[2:]


@pytest.mark.parametrize(
    ("dice", "change", "reason"),
    [
        ("2o 3", None, "⚠ Real dice are numbers"),
        ("15", None, "⚠ Roll a d20 (defender) too"),
        ("15 6 3", None, "⚠ This needs 2 of the dice"),
        ("15 6", "4", "⚠ Write points like 4 | 3"),
        ("15 6", "4 | x", "⚠ A side's points cannot be"),
    ],
)
def test_a_refused_round_changes_nothing(dice, change, reason):
    battle = fight("Basic", EVEN, [dice, "6 15"], {1: change})
    assert battle.story[0].startswith(reason) and battle.problem.startswith("⚠ Round 1 is left out")
    assert battle.after == ["", "2 | 3"]


def test_dice_after_a_gap_ask_for_the_round_before():
    assert fight("Basic", EVEN, [HOLD, "", HOLD]).story[2] == "⚠ Round 2 is not fought yet; fight it first"


def test_a_strategic_line_is_built_front_first_and_can_be_rearranged():
    sides = units(["Knights, mounted", "Soldiers"], ["Rabble", "Wall", "Polemen"])
    battle = fight("Strategic", sides, ["12 3", "10 10"], {2: "KmSu|Pu"})
    assert battle.opening.endswith(" SuKm|RuDPu")
    assert battle.after == ["SuKm|DPu", "KmSu|"]
    assert battle.story[0] == "Km against Ru [12] to [3]; the defender's Rabble fall"


@pytest.mark.parametrize(("soldiers", "verdict"), [(2, "attacker clear"), (3, "attacker nominal")])
def test_a_strategic_victory_is_clear_if_half_the_winners_units_stand(soldiers, verdict):
    dice = [*["6 15"] * (soldiers - 1), "10 10"]  # all but one fall to the rabble
    assert fight("Strategic", units(["Soldiers"] * soldiers, ["Rabble"]), dice).verdict == verdict


@pytest.mark.parametrize("changes", [{}, {4: "SuKu|Ru"}])
def test_units_tire_through_real_dice_and_changes_and_are_fresh_the_next_day(changes):
    battle = fight("Strategic", units(["Knights"], ["Rabble"]), [*[HOLD] * 6, *[""] * 6, HOLD], changes, 12)
    assert battle.story[6:12] == ["No engagement: resting, or out of reach."] * 6
    assert (battle.ends[12], battle.story[12]) == ("Day 2, hour 2", "Ku against Ru [9] to [11]")


def test_a_strategic_battle_needs_units_on_both_sides():
    battle = fight("Strategic", units(["Knights"], []), ["", "12 3"], {2: "Ku|Ru"}, fought=1)
    assert battle.story[0].startswith("⚠ Each side needs a unit")
    assert battle.after == ["", "Ku|"]


@pytest.mark.parametrize(
    ("changed", "problem"),
    [
        ({"kind": "Naval"}, "⚠ There is no kind of battle"),
        ({"sides": [["lots"], [1]]}, "⚠ The attacker's troops cannot be"),
        ({"sides": [[1, "no"], [1, "maybe"]]}, "⚠ The defender's heroes cannot be"),
        ({"sides": [[1, "no"]]}, "⚠ The sides are two rows"),
        ({"kind": "Strategic", "sides": units(["Nights"], [])}, '⚠ There is no unit "Nights"; did you mean'),
        ({"fought": "two"}, "⚠ Rounds fought cannot be"),
        ({"ruling": "rout"}, "⚠ There is no verdict"),
        ({"sheets": Sheets().setting("Basic battle: points", "many")}, "⚠ Settings!B"),
    ],
)
def test_a_bad_set_up_is_the_problem(changed, problem):
    assert fight(**{"kind": "Basic", "sides": EVEN, "dice": ["", ""]} | changed).problem.startswith(problem)


def test_broken_casualties_leave_the_rounds_and_the_verdict():
    sheets = Sheets().set("Casualties", "clear", "Loser %", "most")
    battle = fight("Simple", [[9], [9]], ["20 1"], sheets=sheets)
    assert battle.after == [battle.verdict] == ["attacker clear"]
    assert battle.problem.startswith("⚠ Casualties!C4")


FIELD = [["a:Km", "", "", "D", "d:Su"], ["a:Au", "", "", "D", "d:Au"]]


@pytest.mark.parametrize("rounds", [1, 3, 40])
def test_a_wargame_has_the_map_that_battlemap_gives(rounds):
    *shown, _ = Campaign().call("WARGAME", FIELD, rounds, None, "siege")
    assert shown == Campaign().call("BATTLEMAP", FIELD, rounds, "siege") != FIELD


@pytest.mark.parametrize(
    ("grid", "rounds", "dice", "words"),
    [
        (FIELD, 0, "", "No round is fought yet."),
        (FIELD, "two", "", "⚠ WARGAME's rounds cannot be"),
        (FIELD, 1, "2o", "⚠ Real dice are numbers"),
        ([["a:Ku", "tree"]], 1, "", '⚠ The map has "tree" in row 1, column 2'),
        ([["a:Ku", ""]], 1, "", "⚠ Each side needs a unit"),
    ],
)
def test_an_unfought_wargame_keeps_its_map_and_says_why(grid, rounds, dice, words):
    *shown, told = Campaign().call("WARGAME", grid, rounds, dice, "a")
    assert shown == grid and told[0].startswith(words)


def test_a_long_report_is_whole():
    *_, told = Campaign().call("WARGAME", [["a:Su", "d:Su"]] * 12, 1, " ".join([HOLD] * 12))
    assert told[0] == "Round 1: " + "; ".join(["Su against Su [9] to [11]"] * 12)


def test_unit_names_tells_of_a_broken_table():
    sheets = Sheets()
    del sheets.rows["Troops"]
    (*_, legend), blank = Campaign(sheets).call("UNITNAMES", 2)
    assert legend.startswith("⚠") and "Troops" in legend and blank == ["", "", ""]
