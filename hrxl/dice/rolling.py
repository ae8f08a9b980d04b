"""Working out the total of fixed dice from faces, wherever the faces come from."""

from collections.abc import Callable
from typing import NamedTuple

from hrxl.dice.expression import MOST_DICE, OPERATIONS, Chain, Expression, Tagged, Term
from hrxl.errors import Refusal

Draw = Callable[[int, range], list[int]]  # how many dice, and their faces -> the faces that fell


class RolledDie(NamedTuple):
    """One die as it ended, with the faces it showed on the way: `1→4`, `6!+2`."""

    value: int
    history: str
    is_kept: bool = True


class RolledTerm(NamedTuple):
    """A term and each of its dice, dropped ones included."""

    term: Term
    dice: list[RolledDie]


def roll(dice: Expression, draw: Draw, record: list[RolledTerm] | None = None) -> int:
    """The total. Each term's dice are added to `record`, from left to right."""
    if isinstance(dice, Term):
        return _roll_twice(dice, draw, record) if dice.advantage else _roll_term(dice, draw, record)
    if isinstance(dice, int):
        return dice
    if isinstance(dice, Tagged):
        return roll(dice.inner, draw, record)
    assert isinstance(dice, Chain), "only fixed dice come here"
    total = roll(dice.first, draw, record)
    for sign, operand in dice.rest:
        total = OPERATIONS[sign](total, roll(operand, draw, record))
    return total


def _roll_twice(term: Term, draw: Draw, record: list[RolledTerm] | None) -> int:
    """Rolls a term that has advantage or disadvantage. Of two equal totals, the first is kept."""
    both: list[RolledTerm] = []
    totals = [_roll_term(term, draw, both), _roll_term(term, draw, both)]
    better = totals.index(max(totals) if term.advantage > 0 else min(totals))
    if record is not None:
        dice = [
            die._replace(is_kept=die.is_kept and attempt == better)
            for attempt, rolled in enumerate(both)
            for die in rolled.dice
        ]
        record.append(RolledTerm(term, dice))
    return totals[better]


def _roll_term(term: Term, draw: Draw, record: list[RolledTerm] | None) -> int:
    values = draw(term.count * term.digits, term.faces)
    if term.digits > 1:
        digits = "".join(map(str, values))
        values = [int(digits[at : at + term.digits]) for at in range(0, len(digits), term.digits)]
    fallen = None
    if term.reroll or term.explode or term.floor is not None or term.cap is not None:
        fallen = _finish(term, values, draw)
        values = [each.value for each in fallen]
    if record is not None:
        fallen = fallen or [RolledDie(value, str(value)) for value in values]
        record.append(RolledTerm(term, _with_dropped_marked(term, fallen)))
    if term.drop_lowest or term.drop_highest:
        values = sorted(values)[term.drop_lowest : term.count - term.drop_highest]
    return sum(map(term.score, values)) if term.successes else sum(values)


def _with_dropped_marked(term: Term, dice: list[RolledDie]) -> list[RolledDie]:
    if not (term.drop_lowest or term.drop_highest):
        return dice
    ranked = sorted(range(len(dice)), key=lambda place: dice[place].value)
    kept = set(ranked[term.drop_lowest : len(dice) - term.drop_highest])
    return [die._replace(is_kept=place in kept) for place, die in enumerate(dice)]


def _finish(term: Term, first_faces: list[int], draw: Draw) -> list[RolledDie]:
    """Rerolls and explodes each die to its end before the next."""
    drawn = len(first_faces)

    def another() -> int:
        nonlocal drawn
        drawn += 1
        if drawn > MOST_DICE:
            raise Refusal(f"{term.text} went past {MOST_DICE:,} dice; reroll or explode fewer of them")
        return draw(1, term.faces)[0]

    fallen = []

    def settle(value: int, history: str) -> None:
        clamped = term.clamp(value)
        fallen.append(RolledDie(clamped, history if clamped == value else f"{history} as {clamped}"))

    for face in first_faces:
        value, history = 0, ""
        while True:
            while face in term.reroll:
                history, face = f"{history}{face}→", another()
                if term.reroll_once:
                    break
            value, history = value + face, f"{history}{face}"
            if face not in term.explode:
                break
            if term.successes:  # the explosion is a further die to count
                settle(value, f"{history}!")
                value, history = 0, ""
            else:
                history += "!+"
            face = another()
        settle(value, history)
    return fallen
