"""Running a GM's rule against a dice source.

A rule is a `repeat` whose state is its place and its names. A call that is a whole Result only moves that
state on, so a loop is no deeper than one turn of it. For exact odds a turn holds one cell that rolls, and a
name is forgotten once no later cell needs it, so that equal states merge.
"""

from functools import partial
from typing import NamedTuple

from hrxl.dice.evaluation import Held, Scope, evaluate, fixed, to_hold
from hrxl.dice.expression import Bracketed, Chain, ComputedTerm, Name, Term, names_in, within_a_cell
from hrxl.dice.operations import Value, as_words, truth
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.inputs import Given
from hrxl.functions.my_rules.needed_names import needed_names
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, RULE, WHEN, OwnRule, Step
from hrxl.functions.results.brackets import Rolled
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.names import Names
from hrxl.functions.results.narration import say
from hrxl.functions.results.references import RuleCall

MOST_STEPS = 20_000  # cells that one call runs
_STEP_COST, _TURN_COST = 8, 40  # in the steps that exact odds count


class _Place(NamedTuple):
    """Where a run has got to."""

    rule: OwnRule
    step: int
    names: tuple[tuple[str, Held], ...]


class _Ended(NamedTuple):
    result: Value


_State = _Place | _Ended


class _Loop(NamedTuple):
    """A call that is a whole Result."""

    rule: OwnRule
    given: Given
    may_roll: bool  # to work out its inputs


class RuleRunner:
    """Runs the rules of one call."""

    def __init__(self) -> None:
        self._needed: dict[OwnRule, list[set[str]]] = {}
        self._loops: dict[Step, _Loop | None] = {}

    def run(self, rule: OwnRule, given: Given, scope: Scope) -> Value:
        """The rule's result. What it is `given` is worked out in the caller's scope."""
        dice = scope.dice
        state: CallState = dice.context
        start = _start(rule, given, scope)
        if dice.rolls and not state.call_depth:
            _tell_inputs(start, dice)
        return state.one_deeper(partial(dice.outcome_of, partial(self._to_the_end, start, dice), start))

    def run_once_round(self, rule: OwnRule, given: Given, scope: Scope) -> Value | dict[str, Value]:
        """The result of a rule that calls itself, or else the inputs with which it is about to roll again."""
        state: _State = _start(rule, given, scope)
        while isinstance(state, _Place):
            state = self._run_on(
                state.rule, state.step, Scope(scope.dice, state.rule.name, dict(state.names))
            )
            if isinstance(state, _Place) and state.rule is rule and state.step == 0:
                result = self._result_with_no_roll(state, scope.dice)
                inputs = {name: held for name, held in state.names if isinstance(held, int | float | str)}
                return inputs if result is None else result
        return state.result

    def run_with_no_roll(self, rule: OwnRule, given: Given, scope: Scope) -> Value | None:
        """The result, if those inputs settle it before any die is rolled."""
        return self._result_with_no_roll(_start(rule, given, scope), scope.dice)

    def _result_with_no_roll(self, start: _Place, dice: DiceSource) -> Value | None:
        end = self._run_on(start.rule, 0, Scope(dice, start.rule.name, dict(start.names)), has_rolled=True)
        return end.result if isinstance(end, _Ended) else None

    def _to_the_end(self, start: _Place, dice: DiceSource) -> Value:
        def turn(place: _State) -> _State:
            assert isinstance(place, _Place)
            dice.effort(_TURN_COST)
            return self._run_on(place.rule, place.step, Scope(dice, place.rule.name, dict(place.names)))

        first: _State = start
        try:
            end = dice.repeat(first, turn, until=lambda place: isinstance(place, _Ended))
        except Refusal as refusal:
            raise start.rule.rows[0].blamed_for(refusal, RULE) from None
        assert isinstance(end, _Ended)
        return end.result

    def _run_on(self, rule: OwnRule, at: int, scope: Scope, has_rolled: bool = False) -> _State:
        """Runs the cells from `at` on, up to a Result or to the turn's second cell that may roll."""
        while at < len(rule.steps):
            step = rule.steps[at]
            try:
                loop = self._loop(rule, step, scope) if step.heading == RESULT else None
                if loop.may_roll if loop else step in rule.rolling_steps:
                    if has_rolled:
                        return self._pause(rule, at, scope)
                    has_rolled = True
                _count_step(scope.dice)
                if step.heading == RESULT:
                    return _start(loop.rule, loop.given, scope) if loop else _Ended(_result(step, scope))
                if step.heading == LET:
                    self._let(rule, at, scope)
                at = at + 1 if step.heading == LET or _holds(step, scope) else rule.next_rows[at]
            except Refusal as refusal:
                raise step.row.blamed_for(refusal, step.heading) from None
        message = f"no row of {rule.name} gave a Result; end the rule with a row that has no When"
        raise Refusal(rule.rows[-1].problem(WHEN, message))

    def _let(self, rule: OwnRule, at: int, scope: Scope) -> None:
        step, dice = rule.steps[at], scope.dice
        name, expression = step.name, step.expression
        assert name is not None and expression is not None
        own = Scope(dice, f"{rule.name} {name.text}", scope.names)
        is_of_dice = isinstance(expression, Term | ComputedTerm | Chain) and expression.may_roll
        has_no_pool = name.key not in rule.pools and rule.pools.isdisjoint(step.names_used)
        if not dice.rolls and is_of_dice and has_no_pool and (plain := fixed(expression, own)):
            # Exact odds end the turn here, with every total at once, and so need not run it again for each.
            dice.conclude(plain, own.purpose, partial(self._after_total, rule, at, name, scope))
        scope.names[name.key] = to_hold(expression, own, name.key, name.key in rule.pools)

    def _after_total(self, rule: OwnRule, at: int, name: Name, scope: Scope, total: int) -> _State:
        names = {**scope.names, name.key: within_a_cell(total)}
        return self._run_on(rule, at + 1, Scope(scope.dice, scope.purpose, names), has_rolled=True)

    def _pause(self, rule: OwnRule, at: int, scope: Scope) -> _Place:
        if scope.dice.rolls:
            return _Place(rule, at, tuple(scope.names.items()))
        if rule not in self._needed:
            self._needed[rule] = needed_names(scope.dice.context.rules, rule)
        needed = self._needed[rule][at]
        return _Place(rule, at, tuple([pair for pair in scope.names.items() if pair[0] in needed]))

    def _loop(self, rule: OwnRule, result: Step, scope: Scope) -> _Loop | None:
        if result not in self._loops:
            self._loops[result] = _as_loop(rule, result, scope)
        return self._loops[result]


