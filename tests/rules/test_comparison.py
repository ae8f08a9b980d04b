"""COMPARETABLE, on a monster's crit for a flat 5: book doubles it, and ethshar leaves it as it is."""

import pytest

from hrxl.campaign import Campaign
from hrxl.registry import FUNCTIONS
from hrxl.rules.sheet_inputs import declared_inputs
from tests.campaigns import Sheets

FLAT = [["Roll needed ", "11"], ["Traits ", "monster"], ["Damage dice ", "5"]]


def compared(in_force="book", rule="Critical hit", inputs=FLAT, one=None, other=None, variants=8, results=4):
    campaign = Campaign(Sheets().setting("Crit rules", in_force))
    table = campaign.call("COMPARETABLE", rule, inputs, one, other, variants, results)
    assert [len(row) for row in table] == [1 + variants + 3] * (2 + results)
    return table


def test_the_table_is_padded_and_the_chart_sets_the_variant_in_force_against_another():
    assert [[row[0], row[3], *row[-4:]] for row in compared("homegame")] == [
        ["Result", "homegame", "", "In force: homegame", "", ""],
        ["Mean", 10.5, "", "", "homegame", "book"],
        [5, 0, "", "5", 0, 0],
        [10, 0.95, "", "10", 0.95, 1],
        [20, 0.05, "", "20", 0.05, 0],
        [""] * 6,
    ]


@pytest.mark.parametrize(
    ("in_force", "one", "other", "charted"),
    [
        ("book", None, None, ["book", "ethshar"]),
        ("spelljammer", None, None, ["spelljammer", "ethshar"]),  # book has the same odds
        ("none", "Homegame", None, ["homegame", "none"]),
        ("none", None, "homegame", ["none", "homegame"]),
        ("none", None, "none", ["book", "none"]),
        ("none", "4d6 drop 1", "book", ["none", "book"]),  # left over from another rule
    ],
)
def test_which_two_are_charted(in_force, one, other, charted):
    assert compared(in_force, one=one, other=other)[1][-2:] == charted


def test_what_does_not_fit_is_told_or_added_up():
    names, means, first, rest = compared("homegame", variants=2, results=2)
    assert names[:3] == ["Result", "book", "ethshar"] and names[3].startswith("⚠ Only the first 2 variants")
    assert (first[:3], rest[:3]) == ([5, 0, 1], ["All the rest", 1, 0])
    assert (means[-2], rest[-2]) == ("homegame", 1)


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"rule": 0}, "⚠ Pick a rule"),
        ({"rule": "Critical hat"}, 'did you mean "Critical hit"'),
        ({"inputs": [["Damage dice", "1d"]]}, "1d"),
        ({"in_force": "brutal"}, "Settings!B"),
    ],
)
def test_a_refusal_is_the_message(changed, message):
    told = compared(**changed)[0][-3]
    assert told.startswith("⚠") and message in told


@pytest.mark.parametrize(
    "declared", [each for each in declared_inputs(FUNCTIONS) if each.compare], ids=lambda each: each.title
)
def test_every_rule_on_the_sheet_has_the_means_that_compare_gives(declared):
    inputs = declared.compare.inputs
    _, means, *_ = Campaign().call("COMPARE", declared.function, *(each.default for each in inputs))
    typed = [["Unused", "1d"], *([each.caption, each.default] for each in reversed(inputs))]
    assert Campaign().call("COMPARETABLE", declared.title, typed)[1][: len(means)] == means
