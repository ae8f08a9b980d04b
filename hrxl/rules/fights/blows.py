"""One attack by one combatant on another. A line of Encounter and a forecast both strike with it."""

from collections.abc import Sequence
from typing import NamedTuple

from hrxl.dice.source import DiceSource
from hrxl.functions.traits import Traits
from hrxl.rules.combat.attacks import Attack, Verdict, read_attack_traits
from hrxl.rules.combat.called_shots import Aim
from hrxl.rules.combat.fumbles import FUMBLE_RULES, can_fumble, resolve_fumble
from hrxl.rules.combat.hitting import hit_test, natural_ends
from hrxl.rules.fights.combatant import Combatant
from hrxl.rules.fights.figures import low_ac_is_better
from hrxl.rules.fights.weapons import Weapon
from hrxl.tables.rulebook import Rulebook

_UNSKILLED_THAC0 = 20


class Blow(NamedTuple):
    verdict: Verdict
    damage: int = 0
    follows: str = ""  # what a critical hit or a fumble does besides, in words
    is_on_the_part: bool = False  # of a called shot


class Swing:
    """An attack with one weapon at one armor class. With no `armor`, it cannot be rolled to hit.

    `traits` are the line's, which may hold `more_words` that mean nothing to an attack.
    """

    def __init__(
        self,
        rules: Rulebook,
        attacker: Combatant | None,
        weapon: Weapon,
        armor: int | None,
        traits: str = "",
        more_words: Sequence[str] = (),
        aim: Aim | None = None,
    ) -> None:
        own = [trait for trait, is_known in attacker.figures.traits.items() if is_known] if attacker else []
        side = ["monster"] if attacker and attacker.is_foe else []
        critical = read_attack_traits(
            rules, Traits(", ".join([traits, weapon.traits, *own, *side])), more_words
        )
        is_by_thac0 = low_ac_is_better(rules)
        thac0 = _UNSKILLED_THAC0 if weapon.skill is None else weapon.skill
        #: What a called-out total must reach. That has the attack bonus in it, but not a THAC0 or bonus=.
        self.total_needed = thac0 - (armor or 0) if is_by_thac0 else armor or 0
        self.total_needed -= critical.traits.number("bonus") or 0
        bonus = 0 if is_by_thac0 else weapon.skill or 0
        self._attack = Attack(rules, critical, self.total_needed - bonus, weapon.damage)
        self._rules, self._traits, self._aim = rules, critical.traits, aim
        self.roll_needed = self._attack.needs

    def roll(self, dice: DiceSource) -> Blow:
        """Rolls to hit, and all that follows from it."""
        attack, aim = self._attack, self._aim
        face = dice.total(attack.roll, "attack")
        read, is_on_the_part = attack.read_face(face), False
        if aim and read.hits:
            is_on_the_part = hit_test(self._rules, attack.needs + aim.penalty)(face)
            read = read._replace(hits=is_on_the_part or aim.hits_elsewhere(dice))
        return self.follow_through(dice, attack.verdict(dice, read), is_on_the_part)

    def judge(self, dice: DiceSource, total: int) -> tuple[Verdict, bool]:
        """Whether a total that a player called out hits, and whether it hits the part that was aimed at."""
        is_on_the_part = self._aim is not None and total >= self.total_needed + self._aim.penalty
        hits = total >= self.total_needed and (
            not self._aim or is_on_the_part or self._aim.hits_elsewhere(dice)
        )
        return "hit" if hits else "miss", is_on_the_part

    def judge_natural_20(self, dice: DiceSource) -> Verdict:
        """Whether one that a player called out is a critical hit, which some rules must confirm."""
        return self._attack.verdict(dice, self._attack.read_face(natural_ends(self._rules)[1]))

    def follow_through(
        self, dice: DiceSource, verdict: Verdict, is_on_the_part: bool = False, dealt: int | None = None
    ) -> Blow:
        """Rolls a hit's damage, unless it is `dealt` already, and a crit's or a fumble's result."""
        if verdict == "fumble" and can_fumble(self._rules, self._traits):
            return Blow(verdict, follows=self._fumble(dice) if dice.rolls_details() else "")
        if verdict in ("miss", "fumble"):
            return Blow("miss")
        is_crit = verdict == "critical hit" and self._attack.critical.is_allowed()
        damage = max(0, self._attack.damage(dice, is_crit)) if dealt is None else dealt
        if is_crit:
            return Blow(verdict, damage, self._attack.crit_effect(dice), is_on_the_part)
        return Blow("hit", damage, "", is_on_the_part)

    def fumble_ends_the_turn(self, is_first_attack: bool) -> bool:
        variant = self._rules.variant(FUMBLE_RULES)
        if "natural" in self._traits and variant["Natural weapons"]:
            return False  # those words stand in place of all else
        return bool(variant["Attacks lost"] in ("the rest", "if the first" if is_first_attack else ""))

    def _fumble(self, dice: DiceSource) -> str:
        variant = self._rules.variant(FUMBLE_RULES)
        if "natural" in self._traits and not variant["Natural weapons"] and variant["Method"] != "table":
            return f"It has no weapon to break. {variant['Every fumble'] or ''}".strip()
        return resolve_fumble(self._rules, dice, self._traits)
