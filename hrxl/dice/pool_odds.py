"""The exact odds of the answers to some questions about one pool, without listing every way it can fall."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from hrxl.dice.expression import Term
from hrxl.dice.odds import Budget, Odds, combined
from hrxl.dice.pools import TOTAL, Pool, PoolQuestion
from hrxl.dice.term_odds import die_odds, kept_dice_odds

Answers = tuple[int, ...]  # one for each question

_JOINING: dict[str, Callable[[int, int], int]] = {
    "total": operator.add,
    "count": operator.add,
    "highest": max,
    "lowest": min,
}
_JOIN_COST = 10  # in steps


class PoolOdds:
    """Works out the odds of a pool's next answer, given its earlier ones."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[
            tuple[Term, tuple[PoolQuestion, ...]], tuple[dict[Answers, dict[int, int]], bool]
        ] = {}

    def next_answer(self, pool: Pool, question: PoolQuestion) -> Odds[int]:
        questions = (*(asked for asked, _ in pool.answers), question)
        if (pool.term, questions) not in self._known:
            joint = _joint_odds(pool.term, questions, self._budget.part())
            by_earlier: dict[Answers, dict[int, int]] = defaultdict(dict)
            for answers, weight in sorted(joint.weights.items()):
                by_earlier[answers[:-1]][answers[-1]] = weight
            self._known[pool.term, questions] = by_earlier, joint.endless
        by_earlier, endless = self._known[pool.term, questions]
        weights = by_earlier[tuple(answer for _, answer in pool.answers)]
        return Odds(weights, sum(weights.values()), endless)


def _joint_odds(term: Term, questions: Sequence[PoolQuestion], budget: Budget) -> Odds[Answers]:
    if term.advantage:
        once = _joint_odds(replace(term, advantage=0), [TOTAL, *questions], budget)

        def better(first: Answers, second: Answers) -> Answers:
            return (second if (second[0] - first[0]) * term.advantage > 0 else first)[1:]

        return combined(once, once, better, budget)
    if term.kept == 0:
        return Odds({(0,) * len(questions): 1}, 1)
    if term.kept < term.count:
        kept = kept_dice_odds(term, budget)
        return kept.map(lambda values: tuple(question.of_dice(term, values) for question in questions))
    joinings = [_JOINING[question.kind] for question in questions]

    def join(left: Answers, right: Answers) -> Answers:
        return tuple([joining(a, b) for joining, a, b in zip(joinings, left, right, strict=True)])

    one = die_odds(
        term, lambda value: tuple([each.of_one_die(term, value) for each in questions]), join, budget
    )
    return _of_several(one, term.count, join, budget)


def _of_several(
    one: Odds[Answers], count: int, join: Callable[[Answers, Answers], Answers], budget: Budget
) -> Odds[Answers]:
    """The answers for `count` such dice, which are added one at a time."""
    # Each set of answers goes by its place in `found`, since joining and hashing them is most of the work.
    found = list(one.weights)
    places = {answers: place for place, answers in enumerate(found)}
    moves: list[list[tuple[int, int]]] = []
    weights, bits = list(one.weights.values()), one.denominator.bit_length()
    for added_so_far in range(1, count):
        budget.spend((len(found) - len(moves)) * len(one.weights) * _JOIN_COST)
        for answers in found[len(moves) :]:
            shares: dict[int, int] = defaultdict(int)
            for die, share in one.weights.items():
                joined = join(answers, die)
                if joined not in places:
                    places[joined] = len(found)
                    found.append(joined)
                shares[places[joined]] += share
            moves.append(list(shares.items()))
        budget.spend(len(weights) * len(one.weights) / 2, bits * added_so_far)
        before, weights = weights, [0] * len(found)
        for weight, move in zip(before, moves, strict=True):
            for place, share in move:
                weights[place] += weight * share
    possible = {answers: weight for answers, weight in zip(found, weights, strict=True) if weight}
    return Odds(possible, one.denominator**count, one.endless)
