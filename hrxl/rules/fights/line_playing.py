"""Playing one line of Encounter: what it does to its targets, and how that is told."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from hrxl.dice.operations import as_words
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.rosters import name_on
from hrxl.functions.name_functions import inputs_for
from hrxl.functions.rule_functions import roll_rule
from hrxl.functions.table_functions import roll_table
from hrxl.rules.combat.attacks import Verdict
from hrxl.rules.fights.blows import Blow, Swing
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.figures import low_ac_is_better
from hrxl.rules.fights.harm import Harm
from hrxl.rules.fights.line_reading import FUMBLE, HEAL, TEMP, Action, RuleOrTable, weapons_for
from hrxl.rules.fights.roster import STABLE
from hrxl.rules.fights.targets import HALF, Target
from hrxl.rules.fights.turns import pay_for_fumble
from hrxl.rules.fights.weapons import Weapon
from hrxl.tables.cells import is_number, whole_number_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, sentences

#: How a line went, for its colour. Of several, it takes the first.
TONES = ("problem", "waiting", "notable", "hit", "help", "miss")
PROBLEM, WAITING, NOTABLE, HIT, HELP, MISS = TONES

Targets = Sequence[Target]


class Told(NamedTuple):
    words: str
    tone: str = HIT


class LinePlayer:
    """Plays a line with its own dice, in one round."""

    def __init__(self, rules: Rulebook, harm: Harm, dice: DiceSource, round_number: int) -> None:
        self._rules, self._harm, self._dice, self._round = rules, harm, dice, round_number

    def roll_for(self, dying: Combatant) -> Told:
        self._harm.roll_for(self._dice, dying)
        if dying.is_standing:
            return Told(f"{dying.name} wakes with {dying.hp} hp", HELP)
        if dying.health is Health.DEAD:
            return Told(f"{dying.name} dies", NOTABLE)
        return Told(
            f"{dying.name} is {self._state_of(dying)}", HELP if dying.health is Health.STABLE else HIT
        )

    def act(self, who: Combatant | None, targets: Targets, action: Action) -> Iterator[Told]:
        if action.is_an_attack:
            yield from self._attack(who, targets, action)
        elif STABLE in action.chosen:
            yield from (self._stabilize(target.who) for target in targets)
        elif action.amount is None:
            yield Told("Type the amount in Damage", WAITING)
        else:
            amount = action.amount
            if not isinstance(amount, int):
                amount = max(0, self._dice.total(amount, "healing" if action.heals else "damage"))
            kind = TEMP if TEMP in action.chosen else HEAL if action.heals else ""
            yield from self._give(targets, amount, kind, is_halved=HALF in action.chosen)

    def run(self, who: Combatant | None, targets: Targets, named: RuleOrTable) -> Iterator[Told]:
        """Rolls a table or a GM's rule. A number that it gives is damage to the targets, if there are any."""
        if named.inputs is None:
            result = roll_table(self._rules, self._dice, named.name)
        else:
            subject = who or (targets[0].who if len(targets) == 1 else None)
            row = subject.figures.row if subject else None
            inputs = inputs_for(self._rules, named.name, name_on(row) if row else None, named.inputs)
            result = roll_rule(self._rules, self._dice, named.name, inputs or None)
        words = ("Yes" if result else "No") if isinstance(result, bool) else as_words(result)
        yield Told(f"{named.name}: {words}")
        if targets and is_number(result) and (amount := whole_number_of(result)) is not None:
            kind = HEAL if amount < 0 else named.result_is
            yield from self._give(targets, abs(amount), kind, is_halved=named.result_is == HALF)

    def _give(self, targets: Targets, amount: int, kind: str, is_halved: bool) -> Iterator[Told]:
        """Damage, healing or temporary hit points that need no roll to hit."""
        for target, takes_half in targets:
            share = amount // 2 if is_halved or takes_half else amount
            if target.health is Health.DEAD or (target.is_beyond_harm and kind != HEAL):
                yield _already(target)
            elif kind == TEMP:
                target.temporary_hp = max(target.temporary_hp, share)
                yield Told(f"{target.name} has {counted(target.temporary_hp, 'temporary hit point')}", HELP)
            elif kind == HEAL:
                self._harm.heal(target, share)
                yield Told(f"Heals {target.name} to {target.hp} hp", HELP)
            else:
                yield self._land(target, Blow("hit", share))

    def _stabilize(self, target: Combatant) -> Told:
        if target.health is not Health.DYING:
            return Told(f"{target.name} is not dying", MISS)
        self._harm.stabilize(target)
        return Told(f"{target.name} is {self._state_of(target)}", HELP)

    def _attack(self, who: Combatant | None, targets: Targets, action: Action) -> Iterator[Told]:
        """Deals the attacks out among the targets in turn, until each attack and each target has had one."""
        weapons = weapons_for(self._rules, who, action)
        count = max(len(weapons), len(targets))
        for number, (weapon, target) in enumerate(islice(zip(cycle(weapons), cycle(targets)), count)):
            if not (left := [each for each in (target, *targets) if not each.who.is_beyond_harm]):
                unused = counted(count - number, "attack is", "attacks are")
                yield Told(f"{unused} left", MISS) if number else _already(target.who)
                return
            if target.who.is_beyond_harm and len(weapons) == 1:
                yield _already(target.who)
                continue
            victim, takes_half = left[0]
            swing = self._swing(who, weapon, victim, action)
            blow = self._blow(swing, weapon, action, may_confirm=who is not None and victim.ac is not None)
            if takes_half or HALF in action.chosen:
                blow = blow._replace(damage=blow.damage // 2)
            yield self._tell(
                blow, swing, victim, action, is_damage_known=weapon.damage != 0 or action.amount == 0
            )
            if blow.verdict == "fumble":
                if who:
                    pay_for_fumble(self._rules, who, self._round)
                if swing.fumble_ends_the_turn(is_first_attack=number == 0):
                    return

    def _swing(self, who: Combatant | None, weapon: Weapon, target: Combatant, action: Action) -> Swing:
        if action.is_rolled or action.total is not None:
            if target.ac is None:
                raise target.figures.lacks("AC", "AC", "type it in Set AC")
            if who is None and low_ac_is_better(self._rules):
                raise Refusal("Pick who attacks, for the THAC0")
        return Swing(self._rules, who, weapon, target.ac, action.traits, action.more_words, action.aim)

    def _blow(self, swing: Swing, weapon: Weapon, action: Action, may_confirm: bool) -> Blow:
        if action.is_rolled:
            return swing.roll(self._dice)
        verdict: Verdict = "fumble" if FUMBLE in action.chosen else "critical hit"
        is_on_the_part = action.aim is not None
        if action.total is not None:
            verdict, is_on_the_part = swing.judge(self._dice, action.total)
        elif action.is_natural_20 and may_confirm:
            verdict = swing.judge_natural_20(self._dice)
        # A number that was called out is the whole damage, even of a critical hit.
        is_called_out = isinstance(action.amount, int) or weapon.damage == 0
        dealt = weapon.damage if is_called_out and isinstance(weapon.damage, int) else None
        return swing.follow_through(self._dice, verdict, is_on_the_part, dealt)

    def _tell(
        self, blow: Blow, swing: Swing, target: Combatant, action: Action, is_damage_known: bool
    ) -> Told:
        if blow.verdict == "fumble":
            return Told(sentences(f"Fumbles against {target.name}", blow.follows), NOTABLE)
        if blow.verdict == "miss":
            needs = swing.roll_needed if action.is_rolled else swing.total_needed
            needs += action.aim.penalty if action.aim else 0
            return Told(
                f"Misses {target.name}" + ("" if FUMBLE in action.chosen else f" (needs {needs})"), MISS
            )
        if not is_damage_known:
            verb = "Critical hit on" if blow.verdict == "critical hit" else "Hits"
            return Told(_followed_by(f"{verb} {target.name}: type the damage", blow.follows), WAITING)
        where = ""
        if action.aim:
            where = (
                f"'s {action.part.lower()}"
                if blow.is_on_the_part
                else f", but not the {action.part.lower()},"
            )
        return self._land(target, blow, where)

    def _land(self, target: Combatant, blow: Blow, where: str = "") -> Told:
        is_crit = blow.verdict == "critical hit"
        self._harm.hurt(self._dice, target, blow.damage, is_crit)
        verb = "Critical hit on" if is_crit else "Hits"
        words = _followed_by(
            f"{verb} {target.name}{where} for {blow.damage}: {self._state_of(target)}", blow.follows
        )
        return Told(words, NOTABLE if is_crit or not target.is_standing else HIT)

    def _state_of(self, each: Combatant) -> str:
        if each.is_standing:
            return f"{each.hp} hp left" + (
                f", and {each.temporary_hp} temporary" if each.temporary_hp else ""
            )
        if each.health is Health.DYING:
            plight = self._harm.plight_of(each)
            return f"dying ({plight})" if plight else "dying"
        return f"stable at {each.hp} hp" if each.health is Health.STABLE else each.health.value


def _followed_by(words: str, follows: str) -> str:
    return f"{words}. {follows}" if follows else words


def _already(target: Combatant) -> Told:
    return Told(f"{target.name} is already {target.health.value}", MISS)
