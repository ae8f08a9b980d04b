"""Running a GM's rule against a dice source.

A rule is a `repeat` whose state is its place and its names. A call that is a whole Result only moves that
state on, so a loop is no deeper than one turn of it. For exact odds a name is forgotten once no later cell
needs it, and equal states then merge.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from hrxl.dice.evaluation import Held, Scope, evaluate, fixed, to_hold
from hrxl.dice.expression import (
    Bracketed,
    Chain,
    ComputedTerm,
    Expression,
    Tagged,
    Term,
    names_in,
    nodes,
    within_a_cell,
)
from hrxl.dice.operations import Value, as_words, truth
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.inputs import Given
from hrxl.functions.my_rules.needed_names import needed_names
from hrxl.functions.my_rules.result_cells import refuse_half_rolled_dice
from hrxl.functions.my_rules.rule import INPUTS, RULE, OwnRule, Step
from hrxl.functions.outside_names import is_damage_type
from hrxl.functions.results.brackets import Rolled
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.names import Names
from hrxl.functions.results.narration import say
from hrxl.functions.results.references import RuleCall
from hrxl.tables.rulebook import Rulebook

MOST_STEPS = 20_000  # cells that one call runs
_STEP_COST, _TURN_COST = 8, 40  # in the steps that exact odds count

HeldNames = tuple[tuple[str, Held], ...]


class _Place(NamedTuple):
    """Where a run has got to."""

    rule: OwnRule
    step: int
    names: HeldNames


class _Ended(NamedTuple):
    result: Value


class _Loop(NamedTuple):
    """A call that is a whole Result."""

    rule: OwnRule
    given: Given
    may_roll: bool  # to work out its inputs


def is_words(rules: Rulebook, step: Step) -> bool:
    """Whether a Result is words. "2d6 fire" is not, and "2d6 goblins" is."""
    if step.expression is None or step.words is None:
        return step.expression is None
    tags = (node.words for node in nodes(step.expression) if isinstance(node, Tagged) and node.in_doubt)
    if all(is_damage_type(rules, tag) for tag in tags):
        return False
    refuse_half_rolled_dice(step.words, step.known)
    return True


def _as_plain_dice(rule: OwnRule, let: Step, scope: Scope) -> Expression | None:
    """A Let's dice with its names filled in, if it is sure to be one roll of fixed dice."""
    dice = let.expression
    if not isinstance(dice, Term | ComputedTerm | Chain) or not dice.may_roll or let.names_used & rule.pools:
        return None
    return fixed(dice, scope)


def _tell_inputs(start: _Place, dice: DiceSource) -> None:
    inputs = zip(start.rule.inputs, start.names, strict=True)
    told = [f"{each.name} {as_words(held)}" for each, (_, held) in inputs if not isinstance(held, tuple)]
    if told:
        dice.note(", ".join(told))


