"""The exact odds of a GM's rule, as far as a handout's audience may know them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import NamedTuple

from hrxl.dice.expression import Bracketed, Constant, Expression, Operation, words_in_brackets
from hrxl.dice.operations import Unrolled, Value, as_words
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.calls import odds_in_campaign
from hrxl.functions.my_rules.rule import RESULT, OwnRule, Step
from hrxl.functions.odds_functions import chances
from hrxl.functions.results.brackets import table_of
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.filling import outermost
from hrxl.handouts.audience import Audience
from hrxl.handouts.odds_guard import OddsGuard
from hrxl.handouts.usual_inputs import usual_inputs
from hrxl.tables.cells import ShownNumber, text_of
from hrxl.tables.results import Link, bracketed, placed_parts
from hrxl.tables.sheet_reads import OWN_RULE
from hrxl.wording import number, percent, printable, series

_LONGEST_LINE = 120  # characters
_MOST_NUMBERS_LISTED = 4
_RARE, _ROUNDING = 0.025, 1e-9
# No printable text has these, so they can mark a result on its way through the odds.
_IS_WORDS, _IS_A_VALUE, _BETWEEN_PIECES = "\1", "\2", "\0"


class Unfinished(NamedTuple):
    """A result that has dice or tables still to roll, as the page rolls a table's cell.

    Its `text` has the values of the rule's own names filled in, each between two marks.
    """

    text: str
    is_a_value: bool = False  # it is one table, whose lone dice then give only their total

    def pieces(self) -> Iterator[tuple[str, str]]:
        """Each stretch of the result as it was typed, with the value that follows it."""
        pieces = self.text.split(_BETWEEN_PIECES)
        return zip_longest(pieces[::2], pieces[1::2], fillvalue="")


Outcome = int | float | str | Unfinished
Chances = dict[Outcome, float]


class RuleOdds:
    """Works out a rule's odds for any choice of its inputs."""

    def __init__(self, rule: OwnRule, audience: Audience) -> None:
        self.rule = rule
        self.inputs = usual_inputs(rule)
        self._audience = audience
        self._guard = OddsGuard(audience)
        self._unfinished = replace(rule, steps=[self._left_unfinished(step) for step in rule.steps])

    @cached_property
    def at_the_start(self) -> Chances | None:
        return None if self.inputs is None else self.given([each.start for each in self.inputs])

    def given(self, values: Sequence[Value]) -> Chances | None:
        """Each outcome's chance. None if the rule refuses, rests on a secret, or leaves a roll undone."""
        rulebook = self._audience.rulebook
        given: dict[str, Expression] = {
            each.wanted.key: value if type(value) is int else Constant(value)
            for each, value in zip(self.inputs or (), values, strict=True)
        }

        def run(dice: DiceSource) -> Value:
            state: CallState = dice.context
            return dice.conclude_with(lambda: state.run_rule(self._unfinished, given, outermost(dice)))

        try:
            with rulebook.reads.apart() as read:
                odds = odds_in_campaign(rulebook, run)
            if any(isinstance(each, Unrolled) for each in odds.weights):
                return None
            found = chances(odds.map(_plain), self._order)
        except Refusal:
            return None
        if not self._guard.allows(frozenset([OWN_RULE + self.rule.name, *read]), found):
            return None
        return {_outcome(result): chance for result, chance in found.items()}

    def in_a_line(self) -> str:
        """The odds for the inputs' starting values; "" if they are no matter of chance, or too long."""
        found = self.at_the_start
        if not found or len(found) == 1:
            return ""
        numbers = [each for each in found if isinstance(each, int | float)]
        if len(numbers) == len(found) > _MOST_NUMBERS_LISTED:
            mean = round(sum(each * found[each] for each in numbers), 1)
            odds = f"{number(mean)} on average, {_most_often(numbers, found)}"
        else:
            odds = " · ".join(
                f"{self._outcome_in_words(each)} ({percent(chance)})" for each, chance in found.items()
            )
        lines = (f"Odds{self._supposing(with_zeros)}: {odds}" for with_zeros in (True, False))
        return next((line for line in lines if len(line) <= _LONGEST_LINE and "\n" not in line), "")

    def _supposing(self, with_zeros: bool) -> str:
        """The starting values that a reader must know of: each number, and whatever has no default."""
        told = [
            f"{each.label} is {printable(as_words(each.start))}"
            for each in self.inputs or ()
            if each.wanted.default is None or (type(each.start) is int and (each.start or with_zeros))
        ]
        return f" if {series(told)}" if told else ""

    def _outcome_in_words(self, outcome: Outcome) -> str:
        if not isinstance(outcome, Unfinished):
            return outcome if isinstance(outcome, str) else number(outcome)
        pieces = (text + (value and bracketed(f'"{value}"')) for text, value in outcome.pieces())
        return self._audience.words("".join(pieces))

    @cached_property
    def _order(self) -> list[str]:
        """The Results that are known beforehand, from the top."""
        results = (
            step.expression for step in self._unfinished.steps if isinstance(step.expression, Constant)
        )
        return [each.value for each in results if isinstance(each.value, str)]

    def _left_unfinished(self, step: Step) -> Step:
        """A Result that fills in the rule's own names, and leaves its other dice and tables as written."""
        if step.heading != RESULT:
            return step
        if step.words is not None and step.is_words(self._audience.rulebook):
            if not step.is_more_than_words:
                return replace(step, expression=Constant(step.words), words=None)
            return replace(step, expression=_joined(list(_pieces_of(step.words, step))), words=None)
        if isinstance(step.expression, Bracketed) and step.names_used.isdisjoint(step.known):
            meanings = self._audience.brackets.within(step.expression.text, None)
            if meanings and table_of(meanings[0]):
                return replace(step, expression=Constant(_IS_A_VALUE + bracketed(step.expression.text)))
        return step


def _most_often(numbers: Sequence[float], found: Chances) -> str:
    """The run of numbers that is left when the rarest fortieth is cut from each end."""
    at_most = dict(zip(numbers, accumulate(found[each] for each in numbers), strict=True))
    low = next(each for each in numbers if at_most[each] > _RARE + _ROUNDING)
    high = next(each for each in numbers if at_most[each] >= 1 - _RARE - _ROUNDING)
    lead = "from" if (low, high) == (numbers[0], numbers[-1]) else "nearly always"
    return f"{lead} {number(low)} to {number(high)}"


def _pieces_of(words: str, step: Step) -> Iterator[Expression]:
    """The words, cut at each bracket that uses one of the rule's names."""
    text, done = _IS_WORDS, 0
    for placed in placed_parts(words):
        part = placed.part
        if isinstance(part, Link) and not words_in_brackets(part.text).isdisjoint(step.known):
            yield Constant(f"{text}{words[done : placed.start]}{_BETWEEN_PIECES}")
            yield Bracketed(part.text)
            text, done = _BETWEEN_PIECES, placed.end
    yield Constant(text + words[done:])


def _joined(pieces: Sequence[Expression]) -> Expression:
    return Operation("&", tuple(pieces)) if len(pieces) > 1 else pieces[0]


def _plain(result: Value) -> Value:
    """A truth, or a number in a table's own format, as the words that a cell shows."""
    if isinstance(result, ShownNumber):
        return result.number if str(result) == text_of(result.number) else str(result)
    return as_words(result) if isinstance(result, bool) else result


def _outcome(result: Value) -> Outcome:
    if not isinstance(result, str):
        return result
    if not result.startswith((_IS_WORDS, _IS_A_VALUE)):
        return printable(result)
    return Unfinished(result[1:], is_a_value=result.startswith(_IS_A_VALUE))