def _as_loop(rule: OwnRule, result: Step, scope: Scope) -> _Loop | None:
    """The call that is all of a Result, if one is and it uses only the rule's own names."""
    if not isinstance(result.expression, Bracketed):
        return None
    state: CallState = scope.dice.context
    match state.meaning(result.expression.text, Names.of(scope, state.names)):
        case Rolled(RuleCall() as call, 1):
            given = call.given()
            inputs = [given.get(each.key, each.default or 0) for each in call.rule.inputs]
            if all(name.key in result.known for each in given.values() for name in names_in(each)):
                return _Loop(call.rule, given, any(map(rule.may_roll, inputs)))
    return None


def _start(rule: OwnRule, given: Given, scope: Scope) -> _Place:
    """The rule's first place, with its inputs worked out in order."""
    names: dict[str, Held] = {}
    for name, default in rule.inputs:
        key, purpose = name.casefold(), f"{rule.name} {name}"
        if key in given:
            names[key] = to_hold(given[key], Scope(scope.dice, purpose, scope.names), None, key in rule.pools)
        elif default is not None:
            try:
                names[key] = to_hold(default, Scope(scope.dice, purpose, names), key, key in rule.pools)
            except Refusal as refusal:
                raise rule.rows[0].blamed_for(refusal, INPUTS) from None
    return _Place(rule, 0, tuple(names.items()))


def _tell_inputs(start: _Place, dice: DiceSource) -> None:
    inputs = zip(start.rule.inputs, start.names, strict=True)
    told = [f"{each.name} {as_words(held)}" for each, (_, held) in inputs if not isinstance(held, tuple)]
    if told:
        dice.note(", ".join(told))


def _holds(when: Step, scope: Scope) -> bool:
    assert when.expression is not None
    return truth(evaluate(when.expression, scope), when.expression)


def _result(result: Step, scope: Scope) -> Value:
    own = Scope(scope.dice, f"{scope.purpose} result", scope.names)
    if result.words is not None and result.is_words(scope.dice.context.rules):
        return say(result.words, own)
    assert result.expression is not None
    return evaluate(result.expression, own)


def _count_step(dice: DiceSource) -> None:
    if not dice.rolls:
        dice.effort(_STEP_COST)
        return
    state: CallState = dice.context
    state.rule_steps += 1
    if state.rule_steps > MOST_STEPS:
        raise Refusal(
            f"this has not ended after {MOST_STEPS:,} steps; give the rule a When that ends it sooner"
        )
