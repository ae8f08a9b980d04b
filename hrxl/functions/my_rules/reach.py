"""Which rows of a rule can give their Result, as far as its tests show without running it."""

from contextlib import suppress
from itertools import groupby

from hrxl.dice.expression import (
    Bracketed,
    ComputedTerm,
    Constant,
    Expression,
    FaceTest,
    Field,
    Name,
    Operation,
    Term,
    bounds,
    is_comparison,
    is_fixed,
    names_in,
    nodes,
    terms,
)
from hrxl.errors import Problem, Refusal
from hrxl.functions.my_rules.rule import RESULT, WHEN, OwnRule, Step

_TURNED_ROUND = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEVER_HOLDS = (
    "this can never hold, given its dice and the rows above; put the narrowest test first, or mend it"
)
_MAY_RUN_OFF = "a roll that gets past this row is refused; end the rule with a row that has no When"


class RuleReach:
    """Walks a rule's rows, keeping the tests that must have failed for a run to get that far."""

    def __init__(self, rule: OwnRule) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self._failed: list[Expression] = []
        self._limits: dict[Expression, tuple[int, int] | None] = {}
        self._fractional: set[str] = set()  # the keys of names that a table or a function has set
        last = None  # the row that no run gets past
        for row, steps in groupby(rule.steps, key=lambda step: step.row):
            if last:
                message = f"this row is never reached, as the rule has always ended by row {last.number + 1}"
                self.problems.append(row.problem(next(steps).heading, f"{message}; move it up, or remove it"))
                return
            last = row if self._always_ends(list(steps)) else None
        if rule.steps and not last:
            final = rule.steps[-1]
            self.notes.append(final.row.problem(WHEN if final.heading == RESULT else RESULT, _MAY_RUN_OFF))

    def _always_ends(self, steps: list[Step]) -> bool:
        """Takes in one row. Gives whether every run that reaches it ends there."""
        for step in steps:
            if step.name and step.expression is not None:
                self._set(step.name, step.expression)
            elif step.heading == WHEN:
                return self._always_holds(step)
        return steps[-1].heading == RESULT

    def _set(self, name: Name, expression: Expression) -> None:
        self._failed = [
            test for test in self._failed if name.key not in {each.key for each in names_in(test)}
        ]
        self._limits[Name(name.key)] = _limits_of(expression)
        if self._may_be_fractional(expression):
            self._fractional.add(name.key)

    def _may_be_fractional(self, expression: Expression) -> bool:
        from_outside = any(isinstance(node, Field) or _is_from_outside(node) for node in nodes(expression))
        return from_outside or any(name.key in self._fractional for name in names_in(expression))

    def _always_holds(self, when: Step) -> bool:
        test = when.expression
        assert test is not None
        outcomes = {False} if test in self._failed else self._outcomes(test)
        if True not in outcomes:
            self.problems.append(when.row.problem(WHEN, _NEVER_HOLDS))
        if not any(isinstance(node, Term | ComputedTerm) or _is_from_outside(node) for node in nodes(test)):
            self._failed.append(test)  # it rolls nothing anew, so it stays false until a name is set
        return False not in outcomes

    def _outcomes(self, test: Expression) -> set[bool]:
        """The ways that a test can still come out."""
        if isinstance(test, Constant):
            return {bool(test.value)}
        if not (simple := _simple_test(test)):
            return {True, False}
        subject, comparison = simple
        failed = [each[1] for each in map(_simple_test, self._failed) if each and each[0] == subject]
        # A test changes its answer only at its number, so the values round those stand for all.
        near = (-0.5, 0, 0.5) if self._may_be_fractional(subject) else (-1, 0, 1)
        values = {each.number + by for each in (*failed, comparison) for by in near}
        if limits := self._limits.get(subject) or _limits_of(subject):
            values = {value for value in (*values, *limits) if limits[0] <= value <= limits[1]}
        return {comparison.holds(value) for value in values if not any(each.holds(value) for each in failed)}


def _is_from_outside(node: Expression) -> bool:
    return isinstance(node, Bracketed) or (isinstance(node, Operation) and node.is_cell_function)


def _limits_of(expression: Expression) -> tuple[int, int] | None:
    if is_comparison(expression):
        return 0, 1
    with suppress(Refusal):  # it divides by zero, which a roll will say
        if is_fixed(expression) and not any(term.explode for term in terms(expression)):
            return bounds(expression)
    return None


def _simple_test(test: Expression) -> tuple[Expression, FaceTest] | None:
    """What is compared and how, for a test such as total >= 7."""
    if not is_comparison(test):
        return None
    subject, number = test.arguments
    sign = test.name
    if isinstance(subject, int):
        subject, number, sign = number, subject, _TURNED_ROUND.get(sign, sign)
    if not isinstance(number, int):
        return None
    return Name(subject.key) if isinstance(subject, Name) else subject, FaceTest(sign, number)
