"""A whole fight, played from its first line to its last. Nothing is kept between calls."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from hrxl.dice.rollers import Roller, TypedThenRolledDice
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.calls import in_campaign, labelled_dice, real_dice_in
from hrxl.names import key, quoted
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.harm import DEATH_SAVES, harm_in
from hrxl.rules.fights.line_playing import MISS, PROBLEM, TONES, WAITING, LinePlayer, Targets, Told
from hrxl.rules.fights.line_reading import OUT_OF_TURN, TypedLine, read_action, rule_or_table_in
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
        self._last_targets: Targets = []
        # A condition has no time, so it changes only how the fight stands after its last line.
        self._given_up = [place.combatant for place in self.roster.foes if place.typed.has_condition(*BEATEN)]
        self.lines = [self._play(number, line) for number, line in enumerate(typed.lines, 1)]
        for place in self.roster.party:
            if (
                place.combatant
                and place.combatant.health is Health.DYING
                and place.typed.has_condition(STABLE)
            ):
                self.harm.stabilize(place.combatant)

    @property
    def beaten(self) -> list[Combatant]:
        return [
            each
            for each in self.combatants
            if each.is_foe and (not each.is_standing or each in self._given_up)
        ]

    def taking_turns(self) -> list[Combatant]:
        """Those who stand and have not given up, and the dying if they roll."""
        rolls = self.harm.rolls_for_the_dying
        return [
            each
            for each in self.combatants
            if (each.is_standing and each not in self._given_up) or (rolls and each.health is Health.DYING)
        ]

    def _labelled_dice(self, purpose: str) -> Roller:
        return labelled_dice(self._rules, f"{self._number} {purpose}", "FIGHT")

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
        if self._is_a_roll_to_live(who, line) and not line.real_dice:
            line = line._replace(to_hit="", real_dice=line.to_hit)  # the die, called out as any other
        dice = TypedThenRolledDice(real_dice_in(line.real_dice), self._labelled_dice(f"line {number}"))
        dice.story = story
        told = self._what_happens(in_campaign(dice, self._rules), who, line)
        dice.finish()
        return told

    def _is_a_roll_to_live(self, who: Combatant | None, line: TypedLine) -> bool:
        is_dying = who is not None and who.health is Health.DYING and self.harm.rolls_for_the_dying
        return is_dying and not (line.target or line.damage) and key(line.traits) in ("", key(DEATH_SAVES))

    def _what_happens(self, dice: DiceSource, who: Combatant | None, line: TypedLine) -> list[Told]:
        def player() -> LinePlayer:
            return LinePlayer(self._rules, self.harm, dice, self.turns.round)

        if who and self._is_a_roll_to_live(who, line):
            self.turns.take(who, self.taking_turns(), is_whole_turn=True)
            return [player().roll_for(who)]
        targets: Targets = targets_in(self.roster.places, line.target) if line.target else []
        if named := rule_or_table_in(self._rules, who, line.traits):
            if line.to_hit or line.damage:
                raise Refusal(f"{named.name} takes no To hit or Damage; write any inputs after its name")
            if who and targets:
                self._take_turn(who)
            return list(player().run(who, targets, named))
        action = read_action(self._rules, who, line)
        if who:
            self._take_turn(who, is_out_of_turn=any(word in action.chosen for word in OUT_OF_TURN))
        if who and not (targets or line.to_hit or line.damage or line.traits):
            return [Told("Takes a turn; pick a target to attack", MISS)]
        targets = targets or self._same_targets(who, harms=not action.helps)
        if not targets:
            return [Told("Pick a target", WAITING)]
        self._last_targets = targets
        if action.is_rolled and action.amount is None and who is None:
            return [Told("Type To hit and Damage, or pick who attacks", WAITING)]
        return list(player().act(who, targets, action))

    def _take_turn(self, who: Combatant, is_out_of_turn: bool = False) -> None:
        if not who.is_standing:
            raise Refusal(f"{who.name} is {who.health.value}, and cannot act; pick someone else")
        if not is_out_of_turn:
            self.turns.take(who, self.taking_turns())

    def _same_targets(self, who: Combatant | None, harms: bool) -> Targets:
        """What a blank Target stands for: the last ones, unless that would harm a friend or help a foe."""
        fits = who is None or all((each.who.is_foe != who.is_foe) == harms for each in self._last_targets)
        return self._last_targets if fits else []


def _round_number(typed: str) -> int:
    number = whole_number_of(typed)
    if number is None or not 0 <= number <= _LAST_ROUND:
        raise Refusal(f"Round cannot be {quoted(typed)}; type its number")
    return number