class RuleRunner:
    """Runs the rules of one call."""

    def __init__(self) -> None:
        self._needed: dict[OwnRule, list[set[str]]] = {}
        self._loops: dict[Step, _Loop | None] = {}

    def run(self, rule: OwnRule, given: Given, scope: Scope) -> Value:
        """The rule's result. What it is `given` is worked out in the caller's scope."""
        dice = scope.dice
        state: CallState = dice.context
        start = self._start(rule, given, scope)
        if dice.rolls and not state.call_depth:
            _tell_inputs(start, dice)
        return state.one_deeper(
            lambda: dice.outcome_of(partial(self._to_the_end, start, dice), known_as=start)
        )

    def _start(self, rule: OwnRule, given: Given, scope: Scope) -> _Place:
        names: dict[str, Held] = {}
        for name, default in rule.inputs:
            key, purpose = name.casefold(), f"{rule.name} {name}"
            if key in given:
                names[key] = to_hold(
                    given[key], Scope(scope.dice, purpose, scope.names), None, key in rule.pools
                )
            elif default is not None:
                try:
                    names[key] = to_hold(default, Scope(scope.dice, purpose, names), key, key in rule.pools)
                except Refusal as refusal:
                    raise rule.rows[0].blamed_for(refusal, INPUTS) from None
        return _Place(rule, 0, tuple(names.items()))

    def _to_the_end(self, start: _Place, dice: DiceSource) -> Value:
        first: _Place | _Ended = start
        try:
            end = dice.repeat(first, partial(self._turn, dice), lambda place: isinstance(place, _Ended))
        except Refusal as refusal:
            raise start.rule.rows[0].blamed_for(refusal, RULE) from None
        assert isinstance(end, _Ended)
        return end.result

    def _turn(self, dice: DiceSource, place: _Place | _Ended) -> _Place | _Ended:
        assert isinstance(place, _Place)
        dice.effort(_TURN_COST)
        return self._run_on(place.rule, place.step, dict(place.names), dice, has_rolled=False)

    def _run_on(
        self, rule: OwnRule, at: int, names: dict[str, Held], dice: DiceSource, has_rolled: bool
    ) -> _Place | _Ended:
        """Runs cells up to the second that may roll, so that exact odds merge their states between rolls."""
        steps, scope = rule.steps, Scope(dice, rule.name, names)
        while at < len(steps):
            step = steps[at]
            try:
                loop = self._loop(rule, step, scope) if step.heading == "Result" else None
                rolls = loop.may_roll if loop else step in rule.rolling_steps
                if rolls and has_rolled:
                    return _Place(rule, at, self._kept(rule, at, names, dice))
                has_rolled = has_rolled or rolls
                self._count_step(dice)
                if loop:
                    return self._start(loop.rule, loop.given, scope)
                if step.heading == "Result":
                    return _Ended(self._result(step, Scope(dice, f"{rule.name} result", names)))
                assert step.expression is not None
                if step.name is None:
                    at = (
                        at + 1
                        if truth(evaluate(step.expression, scope), step.expression)
                        else rule.next_rows[at]
                    )
                    continue
                key, of_let = step.name.key, Scope(dice, f"{rule.name} {step.name.text}", names)
                if not dice.rolls and key not in rule.pools and (plain := _as_plain_dice(rule, step, of_let)):
                    return dice.conclude(plain, of_let.purpose, partial(self._with_total, rule, at, scope))
                names[key] = to_hold(step.expression, of_let, key, key in rule.pools)
                at += 1
            except Refusal as refusal:
                raise step.row.blamed_for(refusal, step.heading) from None
        message = f"no row of {rule.name} gave a Result; end the rule with a row that has no When"
        raise Refusal(rule.rows[-1].problem("When", message))

    def _with_total(self, rule: OwnRule, at: int, scope: Scope, total: int) -> _Place | _Ended:
        """Runs on from a Let that came to `total`. It spares exact odds running the turn again for each."""
        name = rule.steps[at].name
        assert name is not None
        return self._run_on(
            rule, at + 1, {**scope.names, name.key: within_a_cell(total)}, scope.dice, has_rolled=True
        )

    def _count_step(self, dice: DiceSource) -> None:
        if not dice.rolls:
            dice.effort(_STEP_COST)
            return
        state: CallState = dice.context
        state.rule_steps += 1
        if state.rule_steps > MOST_STEPS:
            raise Refusal(
                f"this has not ended after {MOST_STEPS:,} steps; give the rule a When that ends it sooner"
            )

    def _kept(self, rule: OwnRule, at: int, names: Mapping[str, Held], dice: DiceSource) -> HeldNames:
        if dice.rolls:
            return tuple(names.items())
        if rule not in self._needed:
            self._needed[rule] = needed_names(dice.context.rules, rule)
        needed = self._needed[rule][at]
        return tuple([pair for pair in names.items() if pair[0] in needed])

    def _loop(self, rule: OwnRule, step: Step, scope: Scope) -> _Loop | None:
        """The call that is all of a Result, if one is."""
        if step not in self._loops:
            self._loops[step] = None
            if isinstance(step.expression, Bracketed):
                state: CallState = scope.dice.context
                match state.meaning(step.expression.text, Names.of(scope, state.names)):
                    case Rolled(RuleCall() as call, 1):
                        given = call.given()
                        inputs = [given.get(each.key, each.default or 0) for each in call.rule.inputs]
                        if all(name.key in step.known for each in given.values() for name in names_in(each)):
                            rolls = any(map(rule.may_roll, inputs))
                            self._loops[step] = _Loop(call.rule, given, rolls)
        return self._loops[step]

    def _result(self, step: Step, scope: Scope) -> Value:
        if step.words is not None and is_words(scope.dice.context.rules, step):
            return say(step.words, scope)
        assert step.expression is not None
        return evaluate(step.expression, scope)
