"""A GM's rule as a web page's script takes it: its exact odds for each choice of its inputs."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import Any

from hrxl.dice.exact import shared_budget
from hrxl.dice.operations import Value, as_words
from hrxl.handouts.entry import Remarks
from hrxl.handouts.rolling.cells import TextPacker
from hrxl.handouts.rolling.tables import TablePacker
from hrxl.handouts.rule_odds import Chances, Outcome, RuleOdds, Unfinished
from hrxl.handouts.usual_inputs import UsualInput
from hrxl.wording import number, printable, series

# Work is in the steps that exact odds count, of which twelve million take about a second.
_WORK_FOR_A_RULE, _WORK_FOR_A_PAGE = 12_000_000, 180_000_000
_LIKELY_TO_NEED_LESS = 4  # rules, for each that uses all of its share
_FEWEST_VALUES = 6  # of an input, below which the GM is told
_WORK_TO_START = 2_000  # for each choice of inputs
_MOST_CHANCES = 15_000  # in all of a rule's different odds, which keeps it to about 250 KB
_DIGITS = 10  # of a chance; no table will roll often enough to tell
_RARER = 2  # times as far off is a number below 0, and so is any value of an input that has a default

_Choice = tuple[Value, ...]  # a value for each input


class PageWork:
    """The work that a page's rules may still have. What a simple one does not need goes to the rest."""

    def __init__(self, rule_count: int, remarks: Remarks) -> None:
        self.remarks = remarks
        self._left, self._rules_left = float(_WORK_FOR_A_PAGE), rule_count

    def next_share(self) -> float:
        self._rules_left -= 1
        return min(
            _WORK_FOR_A_RULE, _LIKELY_TO_NEED_LESS * self._left / (self._rules_left + _LIKELY_TO_NEED_LESS)
        )

    def spend(self, work: float) -> None:
        self._left = max(0, self._left - work)


def rule_button(odds: RuleOdds, tables: TablePacker, work: PageWork) -> dict[str, Any] | None:
    """The rule's button, or None if the page cannot roll it."""
    if odds.inputs is None or odds.at_the_start is None:
        return None
    values, found = _odds_round_the_start(odds, odds.inputs, work)
    outcomes = list(dict.fromkeys(outcome for chances in found.values() for outcome in chances or ()))
    texts = TextPacker(tables.audience, tables.odds)
    said = [_packed(outcome, texts) for outcome in outcomes]
    own_names = {name for step in odds.rule.steps for name in step.known}
    if not tables.take(texts.needs, own_names):
        return None
    if narrow := list(_narrow_inputs(odds.inputs, values)):
        work.remarks.others.append(
            f"{odds.rule.name}'s odds are slow to work out, so its button offers only {series(narrow)}."
        )
    places = {outcome: place for place, outcome in enumerate(outcomes)}
    spreads = {
        each: place for place, each in enumerate(dict.fromkeys(map(_frozen, filter(None, found.values()))))
    }
    picks = {choice: spreads[_frozen(chances)] if chances else None for choice, chances in found.items()}
    groups = [_groups(values, at, picks) for at in range(len(values))]
    is_by_chance = any(len(each) > 1 for each in spreads) or any(isinstance(each, dict) for each in said)
    return {
        "label": "Roll" if is_by_chance else "Work out",
        "inputs": [_input(*pair) for pair in zip(odds.inputs, groups, strict=True)],
        "picks": [picks[choice] for choice in product(*([run[0] for run in runs] for runs in groups))],
        "spreads": [
            [[places[outcome] for outcome, _ in each], [float(f"{chance:.{_DIGITS}g}") for _, chance in each]]
            for each in spreads
        ],
        "outcomes": said,
    }


def _frozen(chances: Chances) -> tuple[tuple[Outcome, float], ...]:
    return tuple(chances.items())


