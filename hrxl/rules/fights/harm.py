"""Damage, healing and dying in a fight, by whichever rule of dying the game has."""

from functools import cached_property

from hrxl.dice.operations import Value, as_words, whole
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import rule_called
from hrxl.functions.my_rules.inputs import Given, read_inputs
from hrxl.functions.my_rules.rosters import columns_for, name_on
from hrxl.functions.my_rules.rule import INPUTS, RESULT, OwnRule
from hrxl.functions.my_rules.running import RuleRunner
from hrxl.functions.results.filling import outermost
from hrxl.functions.results.references import require_sound
from hrxl.names import key, quoted
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.wounds.dying import Fallen, cling_to_life
from hrxl.tables.rulebook import Rulebook

DEATH_SAVES = "Death saves"  # a module, and its rule on Game rules


class Harm:
    """The plainest rule: out cold at 0, dying below it, and dead at the setting Dead at. No die is rolled."""

    rolls_for_the_dying = False

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def hurt(self, dice: DiceSource, target: Combatant, damage: int, is_crit: bool = False) -> None:
        absorbed = min(damage, target.temporary_hp)
        target.temporary_hp -= absorbed
        if damage <= absorbed:
            return
        target.hp -= damage - absorbed
        if target.hp > 0:
            return
        target.has_dropped |= target.is_standing
        if target.is_foe:
            target.hp, target.health = 0, Health.DOWN
        else:
            self._fall(dice, target, is_crit)

    def heal(self, target: Combatant, amount: int) -> None:
        if target.hp < 0 and self._rules.setting("Healing starts") == "from 0":
            target.hp = 0
        target.hp = max(target.hp, min(target.hp + amount, target.max_hp))
        if target.hp > 0:
            _recover(target, Health.STANDING)
        elif target.hp == 0 and amount and not target.is_foe:
            _recover(target, Health.OUT_COLD)

    def stabilize(self, target: Combatant) -> None:
        _recover(target, Health.STABLE)

    def health_at_start(self, hp: int) -> Health:
        """Someone who was carried out of the last fight is no longer dying."""
        if hp > 0:
            return Health.STANDING
        return Health.STABLE if (health := self._health_at(hp)) is Health.DYING else health

    def roll_for(self, dice: DiceSource, dying: Combatant) -> None:
        """Plays a dying character's turn."""

    def plight_of(self, dying: Combatant) -> str:
        """How near a dying character is to death, in a few words."""
        return f"{dying.hp} hp"

    def _fall(self, dice: DiceSource, target: Combatant, is_crit: bool) -> None:
        target.health = self._health_at(target.hp)

    def _health_at(self, hp: int) -> Health:
        if hp <= self._rules.setting("Dead at"):
            return Health.DEAD
        return Health.DYING if hp < 0 else Health.OUT_COLD


class ConstitutionRolls(Harm):
    """As DYING has it: a roll against Constitution each round."""

    rolls_for_the_dying = True

    def roll_for(self, dice: DiceSource, dying: Combatant) -> None:
        con = dying.figures.number("CON")
        if con is None:
            raise dying.figures.lacks("CON", "CON to roll against")
        after = cling_to_life(self._rules, dice, con, Fallen(dying.hp, dying.rounds_dying))
        dying.hp, dying.rounds_dying = after.hp, after.rounds_gone
        if after.is_stable:
            self.stabilize(dying)
        else:
            dying.health = self._health_at(dying.hp)


class DeathSaves(Harm):
    """Hit points stop at 0. Each turn goes once round the rule on Game rules, so a GM's edits count."""

    rolls_for_the_dying = True

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self._runner = RuleRunner()

    @cached_property
    def _rule(self) -> OwnRule:
        rule = rule_called(self._rules, DEATH_SAVES)
        require_sound(rule)
        if len(rule.inputs) < 2:
            message = "a fight counts successes and failures in its first two inputs; write saves=0, fails=0"
            raise Refusal(rule.rows[0].problem(INPUTS, message))
        return rule

    def roll_for(self, dice: DiceSource, dying: Combatant) -> None:
        after = self._runner.run_once_round(self._rule, self._inputs(dying), outermost(dice))
        if isinstance(after, dict):
            dying.successes, dying.failures = (whole(after[each.key]) for each in self._rule.inputs[:2])
        else:
            self._end(dying, after)

    def plight_of(self, dying: Combatant) -> str:
        return (
            f"{dying.successes} saved, {dying.failures} failed" if dying.successes or dying.failures else ""
        )

    def _fall(self, dice: DiceSource, target: Combatant, is_crit: bool) -> None:
        was_down, past_zero = not target.is_standing, -target.hp
        target.hp, target.health = 0, Health.DEAD if past_zero >= target.max_hp else Health.DYING
        if was_down and target.health is Health.DYING:
            target.failures += 2 if is_crit else 1
            fate = self._runner.run_with_no_roll(self._rule, self._inputs(target), outermost(dice))
            if fate is not None:
                self._end(target, fate)

    def _health_at(self, hp: int) -> Health:
        return Health.DYING

    def _inputs(self, dying: Combatant) -> Given:
        """The two counts. Any further input is filled from the character's row."""
        rule, row = self._rule, dying.figures.row
        counts: Given = {rule.inputs[0].key: dying.successes, rule.inputs[1].key: dying.failures}
        if row is None or not rule.inputs[2:]:
            return counts
        typed = " ".join(f"{name}={count}" for name, count in counts.items())
        return read_inputs(self._rules, rule, f"{name_on(row)}, {typed}" if columns_for(rule, row) else typed)

    def _end(self, dying: Combatant, result: Value) -> None:
        words = as_words(result)
        first = key(words.partition(" ")[0])
        if first == key("Wakes"):
            self.heal(dying, 1)
        elif first == key("Stable"):
            self.stabilize(dying)
        elif first in (key("Dies"), key("Dead")):
            dying.health = Health.DEAD
        else:
            row = next((step.row for step in self._rule.steps if step.words == words), self._rule.rows[0])
            message = f"a fight cannot tell what {quoted(words)} means; start it with Dies, Stable or Wakes"
            raise Refusal(row.problem(RESULT, message))


def harm_in(rules: Rulebook) -> Harm:
    if rules.includes(DEATH_SAVES):
        return DeathSaves(rules)
    return ConstitutionRolls(rules) if rules.includes("Dying") else Harm(rules)


def _recover(target: Combatant, health: Health) -> None:
    target.health, target.successes, target.failures, target.rounds_dying = health, 0, 0, 0
