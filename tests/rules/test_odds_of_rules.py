"""A rule's exact odds, against every fall of real dice and against seeded rolls."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from hrxl.campaign import Campaign
from hrxl.dice.rollers import Roller
from hrxl.functions.calls import BoundCall, in_campaign
from hrxl.registry import FUNCTIONS
from tests.campaigns import parse_call


class OutOfFaces(Exception):
    pass


class Scripted(Roller):
    def __init__(self, script):
        self.script = iter(script)

    def faces(self, count, faces, purpose):
        fallen = [next(self.script, None) for _ in range(count)]
        if None in fallen:
            raise OutOfFaces(faces)
        return fallen

    def rolls_details(self):
        return False


def brute_force(rules, name, arguments):
    """Tries every face of every die that the rule asks for, with no merging."""
    call, found, waiting = BoundCall(FUNCTIONS[name], arguments), Counter(), [((), Fraction(1))]
    while waiting:
        script, chance = waiting.pop()
        try:
            found[call.function.rule(rules, in_campaign(Scripted(script), rules), *call.values)] += chance
        except OutOfFaces as more:
            waiting += [((*script, face), chance / len(more.args[0])) for face in more.args[0]]
    return found


@pytest.mark.parametrize(
    ("preset", "formula"),
    [
        ("homegame", 'ATTACK(15,"1d4","twice")'),
        ("realms", 'ATTACK(18,"1d4+1","x3 snipe")'),
        ("homegame", 'ATTACK(15,"MAX(1d4-2,1)","dis")'),
        ("spelljammer", 'CALLEDSHOT("lung",17,"adv")'),
        ("ethshar", 'UNARMED("kick",12,"adv")'),
        ("homegame", 'SKILLCHECK(18,1,"9 dis")'),
        ("realms", 'FUMBLE("ammo masterwork")'),
        ("homegame", 'FUMBLE("intelligent save=8")'),
        ("spelljammer", 'CRIT("effect piercing heavy x4")'),
        ("spelljammer", 'CALLEDSHOT("lung",9)'),
        ("ethshar", 'UNARMED("choke",9,"str=-1")'),
        ("ethshar", "SURPRISE(3)"),
        ("ethshar", 'BATTLE("simple","size","heroes defense")'),
        ("ethshar", 'BATTLELINE("Km|DPu")'),
        ("ethshar", 'HITPOINTS("wizard",5,-2)'),
        ("cyclopedia", "DYING(-7,9)"),
        ("homegame", "ACTIONPOINTS(3)"),
        ("homegame", "SKILLCHECK(18,1,9)"),
    ],
)
def test_odds_match_brute_force(preset, formula):
    rules, (name, arguments) = Campaign(rules=preset).rulebook, parse_call(formula)
    odds = BoundCall(FUNCTIONS[name], arguments).odds(rules)
    assert {result: odds.chance(result) for result in odds.weights} == brute_force(rules, name, arguments)


@pytest.mark.parametrize(
    ("preset", "formula"),
    [
        ("ethshar", 'ATTACK(8,"1d4",)'),
        ("ethshar", 'BATTLE("basic","size",)'),
        ("ethshar", 'BATTLELINE("AuKm|DSu",3)'),
        ("ethshar", 'ROLLTABLE("Starting spells[Defensive]")'),
        ("realms", "ABILITY()"),
        ("spelljammer", 'HITPOINTS("rogue",4,1,)'),
        ("homegame", 'CURE("serious",-3,15,)'),
        ("mixed", 'ROLL("3d4!kh2")'),
    ],
)
def test_odds_match_the_frequencies_of_seeded_rolls(preset, formula):
    campaign, (name, arguments), rolls = Campaign(rules=preset, seed="odds"), parse_call(formula), 1500
    odds = dict(map(tuple, campaign.call("ODDS", name, *arguments)))
    seen = Counter(campaign.call(name, *arguments, f"roll {n}") for n in range(rolls))
    assert set(seen) <= set(odds) and math.isclose(sum(odds.values()), 1)
    for result, chance in odds.items():
        assert abs(seen[result] - rolls * chance) < 4.5 * math.sqrt(rolls * chance * (1 - chance)) + 2


def test_a_basic_battle_is_a_race_of_fair_coins():
    # Each decisive round goes either way alike, so 4 points beat 3 unless 4 of the first 6 are lost.
    odds = dict(map(tuple, Campaign().call("ODDS", "BATTLE", "basic", "size")))
    assert odds["attacker clear"] == 1 / 8 + 3 / 16
    assert odds["attacker clear"] + odds["attacker nominal"] == 21 / 32


def test_a_long_battle_line_is_refused():
    answer = Campaign().answer("ODDS", ["BATTLELINE", "AuKuSuPu" * 4 + "|" + "SuAuRuMu" * 4, 30])
    assert answer.is_error and "too many outcomes" in answer.refusal
