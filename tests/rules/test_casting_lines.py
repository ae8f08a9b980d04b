"""CASTINGS. A 3rd-level wizard with INT 13 has 600 points: 4 cantrips at 25, 3 at 100 and 1 at 200."""

import pytest

from hrxl.campaign import Campaign
from hrxl.rules.magic.casting_lines import COLUMNS
from hrxl.tables.cells import CellError
from tests.campaigns import Sheets


def party(**settings):
    sheets = Sheets(**settings).add_row("Party", {"Name": "Borin", "Class": "fighter", "Level": 3})
    return sheets.add_row("Party", {"Name": "Mira", "Class": "wizard", "Level": 3, "INT": 13})


def cast(caster, level, metamagic="", day=""):
    return [day, caster, "", level, metamagic]


def judged(sheets, *lines):
    """The answer's columns by name."""
    rows = Campaign(sheets).call("CASTINGS", list(lines))
    assert len(rows) == len(lines)
    return dict(zip(COLUMNS, map(list, zip(*rows, strict=True)), strict=True))


def test_a_refused_casting_costs_nothing_and_a_new_day_refills_the_pool():
    lines = [cast("Mira", 2), cast("Mira", 2), cast("Mira", 2), cast("Mira", 0), cast("Mira", 1, day=2)]
    answer = judged(party(), *lines, [None] * 5)
    assert answer["cost"] == [200, 200, "", 25, 100, ""]
    assert answer["left"] == [400, 200, "", 175, 500, ""]
    assert answer["verdict"][2].startswith("⚠ The cap is 2") and answer["verdict"][5] == ""
    assert answer["day"] == [1, 1, 1, 1, 2, 2]
    assert answer["summary"][0] == "Left today:  Mira 500 of 600"


def test_a_casting_refused_for_its_cost_does_not_count_towards_the_cap():
    lines = [cast("Mira", 2), cast("Mira", 1), cast("Mira", 1), cast("Mira", 2, "enlarge 10%")]
    answer = judged(party(), *lines, cast("Mira", 2))
    assert answer["verdict"][3].startswith("⚠ It costs 220 and only 200")
    assert answer["left"][4] == 0


def test_stretched_metamagic_gives_its_chance_of_a_surge():
    answer = judged(party(), cast("Mira", 2, "enlarge 42%"), cast("Mira", 1, "enlarge 30%"))
    assert (answer["cost"], answer["surge"]) == ([284, 130], [0.4, ""])  # 14% a level is 4 past the safe 10%
    assert answer["verdict"] == ["Yes, with a 40% chance of a wild surge", "Yes"]


def test_each_casting_class_has_a_pool_of_its_own():
    sheets = Sheets(Preset="5e").add_row(
        "Party", {"Name": "Mira", "Class": "fighter 1 / cleric 3 / wizard 1"}
    )
    lines = [cast("Mira (cleric)", 2), cast("mira (Wizard)", 1), cast("Mira (wizard)", 2), cast("Mira", 1)]
    answer = judged(sheets, *lines)
    assert answer["caster"] == ["Mira (cleric)", "Mira (wizard)", "", ""]
    assert answer["pool"][:2] == [4 * 2 + 2 * 3, 2 * 2]
    assert answer["left"] == [11, 2, "", ""] and answer["left_today"][:2] == [11, 2]
    assert answer["verdict"][3] == '⚠ Each class has its own pool; say which, as in "Mira (cleric)"'


def test_a_surge_goes_by_the_level_in_the_class_that_casts():
    sheets = Sheets().add_row("Party", {"Name": "Mira", "Class": "cleric 6 / wizard 4"})
    lines = [cast(f"Mira ({name})", 1, "enlarge 48%") for name in ("cleric", "wizard")]
    assert judged(sheets, *lines)["surge"] == ["", 0.2]


def test_a_short_rest_refills_only_the_slots_that_it_should():
    sheets = party(Preset="5e").setting("Castings spend", "slots")
    sheets.add_row("Party", {"Name": "Vex", "Class": "warlock 1"})
    lines = [cast(name, level) for name in ("Vex", "Mira") for level in (1, "rest")]
    answer = judged(sheets, *lines)
    assert answer["left"] == [0, 1, 5, 5]
    assert answer["verdict"][2] == "Yes. Slots left, 1st: 3, 2nd: 2"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (cast("", 1), "Pick the caster"),
        (cast("Mira", ""), "Pick the spell's level"),
        (cast("Myra", 1), '⚠ "Myra" is not in the party; did you mean "Mira"?'),
        (cast("Borin", 1), "⚠ This character has no spells"),
        (cast("Mira", "high"), '⚠ The spell level cannot be "high"'),
        (cast("Mira", 1, "enlarge"), "⚠ Enlarge is priced by how much"),
        (cast("Mira", 1, day="Monday"), '⚠ The day cannot be "Monday"'),
        (cast(CellError("#REF!"), 1), "⚠ An argument is the error #REF!"),
    ],
)
def test_a_bad_line_says_what_to_change_and_spoils_no_other(line, verdict):
    answer = judged(party(), line, cast("Mira", 1))
    assert answer["verdict"][0].startswith(verdict)
    assert answer["left"] == ["", 500]


def test_a_broken_table_is_the_problem():
    answer = judged(party().set("Spell costs", 1, "Cost", "lots"), cast("", ""))
    assert answer["problem"][0].startswith("⚠ Spell costs!B3") and answer["summary"] == [""]


def test_one_members_slip_leaves_the_others_pools():
    sheets = party().add_row("Party", {"Name": "Vex", "Class": "wizzard", "Level": 1})
    answer = judged(sheets, cast("Mira", 1))
    assert answer["summary"] == ["Left today:  Mira 500 of 600"]
    assert answer["problem"][0].startswith("⚠ Party!C4")


def test_a_large_party_is_listed_in_full():
    sheets = Sheets()
    for number in range(20):
        sheets.add_row("Party", {"Name": f"Apprentice {number}", "Class": "wizard", "Level": 1})
    (summary,) = judged(sheets, cast("", ""))["summary"]
    assert summary.count("Apprentice") == 20
