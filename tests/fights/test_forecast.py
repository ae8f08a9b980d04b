"""The forecast beside exact values for small duels, which are worked out here without hrxl."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.rules.fights.forecast_report import forecast
from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import campaign

FIGHTS = 4_000


def duel(preset, hero, rival, hero_first=True, **settings):
    """Each is AC, hit points, attack and damage."""
    sheets = campaign(preset, [("Hero", *hero[:2], 10, *hero[2:])], [("Rival", *rival)], **settings)
    if hero_first is not None:
        sheets.set("Party", "Hero", "Initiative", 100 if hero_first else -100)
    return sheets


def run(sheets, foes="Rival", fights=FIGHTS, **options):
    return forecast(Campaign(sheets).rulebook, [], [RosterRow(foes)], fights=fights, **options)


def outlook(sheets, foes="Rival"):
    (only,) = run(sheets, foes).by_variant.values()
    return only


def agrees(estimate, exact):
    return abs(estimate.value - exact) <= 2 * estimate.error < 0.1 * max(1, exact)


FRAIL = (11, 1, 0, 1)  # each hits the other half the time


@pytest.mark.parametrize(("hero_first", "wins"), [(True, 2 / 3), (False, 1 / 3), (None, 1 / 2)])
def test_of_two_who_hit_half_the_time_the_first_to_act_wins_two_in_three(hero_first, wins):
    found = outlook(duel("blank", FRAIL, FRAIL, hero_first))
    assert agrees(found.party_wins, wins) and agrees(found.character_drops, 1 - wins)
    assert agrees(found.rounds, 4 / 3)  # a round ends it three times in four
    assert found.character_dies.value == 0 < found.character_dies.error


def test_sides_that_tie_are_settled_by_a_coin_and_in_bx_the_fallen_are_dead():
    found = outlook(duel("bx", (9, 1, 20, 1), (9, 1, 20, 1)))
    assert agrees(found.party_wins, 1 / 2) and agrees(found.character_dies, 1 / 2)


@cache
def dies_of_saves(saves=0, fails=0):
    if fails >= 3 or saves >= 3:
        return Fraction(fails >= 3)
    return (
        dies_of_saves(saves, fails + 2)
        + 8 * dies_of_saves(saves, fails + 1)
        + 10 * dies_of_saves(saves + 1, fails)
    ) / 20


def test_a_character_who_drops_rolls_death_saves():
    found = outlook(duel("5e", (11, 2, 0, 1), (11, 1, 0, 2)))
    assert float(dies_of_saves()) == pytest.approx(0.404875)
    assert agrees(found.character_dies, float(dies_of_saves()) / 3)


def blow(hits_on, sides, doubles_dice):
    """The chance of each amount of damage, from one die."""
    chances = dict.fromkeys(range(2 * sides + 1), Fraction(0))
    for face, first, second in product(range(1, 21), range(1, sides + 1), range(1, sides + 1)):
        damage = 0 if face < hits_on else first + second if face == 20 and doubles_dice else first
        chances[damage] += Fraction(1, 20 * sides**2)
    return chances


def first_to_act_wins(hero, rival, hero_hp, rival_hp):
    @cache
    def wins(own, other):
        ahead = sum(
            p
            * (
                1
                if a >= other
                else sum(q * wins(own - b, other - a) for b, q in rival.items() if b < own and a + b)
            )
            for a, p in hero.items()
        )
        return ahead / (1 - hero[0] * rival[0])

    return float(wins(hero_hp, rival_hp))


def test_a_longer_duel_under_two_rules_of_crits():
    found = run(duel("5e", (14, 9, 3, "1d6"), (12, 11, 4, "1d8")), compare="crits", fights=2_000)
    assert next(iter(found.by_variant)) == found.in_force == "double dice"
    for variant, doubles in (("double dice", True), ("none", False)):
        exact = first_to_act_wins(blow(9, 6, doubles), blow(10, 8, doubles), 9, 11)
        assert agrees(found.by_variant[variant].party_wins, exact)


def test_several_attacks_and_several_foes():
    assert agrees(outlook(duel("blank", (11, 1, 0, "2 fists 1"), FRAIL)).party_wins, 6 / 7)
    # Against two: kill one (1/2) and outlive the other (1/2) to win 2/3, or start again once in eight.
    assert agrees(outlook(duel("blank", FRAIL, FRAIL), "2 Rival").party_wins, (1 / 6) / (7 / 8))


def test_a_fumbler_goes_last_in_a_forecast_too():
    # On a d2, each hits half the time and otherwise fumbles. Two fumblers keep their order.
    # The rival never fumbles, so after the hero's miss it acts first for good: 1/2 + 1/4 * 1/3.
    sheets = duel("realms", (2, 1, 0, 1), (2, 1, 0, 1, "focus"), **{"Attack die": "d2", "Crit rules": "none"})
    assert agrees(outlook(sheets).party_wins, 7 / 12)


def test_the_stated_error_covers_the_truth_about_19_times_in_20():
    sheets = duel("blank", FRAIL, FRAIL)
    found = [
        run(sheets.setting("Seed", f"seed {n}"), fights=100).by_variant["as in force"] for n in range(100)
    ]
    assert sum(abs(each.party_wins.value - 2 / 3) <= each.party_wins.error for each in found) >= 88
    assert found[0].party_wins.error == pytest.approx(1.96 * math.sqrt(2 / 9 / 100), rel=0.2)
    assert len(set(found)) > 50


def test_it_is_seeded_shows_progress_and_says_what_it_leaves_out():
    told = []
    found = run(campaign(), "Wolf, Goblin", 200, show_progress=told.append)
    assert found == run(campaign(), "Wolf, Goblin", 200)
    assert told[-1] == "Fight 200 of 200" and len(told) == 20
    assert "Traits that attacks do not know: keen nose (Wolf)." in found.leaves_out


def test_a_fight_that_cannot_end_is_stopped_and_said_to_be():
    found = run(duel("blank", (11, 1, 0, 0), (11, 1, 0, 0)), fights=10)
    assert found.figures("as in force")["undecided"] == 10 and "as 10 were" in found.assumes[-1]
    assert found.figures("as in force")["party_wins"] == 0


@pytest.mark.parametrize(
    ("sheets", "options", "says"),
    [
        (campaign(), {"foes": "Gobiln"}, 'did you mean "Goblin"?'),
        (campaign(), {"foes": ""}, "There are no foes"),
        (campaign(), {"foes": "0 Goblin"}, "comes to no foes"),
        (campaign(), {"foes": "60 Goblin, 60 Wolf"}, "a fight takes 100 foes"),
        (campaign(), {"foes": "Goblin", "fights": 1}, "10 to 1,000,000 fights"),
        (campaign(), {"foes": "Goblin", "compare": "gold"}, "Crit rules, Fumble rules, Initiative rules"),
        (campaign(party=[]), {"foes": "Goblin"}, "Nobody on Party can fight"),
        (campaign(party=[("Pip", 12, 9)]), {"foes": "Goblin"}, "Party!P2: Pip has no Damage"),
        (campaign(party=[("Pip", None, 9, 1, 1, "d4")]), {"foes": "Goblin"}, "Party!K2: Pip has no AC"),
    ],
)
def test_what_cannot_be_forecast_is_refused(sheets, options, says):
    with pytest.raises(Refusal) as refusal:
        run(sheets, **{"fights": 10} | options)
    assert says in str(refusal.value)


def test_a_tables_results_with_no_foes_are_rolled_again_and_named():
    sheets = duel("blank", FRAIL, FRAIL).add_sheet("Road", ("d2", "Result"), (1, "Rival"), (2, "Dragon"))
    found = run(sheets, "Road", 2_000)
    assert agrees(found.by_variant["as in force"].party_wins, 2 / 3)
    assert found.leaves_out[-1].endswith('rolled again: Road gave "Dragon".')


def test_a_foe_who_has_fled_takes_no_part_and_a_blank_attack_is_told_of():
    rules = Campaign(duel("blank", (11, 1, None, 1), FRAIL)).rulebook
    found = forecast(rules, [], [RosterRow("2 Rival"), RosterRow(conditions="fled")], fights=2_000)
    assert agrees(found.by_variant["as in force"].party_wins, 2 / 3)
    assert "With no Attack given, it is +0 for Hero." in found.assumes
