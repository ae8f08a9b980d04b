"""A GM's rule from the command line and from Python."""

import json

import pytest

from hrxl import Refusal, load
from tests.my_rules.writing import HEADINGS, one_of, rows_of

RULES = """Long jump ¦ skill, dc=4 ¦ ¦ d4+skill >= dc ¦ Across
           ¦ ¦ ¦ ¦ Falls
           Burn ¦ heat ¦ ¦ ¦ (heat)d2
           Attack ¦ ¦ ¦ ¦ My own"""


@pytest.fixture
def book(workbook):
    party = [["Name", "Skill"], ["Old Tom", 2], ["Ann", 0]]
    return workbook(
        **{"My rules": [HEADINGS, *rows_of(RULES)], "Party": party, "Loot": one_of("tin", "gold")}
    )


def test_roll_takes_a_name_and_inputs_without_quotes(hrxl, book):
    ran = hrxl("roll", "long", "jump", "Old", "Tom", "dc=5", "--roll", "3", "--book", book)
    assert ran == (0, "skill 2, dc 5; Long jump d4 [3]+2 = 5 → Across\n", "")
    assert hrxl("roll", "attack", "--book", book).out == "My own\n"
    assert hrxl("roll", "Loot+1", "--roll", "1", "--book", book).out.endswith("→ gold\n")


def test_a_word_after_dice_is_still_a_label(hrxl):
    assert hrxl("roll", "d1000000", "ogre") == hrxl("roll", "d1000000", "--roll", "ogre")
    assert hrxl("roll", "1d8", "fire", "--roll", "5").out == "1d8 [5] fire = 5\n"


def test_odds_charts_a_rule(hrxl, book):
    lines = hrxl("odds", "Long jump", "2", "--book", book).out.splitlines()
    assert [line.split()[:2] for line in lines[1:]] == [["Across", "75.00%"], ["Falls", "25.00%"]]


def test_odds_sets_the_values_of_an_input_side_by_side(hrxl, book):
    rows = json.loads(
        hrxl("odds", "Long jump", "dc=5", "--vary", "skill=0..1,3", "--book", book, "--json").out
    )
    assert rows[0] == ["Result", "skill=0", "skill=1", "skill=3"]
    assert rows[2:] == [["Across", 0, 0.25, 0.75], ["Falls", 1, 0.75, 0.25]]
    means = hrxl("odds", "Burn", "--vary", "heat=1-2", "--book", book).out.splitlines()[-2:]
    assert [line.split()[:2] for line in means] == [["heat=1", "1.50"], ["heat=2", "3.00"]]


@pytest.mark.parametrize(
    ("what", "varied", "says"),
    [("Burn", "cold=1,2", "no input"), ("Burn", "heat", "write it like"),
     ("Burn", "heat=1..999999999", "1 to 30"), ("2d6", "n=1", "rule of your own")],
)  # fmt: skip
def test_a_wrong_vary_is_refused(hrxl, book, what, varied, says):
    ran = hrxl("odds", what, "--vary", varied, "--book", book)
    assert ran.status == 1 and says in ran.err


def test_python_gets_odds_as_a_series(book):
    campaign = load(book)
    assert campaign.odds("Long jump", 1).to_dict() == {"Across": 0.5, "Falls": 0.5}
    assert campaign.odds("Long jump", "Old Tom", dc=6)["Across"] == 0.25
    assert campaign.odds("Long jump", 1, 5)["Across"] == 0.25
    assert campaign.odds("2d2").to_dict() == {2: 0.25, 3: 0.5, 4: 0.25}
    assert campaign.odds("ABILITYCHECK", 5, "adv")[True] == 1 - 0.75**2
    assert campaign.roll("[[Burn(0)]]+MAX(1,2)") == 2
    with pytest.raises(Refusal, match="needs its input"):
        campaign.odds("Burn")