def _odds_round_the_start(
    odds: RuleOdds, inputs: Sequence[UsualInput], work: PageWork
) -> tuple[list[list[Value]], dict[_Choice, Chances | None]]:
    """The values that each input gets, and the odds for every choice of them.

    The ranges widen from the starting values, until they are whole or the rule has had its share.
    """
    values = [[each.start] for each in inputs]
    found: dict[_Choice, Chances | None] = {tuple(each.start for each in inputs): odds.at_the_start}
    different: set[object] = set()
    size = tried = 0
    share = work.next_share()
    with shared_budget() as budget:

        def has_had_its_share() -> bool:
            return size > _MOST_CHANCES or budget.spent + tried * _WORK_TO_START > share

        for at, value in _widenings(inputs):
            more = {}
            for choice in product(*values[:at], [value], *values[at + 1 :]):
                more[choice] = chances = odds.given(choice)
                tried += 1
                if chances and _frozen(chances) not in different:
                    different.add(_frozen(chances))
                    size += len(chances)
                if has_had_its_share():
                    break
            if has_had_its_share():
                break
            values[at].append(value)
            found |= more
        work.spend(budget.spent + tried * _WORK_TO_START)
    return _in_order(values, inputs), found


def _narrow_inputs(inputs: Sequence[UsualInput], values: list[list[Value]]) -> Iterator[str]:
    for usual, taken in zip(inputs, values, strict=True):
        if len(taken) < min(_FEWEST_VALUES, len(usual.values)):
            yield f"{usual.label} {_run_in_words(taken)}"


def _widenings(inputs: Sequence[UsualInput]) -> list[tuple[int, Value]]:
    """Each further value with its input's place: words and sizes of dice, then numbers from the nearest."""

    def remoteness(widening: tuple[int, Value]) -> float:
        each, value = inputs[widening[0]], widening[1]
        if not isinstance(each.values, range):
            return 0
        distance = abs(int(value) - int(each.start))
        weight = (_RARER if int(value) < 0 else 1) * (1 if each.wanted.default is None else _RARER)
        return weight * distance / len(each.values)

    further = [(at, value) for at, each in enumerate(inputs) for value in each.values if value != each.start]
    return sorted(further, key=remoteness)


def _in_order(values: list[list[Value]], inputs: Sequence[UsualInput]) -> list[list[Value]]:
    return [sorted(taken, key=each.values.index) for taken, each in zip(values, inputs, strict=True)]


def _groups(values: list[list[Value]], at: int, picks: dict[_Choice, int | None]) -> list[list[Value]]:
    """One input's values in runs that make no difference, less those for which there is never an answer."""

    def answers(value: Value) -> list[int | None]:
        return [picks[choice] for choice in product(*values[:at], [value], *values[at + 1 :])]

    kept = [value for value in values[at] if any(each is not None for each in answers(value))]
    is_a_range = all(type(value) is int for value in kept) and len(kept) == int(kept[-1]) - int(kept[0]) + 1
    return [list(run) for _, run in groupby(kept, answers)] if is_a_range else [[value] for value in kept]


def _input(usual: UsualInput, groups: list[list[Value]]) -> dict[str, Any]:
    return {
        "label": usual.label,
        "options": list(map(_run_in_words, groups)),
        "start": next(at for at, run in enumerate(groups) if usual.start in run),
    }


def _run_in_words(run: Sequence[Value]) -> str:
    return " to ".join(dict.fromkeys(map(_value_in_words, (run[0], run[-1]))))


def _value_in_words(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return printable(value) if isinstance(value, str) else number(value)


def _packed(outcome: Outcome, texts: TextPacker) -> Any:
    """An outcome as its words, or as the parts that the script has yet to roll."""
    if not isinstance(outcome, Unfinished):
        return as_words(outcome)
    return {"parts": list(_parts(outcome, texts)), "asValue": outcome.is_a_value}


def _parts(outcome: Unfinished, texts: TextPacker) -> Iterator[Any]:
    for text, value in outcome.pieces():
        yield from texts.text(text) if text else ()
        if value:
            yield {"words": value}
