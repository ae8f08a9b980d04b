"""The source that gives every outcome at once, and with it any rule's exact odds.

The rule is run again for each way that its questions can be answered. A question's answers are merged first
(a test has two, however many faces), and a repeat is solved state by state instead of path by path.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from hrxl.dice.evaluation import Scope, evaluate
from hrxl.dice.expression import Expression, Term, is_fixed
from hrxl.dice.odds import TAIL, Budget, Odds, added, combined
from hrxl.dice.operations import whole
from hrxl.dice.pool_odds import PoolOdds
from hrxl.dice.pools import Pool, PoolQuestion
from hrxl.dice.source import DiceSource, T
from hrxl.dice.totals import Totals
from hrxl.errors import Refusal

MOST_ROUNDS = 10_000  # of one repeat

_RULE_STEP = 2  # a step of a rule's own code takes as long as this many of plain arithmetic
_RUN_COST = 14
_QUESTION_COST = 4
_JOIN_COST = 2  # for each pair of values
# These are in steps of plain arithmetic.
_CONCLUSION_COST = 16  # for each total
_WORDS_COST, _LETTER_COST = 200, 4  # for each result in words, such as a table's row

_NEVER_ENDS = "This roll can never end; change the rule so that it can"

_SHARED: ContextVar[Totals | None] = ContextVar("shared", default=None)


def odds_of_rule(rule: Callable[[DiceSource], T]) -> Odds[T]:
    """The chance of each result that the rule can give."""
    source = EveryOutcome(_SHARED.get() or Totals())
    return source.odds(lambda: rule(source))


@contextmanager
def shared_budget() -> Iterator[Budget]:
    """Gives one budget to all the rules whose odds are worked out inside."""
    totals = Totals()
    before = _SHARED.set(totals)
    try:
        yield totals.budget
    finally:
        _SHARED.reset(before)


class _Concluded(Exception):
    """Ends a run of a rule with all the results that its last dice can give."""

    def __init__(self, odds: Odds[Any]) -> None:
        self.odds = odds


@dataclass
class _Question:
    answers: list[tuple[Any, int]]
    denominator: int
    chosen: int = 0


@dataclass
class _Path:
    """The questions of one run of a rule, and the answer being tried for each."""

    questions: list[_Question] = field(default_factory=list)
    asked: int = 0
    endless: bool = False

    def advance(self) -> bool:
        """Moves on to the next set of answers. False once there is none."""
        while self.questions and self.questions[-1].chosen + 1 == len(self.questions[-1].answers):
            self.questions.pop()
        if self.questions:
            self.questions[-1].chosen += 1
        self.asked = 0
        return bool(self.questions)


class EveryOutcome(DiceSource):
    """Answers a rule's questions one way on each run, until every way has been tried."""

    rolls = False

    def __init__(self, totals: Totals) -> None:
        self._totals = totals
        self._budget = totals.budget.part(_RULE_STEP)
        self._path = _Path()
        self._pools = PoolOdds(totals.budget)
        self._parts: dict[Hashable, Odds[Any]] = {}

    def odds(self, part: Callable[[], T]) -> Odds[T]:
        """The odds of what `part` returns, found by running it once for each path."""
        outer, path = self._path, _Path()
        self._path = path
        by_denominator: dict[int, dict[T, int]] = defaultdict(lambda: defaultdict(int))
        while True:
            ending = None
            try:
                outcome = part()
            except _Concluded as concluded:
                ending = concluded.odds
            weight = denominator = 1
            for question in path.questions:
                weight *= question.answers[question.chosen][1]
                denominator *= question.denominator
            self._budget.spend(_RUN_COST + _QUESTION_COST * len(path.questions))
            if len(path.questions) > 1:
                self._totals.budget.spend_on_product(denominator)
            if ending is None:
                weights = by_denominator[denominator]
                if isinstance(outcome, str) and outcome not in weights:
                    self._totals.budget.spend(_WORDS_COST + _LETTER_COST * len(outcome))
                weights[outcome] += weight
            else:
                path.endless |= ending.endless
                weights = by_denominator[denominator * ending.denominator]
                for outcome, share in ending.weights.items():
                    weights[outcome] += weight * share
            if not path.advance():
                break
        self._path = outer
        return added(
            ((weights, denominator) for denominator, weights in by_denominator.items()), path.endless
        )

    def _ask(self, work_out: Callable[[], Odds[T]]) -> T:
        """This run's answer to the next question, whose odds are worked out only when it is first met."""
        path = self._path
        if path.asked == len(path.questions):
            odds = work_out()
            path.questions.append(_Question(list(odds.weights.items()), odds.denominator))
            path.endless |= odds.endless
        question = path.questions[path.asked]
        path.asked += 1
        answer: T = question.answers[question.chosen][0]
        return answer

    def _odds_of(self, dice: Expression) -> Odds[int]:
        if is_fixed(dice):
            return self._totals.odds(dice)
        return self._known_odds(lambda: whole(evaluate(dice, Scope(self, "", {}))), dice)

    def _known_odds(self, part: Callable[[], T], known_as: Hashable) -> Odds[T]:
        if (odds := self._parts.get(known_as)) is None:
            odds = self._parts[known_as] = self.odds(part)
        return odds

    def total(self, dice: Expression, purpose: str) -> int:
        return self._ask(lambda: self._odds_of(dice))

    def pool(self, term: Term, purpose: str) -> Pool:
        return Pool(term)

    def ask(self, pool: Pool, question: PoolQuestion) -> tuple[int, Pool]:
        for asked, answer in pool.answers:
            if asked == question:
                return answer, pool
        answer = self._ask(lambda: self._pools.next_answer(pool, question))
        return answer, Pool(pool.term, None, (*pool.answers, (question, answer)))

    def read(self, dice: Expression, purpose: str, meaning: Callable[[int], T]) -> T:
        def meanings() -> Odds[T]:
            totals = self._odds_of(dice)
            self._budget.spend(len(totals.weights) * 2 + _RUN_COST)
            return totals.map(meaning)

        return self._ask(meanings)

    def conclude(self, dice: Expression, purpose: str, meaning: Callable[[int], T]) -> T:
        totals = self._odds_of(dice)
        self._totals.budget.spend(len(totals.weights) * _CONCLUSION_COST)
        self._totals.budget.spend(len(totals.weights) * 2, totals.denominator.bit_length())
        raise _Concluded(totals.map(meaning))

    def conclude_with(self, part: Callable[[], T]) -> T:
        raise _Concluded(self.odds(part))

    def effort(self, steps: int) -> None:
        self._budget.spend(steps)

    def outcome_of(self, part: Callable[[], T], known_as: Hashable = None) -> T:
        return self._ask(lambda: self.odds(part) if known_as is None else self._known_odds(part, known_as))

    def joined(self, parts: Sequence[Callable[[], T]], joins: Sequence[Callable[[T, T], T]]) -> T:
        def results() -> Odds[T]:
            odds = self.odds(parts[0])
            for part, join in zip(parts[1:], joins, strict=True):
                right = self.odds(part)
                self._budget.spend(len(odds.weights) * len(right.weights) * _JOIN_COST)
                odds = combined(odds, right, join, self._budget)
            return odds

        return self._ask(results)

    def repeat(self, state: T, step: Callable[[T], T], until: Callable[[T], bool]) -> T:
        return self._ask(lambda: self._final_states(state, step, until))

    def _final_states(self, start: T, step: Callable[[T], T], until: Callable[[T], bool]) -> Odds[T]:
        """The odds of the states in which a repeat ends, with equal states merged after each step."""
        moves: dict[T, Odds[T]] = {}
        finished = []
        current = Odds({start: 1}, 1)
        has_looked_for_traps = False
        for _ in range(MOST_ROUNDS):
            going = {state: weight for state, weight in current.weights.items() if not until(state)}
            ended = {state: weight for state, weight in current.weights.items() if state not in going}
            finished.append((ended, current.denominator))
            if sum(going.values()) * TAIL < current.denominator:
                return added(finished, endless=bool(going) or any(move.endless for move in moves.values()))
            if not has_looked_for_traps and going.keys() <= moves.keys():
                has_looked_for_traps = True
                _refuse_a_trap(moves)
            shares = []
            for state, weight in going.items():
                if state not in moves:
                    moves[state] = self._moves_from(state, step)
                move = moves[state]
                self._budget.spend(len(move.weights) * 2 + 4, current.denominator.bit_length())
                onward = {following: weight * share for following, share in move.weights.items()}
                shares.append((onward, current.denominator * move.denominator))
            current = added(shares, endless=False)
        raise Refusal(f"This roll can go on for more than {MOST_ROUNDS:,} steps; let it end sooner")

    def _moves_from(self, state: T, step: Callable[[T], T]) -> Odds[T]:
        """Where a state goes once it changes: rounds in which nothing happens only put that off."""
        moves = self.odds(lambda: step(state))
        onward = {following: weight for following, weight in moves.weights.items() if following != state}
        if not onward:
            raise Refusal(_NEVER_ENDS)
        return Odds(onward, moves.denominator - moves.weights.get(state, 0), moves.endless)


def _refuse_a_trap(moves: Mapping[T, Odds[T]]) -> None:
    """Refuses if some state leads only to others from which there is no end either."""
    leading_to = defaultdict(list)
    for state, move in moves.items():
        for following in move.weights:
            leading_to[following].append(state)
    ways_out = [state for state in leading_to if state not in moves]  # those that end, or are yet to be tried
    trapped = set(moves)
    for way_out in ways_out:  # it grows
        freed = trapped.intersection(leading_to[way_out])
        trapped -= freed
        ways_out += freed
    if trapped:
        raise Refusal(_NEVER_ENDS)
