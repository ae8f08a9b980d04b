"""Carrying out what a call's dice and results name: tables, rules, cell functions and damage types."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from hrxl.dice.evaluation import Held, RolledRow, Scope, branch_taken, evaluate
from hrxl.dice.expression import (
    Constant,
    Expression,
    Field,
    Operation,
    has_terms,
)
from hrxl.dice.operations import Value, whole
from hrxl.dice.source import DiceSource
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.declare import Function
from hrxl.functions.my_rules.inputs import Given
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.functions.my_rules.running import RuleRunner
from hrxl.functions.outside_names import function_called, require_damage_type
from hrxl.functions.results.brackets import Grammar
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.filling import BracketFiller
from hrxl.functions.results.names import Names
from hrxl.functions.results.table_rolls import TableRoller
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row

MOST_ODDS = 10  # different ones that a call may ask for, since each can take seconds

#: Answers a cell function on dice that are already in use.
InnerCall = Callable[[Rulebook, Function, Sequence[Value], DiceSource], Value]


class CallContext(CallState):
    """The context of one call's dice source."""

    def __init__(self, rules: Rulebook, inner_call: InnerCall) -> None:
        super().__init__(rules)
        self._inner_call = inner_call

    @cached_property
    def _runner(self) -> RuleRunner:
        return RuleRunner()

    @cached_property
    def _odds_asked(self) -> dict[object, Value]:
        return {}

    def run_rule(self, rule: OwnRule, given: Given, scope: Scope) -> Value:
        return self._runner.run(rule, given, scope)

    def bracketed(self, text: str, scope: Scope, setting: str | None = None) -> Held:
        return BracketFiller(scope).value(text, setting)

    def worded(self, text: str, scope: Scope) -> Value | Grammar:
        return BracketFiller(scope).words(text)

    def with_cell(self, rolled: RolledRow, heading: str, scope: Scope) -> tuple[Value, RolledRow]:
        return TableRoller(scope.dice, Names.of(scope, self.names).own).with_cell(rolled, heading)

    def require_damage_type(self, words: str) -> None:
        require_damage_type(self.rules, words)

    def call(self, call: Operation, scope: Scope) -> Value:
        function, dice = function_called(call.name), scope.dice
        parameters = [*function.parameters, *function.parameters[-1:] * len(call.arguments)]
        arguments = [
            _as_notation(argument, scope) if parameter.takes_dice else evaluate(argument, scope)
            for parameter, argument in zip(parameters, call.arguments, strict=False)
        ]
        asked = call.name, *arguments
        answer = partial(self.one_deeper, partial(self._inner_call, self.rules, function, arguments, dice))
        if not function.is_slow:
            return dice.outcome_of(answer, known_as=asked)
        if asked not in self._odds_asked:
            if len(self._odds_asked) == MOST_ODDS:
                raise Refusal(
                    f"One call can ask for at most {MOST_ODDS} different odds; put the rest in a table"
                )
            self._odds_asked[asked] = answer()
        return self._odds_asked[asked]


def _as_notation(argument: Expression, scope: Scope) -> Value:
    """An argument that may be dice, with those left for the function to roll: CRIT(1d8) is CRIT("1d8")."""
    if isinstance(argument, Field):
        held = scope.names.get(argument.name.key)
        if isinstance(held, RolledRow) and isinstance(row := held.row, Row):
            return row.text(row.table.heading(argument.heading))
    if isinstance(argument, Operation) and argument.name == "IF":
        return _as_notation(branch_taken(argument, scope), scope)
    if not has_terms(argument):
        return evaluate(argument, scope)
    if isinstance(argument, Operation) and argument.name == "&":  # it makes the notation itself
        return evaluate(argument, scope)
    return spell(_with_names_filled(argument, scope))


def _with_names_filled(expression: Expression, scope: Scope) -> Expression:
    if isinstance(expression, int):
        return expression
    if has_terms(expression):
        return expression.with_operands([_with_names_filled(each, scope) for each in expression.operands])
    value = evaluate(expression, scope)
    return Constant(value) if isinstance(value, str | bool) else whole(value)
