"""Advantage and disadvantage: rolling a check twice, and keeping the better or the worse."""

import re
from dataclasses import replace
from typing import NamedTuple

from hrxl.dice.expression import Expression, with_advantage
from hrxl.functions.arguments import Parameter
from hrxl.functions.traits import GivenTraits
from hrxl.tables.cells import Cell

_WORTH = {"adv": 1, "advantage": 1, "dis": -1, "disadvantage": -1}
ADVANTAGE_WORDS = tuple(_WORTH)
_WORD = re.compile(rf"(?<![a-z])({'|'.join(_WORTH)})(?![a-z])", re.IGNORECASE)


class WithAdvantage(NamedTuple):
    """A number, and 1 for advantage, -1 for disadvantage or 0 for neither."""

    number: int
    advantage: int = 0


def advantage_in(chosen: GivenTraits) -> int:
    """Gives 1 for advantage, -1 for disadvantage, and 0 for neither or both."""
    return sum({_WORTH[word] for word in chosen.words if word in _WORTH})


def best_of_two(dice: Expression, advantage: int) -> Expression:
    """Gives the dice with their first term rolled twice: with 1 the higher is kept, and with -1 the lower."""
    return (with_advantage(dice, advantage) or dice) if advantage else dice


def or_with_advantage(number: Parameter) -> Parameter:
    """Gives a parameter that also takes adv or dis beside its whole number, as in "2 adv"."""

    def read(cell: Cell) -> WithAdvantage:
        words = _WORD.findall(cell) if isinstance(cell, str) else []
        if not words:
            return WithAdvantage(number.read(cell))
        rest = _WORD.sub("", str(cell)).strip(" ,;")
        value = number.default if number.optional and not rest else number.read(rest or cell)
        return WithAdvantage(value, advantage_in(GivenTraits([word.lower() for word in words])))

    default = WithAdvantage(number.default) if number.optional else None
    return replace(
        number, help=f'{number.help} adv or dis may follow, as in "2 adv".', read=read, default=default
    )
