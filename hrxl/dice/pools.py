"""Dice that are kept apart, so that a rule can ask for the highest, the lowest, or how many show a face."""

from typing import Literal, NamedTuple

from hrxl.dice.expression import FaceTest, Term


class PoolQuestion(NamedTuple):
    """Something to know about a pool. Its answer can be put together from each die's own."""

    kind: Literal["total", "highest", "lowest", "count"]
    test: FaceTest | None = None

    def of_one_die(self, term: Term, value: int) -> int:
        if self.test:
            return int(self.test.holds(value))
        return term.score(value) if self.kind == "total" else value

    def of_dice(self, term: Term, values: tuple[int, ...]) -> int:
        answers = [self.of_one_die(term, value) for value in values]
        if self.kind in ("total", "count"):
            return sum(answers)
        return max(answers, default=0) if self.kind == "highest" else min(answers, default=0)


TOTAL = PoolQuestion("total")


class Pool(NamedTuple):
    """A term's kept dice. For exact odds there are no `values`, only the `answers` given about it so far."""

    term: Term
    values: tuple[int, ...] | None = None
    answers: tuple[tuple[PoolQuestion, int], ...] = ()
