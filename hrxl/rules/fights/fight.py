"""A whole fight, played from its first line to its last. Nothing is kept between calls."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from hrxl.dice.rollers import LabelledDice, Roller, TypedThenRolledDice
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.calls import in_campaign, real_dice_in
from hrxl.names import quoted
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.harm import harm_in
from hrxl.rules.fights.line_playing import MISS, PROBLEM, TONES, LinePlayer, Targets, Told
from hrxl.rules.fights.line_reading import REACTION, TypedLine, read_action, rule_or_table_in
from hrxl.rules.fights.roster import BEATEN, STABLE, Muster, RosterRow
from hrxl.rules.fights.targets import one_named, targets_in
from hrxl.rules.fights.turns import Turns, roll_initiative
from hrxl.tables.cells import whole_number_of
from hrxl.tables.rulebook import Rulebook

_LAST_ROUND = 9_999


class TypedFight(NamedTuple):
    """All that the GM has typed on Encounter."""

    party: Sequence[RosterRow]
    foes: Sequence[RosterRow]
    lines: Sequence[TypedLine]
    number: str = "1"
    initiative_roll: str = "1"


class PlayedLine(NamedTuple):
    round: int
    outcome: str = ""
    dice: str = ""
    tone: str = ""


class Fight:
    """Musters the roster, rolls initiative and plays every line. A line that is refused changes nothing."""

    def __init__(self, rules: Rulebook, typed: TypedFight, may_grow: bool = False) -> None:
        self._rules, self._number = rules, typed.number
        self.harm = harm_in(rules)
        self.roster = Muster(rules, self.harm).roster(typed.party, typed.foes, self._dice_of, may_grow)
        self.combatants = self.roster.combatants
        roll_initiative(
            rules, self.combatants, lambda name: self._dice_of(f"initiative {typed.initiative_roll} {name}")
        )
        self.turns = Turns()
        #: The hit points that each has lost, by round. Healing counts below 0.
        self.lost = {each: Counter[int]() for each in self.combatants}
        self._last_targets: Targets = {}
        self.lines = [self._play(number, line) for number, line in enumerate(typed.lines, 1)]
        self.beaten = [each for each in self.combatants if each.is_foe and not each.is_standing]
        self._apply_conditions()

    def taking_turns(self) -> list[Combatant]:
        """Those who stand and have not given up, and the dying if they roll."""
        rolls = self.harm.rolls_for_the_dying
        return [
            each
            for each in self.combatants
            if (each.is_standing and each not in self.beaten) or (rolls and each.health is Health.DYING)
        ]

    def _apply_conditions(self) -> None:
        """A condition has no time, so it changes only how the fight stands after its last line."""
        for place in self.roster.places:
            if not (each := place.combatant):
                continue
            if each.health is Health.DYING and place.typed.has_condition(STABLE):
                self.harm.stabilize(each)
            elif each.is_foe and each.is_standing and place.typed.has_condition(*BEATEN):
                self.beaten.append(each)

    def _labelled_dice(self, purpose: str) -> Roller:
        return LabelledDice(self._rules.setting("Seed") or "", f"{self._number} {purpose}", "FIGHT")

    def _dice_of(self, purpose: str) -> DiceSource:
        return in_campaign(self._labelled_dice(purpose), self._rules)

    def _play(self, number: int, line: TypedLine) -> PlayedLine:
        if not any(line):
            return PlayedLine(self.turns.round)
        before, turns = {each: copy(each) for each in self.combatants}, self.turns
        try:
            if line.round:
                turns.go_to(_round_number(line.round))
            self.turns, story = copy(turns), list[str]()
            told = self._play_with_dice(number, line, story) if any(line[1:]) else []
        except Refusal as refusal:
            self.turns = turns
            for each, earlier in before.items():
                vars(each).update(vars(earlier))
            return PlayedLine(turns.round, str(refusal), tone=PROBLEM)
        for each, earlier in before.items():
            if each.hp != earlier.hp:
                self.lost[each][self.turns.round] += earlier.hp - each.hp
        new_round = f"Round {self.turns.round}. " if self.turns.round != turns.round else ""
        tone = min((each.tone for each in told), key=TONES.index, default="")
        outcome = new_round + "\n".join(each.words for each in told)
        return PlayedLine(self.turns.round, outcome, "; ".join(story), tone)

    def _play_with_dice(self, number: int, line: TypedLine, story: list[str]) -> list[Told]:
        who = one_named(self.roster.places, line.who) if line.who else None
        is_a_save = who and who.health is Health.DYING and self.harm.rolls_for_the_dying
        if is_a_save and not (line.target or line.damage or line.traits or line.real_dice):
            line = line._replace(to_hit="", real_dice=line.to_hit)  # the die, called out as any other
        dice = TypedThenRolledDice(real_dice_in(line.real_dice), self._labelled_dice(f"line {number}"))
        dice.story = story
        told = self._what_happens(in_campaign(dice, self._rules), who, line)
        dice.finish()
        return told

    def _what_happens(self, dice: DiceSource, who: Combatant | None, line: TypedLine) -> list[Told]:
        def player() -> LinePlayer:
            return LinePlayer(self._rules, self.harm, dice, self.turns.round)

        targets = targets_in(self.roster.places, line.target) if line.target else {}
        if named := rule_or_table_in(self._rules, line.traits):
            if line.to_hit or line.damage:
                raise Refusal(f"{named.name} takes no To hit or Damage; write any inputs after its name")
            if who and targets:
                self.turns.take(_able_to_act(who))
            return list(player().run(who, targets, named))
        is_only_who = not (targets or line.to_hit or line.damage or line.traits)
        if who and is_only_who and who.health is Health.DYING and self.harm.rolls_for_the_dying:
            self.turns.take(who, is_whole_turn=True)
            return [player().roll_for(who)]
        action = read_action(self._rules, who, line)
        if who and _able_to_act(who) and REACTION not in action.chosen:
            self.turns.take(who)
        if not targets and (line.to_hit or line.damage or not action.is_rolled):
            targets = self._last_targets
        if not targets:
            return [Told("Takes a turn; pick a target to attack" if who else "Pick a target", MISS)]
        self._last_targets = targets
        if action.is_rolled and action.amount is None and who is None:
            return [Told("Type To hit and Damage, or pick who attacks", MISS)]
        return list(player().act(who, targets, action))


def _able_to_act(who: Combatant) -> Combatant:
    if not who.is_standing:
        raise Refusal(f"{who.name} is {who.health.value}, and cannot act; pick someone else")
    return who


def _round_number(typed: str) -> int:
    number = whole_number_of(typed)
    if number is None or not 0 <= number <= _LAST_ROUND:
        raise Refusal(f"Round cannot be {quoted(typed)}; type its number")
    return number
