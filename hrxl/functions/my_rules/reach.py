"""Which rows of a rule can give their Result, as far as its tests show without running it."""

from collections.abc import Iterator
from contextlib import suppress

from hrxl.dice.expression import (
    COMPARISONS,
    Bracketed,
    ComputedTerm,
    Constant,
    Expression,
    FaceTest,
    Name,
    Operation,
    Term,
    bounds,
    is_fixed,
    names_in,
    nodes,
    terms,
)
from hrxl.errors import Problem, Refusal
from hrxl.functions.my_rules.rule import RESULT, WHEN, OwnRule, Step

_TURNED_ROUND = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class RuleReach:
    """Walks a rule's steps, keeping the tests that must have failed for a run to get that far."""

    def __init__(self, rule: OwnRule) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self._rule = rule
        self._failed: list[Expression] = []
        self._limits: dict[Expression, tuple[int, int]] = {}
        self._walk()

    def _walk(self) -> None:
        steps = self._rule.steps
        for step, before, after in zip(steps, [None, *steps], [*steps[1:], None], strict=False):
            if step.name and step.expression is not None:
                self._set(step.name, step.expression)
            elif step.heading == WHEN:
                self._test(step)
            elif not _has_a_test(before, step):
                if after:
                    message = f"this row is never reached, as row {step.row.number + 1} always ends the rule"
                    self.problems.append(
                        after.row.problem(after.heading, f"{message}; give that row a When, or put it last")
                    )
                return
        if steps and not any(map(self._is_settled, self._subjects())):
            message = "a roll that gets past this row is refused; end the rule with a row that has no When"
            self.notes.append(steps[-1].row.problem(WHEN if steps[-1].heading == RESULT else RESULT, message))

    def _set(self, name: Name, expression: Expression) -> None:
        self._failed = [
            test for test in self._failed if name.key not in {each.key for each in names_in(test)}
        ]
        self._limits.pop(Name(name.key), None)
        if is_fixed(expression) and not any(term.explode for term in terms(expression)):
            with suppress(Refusal):  # it divides by zero, which a roll will say
                self._limits[Name(name.key)] = bounds(expression)

    def _test(self, step: Step) -> None:
        test = step.expression
        assert test is not None
        if not _is_steady(test):
            return
        simple = _simple_test(test)
        if test in self._failed or (simple and not any(map(simple[1].holds, self._left(*simple)))):
            message = (
                "this can never hold, given the rows above; put the narrowest test first, or remove the row"
            )
            self.problems.append(step.row.problem(WHEN, message))
        self._failed.append(test)

    def _subjects(self) -> Iterator[Expression]:
        return (simple[0] for simple in map(_simple_test, self._failed) if simple)

    def _is_settled(self, subject: Expression) -> bool:
        return not self._left(subject)

    def _left(self, subject: Expression, *further: FaceTest) -> list[int]:
        """Values that the subject can still have: one for each way that the tests can come out."""
        failed = [simple[1] for simple in map(_simple_test, self._failed) if simple and simple[0] == subject]
        values = {test.number + by for test in (*failed, *further) for by in (-1, 0, 1)}
        if limits := self._limits.get(subject):
            values = {value for value in (*values, *limits) if limits[0] <= value <= limits[1]}
        return [value for value in values if not any(test.holds(value) for test in failed)]


def _has_a_test(before: Step | None, result: Step) -> bool:
    return bool(
        before and before.row is result.row and before.heading == WHEN and before.expression != Constant(True)
    )


def _is_steady(test: Expression) -> bool:
    """Whether it comes out the same each time, while its names stay as they are."""
    return not any(
        isinstance(node, Term | ComputedTerm | Bracketed)
        or (isinstance(node, Operation) and node.is_cell_function)
        for node in nodes(test)
    )


def _simple_test(test: Expression) -> tuple[Expression, FaceTest] | None:
    """What is compared and how, for a test such as total >= 7."""
    if not isinstance(test, Operation) or test.name not in COMPARISONS:
        return None
    subject, number = test.arguments
    sign = test.name
    if isinstance(subject, int):
        subject, number, sign = number, subject, _TURNED_ROUND.get(sign, sign)
    if not isinstance(number, int):
        return None
    return Name(subject.key) if isinstance(subject, Name) else subject, FaceTest(sign, number)
