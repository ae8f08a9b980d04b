"""What a rule may ask of its dice.

A rule is written once against `DiceSource`. It asks for as little as it needs (a test rather than a total,
a repeat rather than a loop), because the source that works out exact odds merges equal answers.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from hrxl.dice.expression import Expression, Term, plus
from hrxl.dice.pools import Pool, PoolQuestion

T = TypeVar("T", bound=Hashable)


class DiceSource(ABC):
    """Where a rule's dice come from.

    A `purpose` says what the dice are for. Labelled dice hash it, so a released one never changes.
    """

    #: False while every outcome is being followed at once.
    rolls = True
    #: True when the dice are real ones, so that only dice a GM owns can be asked for.
    typed = False
    #: What knows the campaign's tables, rules and functions, for dice that name one: an `evaluation.Context`.
    context: Any = None

    @abstractmethod
    def total(self, dice: Expression, purpose: str) -> int: ...

    @abstractmethod
    def pool(self, term: Term, purpose: str) -> Pool:
        """A term's dice, kept apart for `ask`."""

    def ask(self, pool: Pool, question: PoolQuestion) -> tuple[int, Pool]:
        """The answer to a question about a pool, and the pool to put any further question to."""
        return question.of_dice(pool.term, pool.values or ()), pool

    def read(self, dice: Expression, purpose: str, meaning: Callable[[int], T]) -> T:
        """What the total means, such as whether it hits."""
        return meaning(self.total(dice, purpose))

    def conclude(self, dice: Expression, purpose: str, meaning: Callable[[int], T]) -> T:
        """`read`, where the meaning is the rule's result and all that follows is detail.

        Exact odds then take every total at once, and do not run the rule again for each.
        """
        return self.read(dice, purpose, meaning)

    def conclude_with(self, part: Callable[[], T]) -> T:
        """`outcome_of`, for a part whose result is the rule's own. Exact odds then run the rule only once."""
        return part()

    def on_table(
        self, dice: Expression, purpose: str, row_for: Callable[[int], T], modifier: Expression = 0
    ) -> T:
        """`read`, for a table's own die and what is added to it."""
        return self.read(plus(dice, modifier), purpose, row_for)

    def repeat(self, state: T, step: Callable[[T], T], until: Callable[[T], bool]) -> T:
        """The state once it is final. `step` may depend only on the state and on this source."""
        while not until(state):
            state = step(state)
        return state

    def outcome_of(self, part: Callable[[], T], known_as: Hashable = None) -> T:
        """A part of a rule whose dice matter to the rest only through its result.

        Parts that are `known_as` the same must have the same odds, which are then worked out once.
        """
        return part()

    def joined(self, parts: Sequence[Callable[[], T]], joins: Sequence[Callable[[T, T], T]]) -> T:
        """The results of parts that do not depend on each other, joined from left to right."""
        result = parts[0]()
        for part, join in zip(parts[1:], joins, strict=True):
            result = join(result, part())
        return result

    def rolls_details(self) -> bool:
        """Whether to roll dice that only add detail to the words, such as the 1d4 of "1d4 rats".

        Exact odds do not, nor do real dice once those typed in have run out.
        """
        return self.rolls

    def effort(self, steps: int) -> None:  # noqa: B027 - only the exact source has a budget
        """Reports heavy work between dice, so that odds which would take too long are refused in time."""

    def note(self, words: str) -> None:  # noqa: B027 - only a source that keeps a story listens
        """Adds to what EXPLAIN says."""
