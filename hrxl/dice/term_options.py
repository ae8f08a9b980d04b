"""Making one term of dice, such as 4d6r1kh3, from its count, its sides and its options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hrxl.dice.expression import MOST_SIDES, FaceTest, Term, die

DIGIT_DICE = {"66": 2, "666": 3}


class Option(NamedTuple):
    """One thing that is done to a term's dice: `r<=2` has the kind r, the sign <= and the number 2."""

    kind: str
    sign: str
    number: int | None


class UnsoundTerm(Exception):
    """Says what is wrong with a term, in words that follow the roll's own text."""


def make_term(text: str, count: int, sides: str, options: Sequence[Option], is_computed: bool) -> Term:
    """The term. One that `is_computed` may keep more dice than it has, or look for a face that it lacks."""
    if sides in DIGIT_DICE:
        return Term(text, count, range(1, 7), digits=DIGIT_DICE[sides])
    term = Term(text, count, _faces(sides))
    for option in options:
        term = _APPLY[option.kind](term, option, is_computed)
    _check_that_it_ends(term)
    if term.successes and term.explode and term.kept < term.count:
        raise UnsoundTerm("keeps some dice and also counts their explosions; leave out one of the two")
    return term


def _faces(sides: str) -> range:
    if sides == "f":
        return range(-1, 2)
    number = 100 if sides in ("%", "00") else int(sides)
    if not 1 <= number <= MOST_SIDES:
        raise UnsoundTerm(f"has a die that cannot be rolled; give it 1 to {MOST_SIDES:,} sides")
    return die(number).faces


def _keep(term: Term, option: Option, is_computed: bool) -> Term:
    number = 1 if option.number is None else option.number
    if is_computed:
        number = max(0, min(number, term.kept))
    elif number > term.kept:
        raise UnsoundTerm(f"keeps or drops {number} of only {term.kept} dice; lower that number")
    elif option.kind == "d" and number == term.kept:  # as in 4d4d4, which is likelier a slip for a sum
        raise UnsoundTerm("drops all its dice; drop fewer, or put a + between two terms")
    dropped = term.kept - number if option.kind.startswith("k") else number
    if option.kind in ("kl", "dh"):
        return replace(term, drop_highest=term.drop_highest + dropped)
    return replace(term, drop_lowest=term.drop_lowest + dropped)


def _reroll(term: Term, option: Option, is_computed: bool) -> Term:
    if term.reroll:
        raise UnsoundTerm("has two rerolls on one die; join them, as in r<=2")
    return replace(term, reroll=_some_faces(term, option, is_computed), reroll_once=option.kind == "ro")


def _explode(term: Term, option: Option, is_computed: bool) -> Term:
    if option.number is None:
        return replace(term, explode=term.explode or term.faces[-1:])
    if term.explode:
        raise UnsoundTerm("has two explosions on one die; join them, as in !>=5")
    return replace(term, explode=_some_faces(term, option, is_computed))


def _clamp(term: Term, option: Option, is_computed: bool) -> Term:
    term = replace(term, floor=option.number) if option.kind == "min" else replace(term, cap=option.number)
    if term.floor is not None and term.cap is not None and term.floor > term.cap:
        raise UnsoundTerm("has a min above its max; swap them")
    return term


def _count(term: Term, option: Option, is_computed: bool) -> Term:
    test = FaceTest(option.sign or "=", option.number or 0)
    if option.kind == "cs" and not term.successes:
        return replace(term, successes=test)
    if option.kind == "df" and term.successes and not term.failures:
        return replace(term, failures=test)
    raise UnsoundTerm("counts its dice in an order that cannot be read; write it like 6d10cs>=8df1")


def _some_faces(term: Term, option: Option, is_computed: bool) -> range:
    number, lowest, highest = option.number or 0, term.faces[0], term.faces[-1]
    low = {"<": lowest, "<=": lowest, ">": number + 1}.get(option.sign, number)
    high = {">": highest, ">=": highest, "<": number - 1}.get(option.sign, number)
    faces = range(max(low, lowest), min(high, highest) + 1)
    if not faces and not is_computed:
        raise UnsoundTerm(f"looks for a face that its die lacks; name one from {lowest} to {highest}")
    return faces or range(0)


def _check_that_it_ends(term: Term) -> None:
    rerolled = range(0) if term.reroll_once else term.reroll
    both = range(max(rerolled.start, term.explode.start), min(rerolled.stop, term.explode.stop))
    if len(rerolled) + len(term.explode) - len(both) == len(term.faces):
        raise UnsoundTerm("would never stop rolling; leave a face that is neither rerolled nor explodes")


_APPLY = {
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl"), _keep),
    **dict.fromkeys(("r", "ro"), _reroll),
    "!": _explode,
    **dict.fromkeys(("min", "max"), _clamp),
    **dict.fromkeys(("cs", "df"), _count),
}
