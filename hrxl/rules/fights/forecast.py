"""A forecast: one fight played many times over, by the same rules as Encounter, with simple tactics."""

import math
import random
from collections.abc import Callable, Sequence
from operator import attrgetter
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from hrxl.dice.rollers import GeneratedDice
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.calls import in_campaign
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.rules.fights.blows import Swing
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.figures import Figures
from hrxl.rules.fights.harm import harm_in
from hrxl.rules.fights.roster import BEATEN, Muster, NoFoes, Roster, RosterRow
from hrxl.rules.fights.turns import in_turn_order, pay_for_fumble, roll_initiative
from hrxl.rules.fights.weapons import Weapon
from hrxl.tables.rulebook import Rulebook

MOST_ROUNDS = 100

_MOST_MUSTERS = 200  # so that a table on which 9 rolls in 10 are quiet is refused once in a billion
_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A figure, and how far the true one may be from it, 19 times in 20."""

    value: float
    error: float


class Outlook(NamedTuple):
    party_wins: Estimate
    character_drops: Estimate  # that at least one does
    character_dies: Estimate
    rounds: Estimate
    undecided: int  # fights that were stopped after MOST_ROUNDS, and count as not won


class _Ending(NamedTuple):
    party_wins: bool
    character_drops: bool
    character_dies: bool
    rounds: int
    is_decided: bool


class Simulation:
    """Plays one roster's fight under one set of rules. The same `seed` gives the same fights."""

    def __init__(
        self, rules: Rulebook, party: Sequence[RosterRow], foes: Sequence[RosterRow], seed: str
    ) -> None:
        self._rules, self._harm = rules, harm_in(rules)
        self._muster = Muster(rules, self._harm)
        # Initiative that was called out is rolled like the rest.
        self._party, self._foes = ([row._replace(initiative="") for row in rows] for rows in (party, foes))
        self._generator = random.Random(seed)
        self._swings: dict[tuple[Weapon, int | None], Swing] = {}
        #: Each kind of foe and each character that has taken part.
        self.seen: dict[str, Figures] = {}
        self.without_foes: set[str] = set()  # the results of tables that were rolled again

    def outlook(self, fights: int, on_fight: Callable[[], None] = lambda: None) -> Outlook:
        endings = []
        for _ in range(fights):
            endings.append(self._play())
            on_fight()
        wins, drops, deaths, rounds, decided = zip(*endings, strict=True)
        mean_rounds = Estimate(fmean(rounds), _Z * stdev(rounds) / math.sqrt(fights))
        return Outlook(_chance(wins), _chance(drops), _chance(deaths), mean_rounds, decided.count(False))

    def _play(self) -> _Ending:
        dice = self._new_dice()
        everyone = self._checked(self._roster_with_foes(dice))
        roll_initiative(self._rules, everyone, lambda _: dice)
        party_first = self._generator.random() < 0.5
        for each in everyone:  # those who still tie
            each.place += (each.is_foe == party_first,)
        party = [each for each in everyone if not each.is_foe]
        sides = {
            is_foe: [each for each in everyone if each.is_foe == is_foe and each.is_standing]
            for is_foe in (False, True)
        }
        rounds = 0
        while all(sides.values()) and rounds < MOST_ROUNDS:
            rounds += 1
            self._play_round(rounds, everyone, sides)
        party_wins, is_decided = not sides[True], not all(sides.values())
        dice = self._new_dice()
        for each in party if self._harm.rolls_for_the_dying else ():
            for _ in range(MOST_ROUNDS):
                if each.health is not Health.DYING:
                    break
                self._harm.roll_for(dice, each)
        fallen = [each for each in party if each.has_dropped]
        dies = any(each.health is Health.DEAD for each in fallen)
        return _Ending(party_wins, bool(fallen), dies, rounds, is_decided)

    def _roster_with_foes(self, dice: DiceSource) -> Roster:
        """Musters again while a table or a roll gives no foes, since that is no fight."""
        for _ in range(_MOST_MUSTERS):
            roster = self._muster.roster(self._party, self._foes, lambda _: dice, may_grow=True)
            for place in roster.foes:
                if isinstance(place.problem, NoFoes):
                    self.without_foes.add(place.problem.what)
                    place.problem = None
                elif place.typed.has_condition(*BEATEN):
                    place.combatant = None
            if any(place.combatant or place.problem for place in roster.foes):
                return roster
        raise Refusal("That comes to no foes; name a monster, or a table whose results name some")

    def _new_dice(self) -> DiceSource:
        """A source has limits on its dice and its steps, which are meant for one call."""
        return in_campaign(GeneratedDice(self._generator), self._rules)

    def _play_round(self, number: int, everyone: list[Combatant], sides: dict[bool, list[Combatant]]) -> None:
        """`sides` has those who stand, by whether they are foes."""
        dice = self._new_dice()
        for each in in_turn_order(everyone, number):
            if each.health is Health.DYING:
                self._harm.roll_for(dice, each)
                if each.is_standing:
                    sides[each.is_foe].append(each)
            elif each.is_standing:
                enemies = sides[not each.is_foe]
                self._take_turn(dice, each, enemies, number)
                if not enemies:
                    return

    def _take_turn(
        self, dice: DiceSource, attacker: Combatant, enemies: list[Combatant], round_number: int
    ) -> None:
        for number, weapon in enumerate(attacker.figures.usual_attacks):
            target = (
                self._generator.choice(enemies) if attacker.is_foe else min(enemies, key=attrgetter("hp"))
            )
            swing = self._swing(attacker, weapon, target)
            blow = swing.roll(dice)
            if blow.damage:
                self._harm.hurt(dice, target, blow.damage, blow.verdict == "critical hit")
                if not target.is_standing:
                    enemies.remove(target)
                    if not enemies:
                        return
            elif blow.verdict == "fumble":
                pay_for_fumble(self._rules, attacker, round_number)
                if swing.fumble_ends_the_turn(is_first_attack=number == 0):
                    return

    def _swing(self, attacker: Combatant, weapon: Weapon, target: Combatant) -> Swing:
        if (weapon, target.ac) not in self._swings:
            self._swings[weapon, target.ac] = Swing(self._rules, attacker, weapon, target.ac)
        return self._swings[weapon, target.ac]

    def _checked(self, roster: Roster) -> list[Combatant]:
        """The combatants, unless a figure that the forecast needs is missing."""
        for place in roster.places:
            if place.problem:
                raise place.problem
        everyone = roster.combatants
        for each in everyone:
            if each.figures.name not in self.seen:
                if each.ac is None:
                    raise each.figures.lacks("AC", "AC")
                if not each.figures.routines and not (each.is_foe and each.figures.row):
                    raise each.figures.lacks("Damage", "Damage, which a forecast needs")
                self.seen[each.figures.name] = each.figures
        if not any(each.is_standing and not each.is_foe for each in everyone):
            raise Refusal(f"Nobody on {PARTY} can fight; give each character AC, Max HP, Attack and Damage")
        return everyone


def _chance(happened: Sequence[bool]) -> Estimate:
    """The error reaches the further end of Wilson's interval, so it is not 0 for what never happened."""
    share, spread = fmean(happened), _Z**2 / len(happened)
    centre = (share + spread / 2) / (1 + spread)
    half_width = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, half_width + abs(centre - share))
