"""Reading a text as dice, or as a calculation with names in it. `parser` has the grammar."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from hrxl.dice.expression import (
    MOST_DICE,
    ComputedTerm,
    Expression,
    Operation,
    Tagged,
    Term,
    is_comparison,
    is_fixed,
    nodes,
    terms,
)
from hrxl.dice.parser import Names, Parser
from hrxl.dice.term_options import DIGIT_DICE
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.names import keyboard_form, quoted

MOST_CHARACTERS = 1_000

_START_OF_DICE = re.compile(
    r"[-+(\s]*(?:(?i:\d+\s*(?:$|[-+*x/.)d]|w\s*\d)|d\s*(?:[\d%(]|f\b)|w\d|(?:min|max|abs|mod|if)\s*\()"
    r"|[A-Z]+\(|\[\[)"
)
# 2W6, 6d6cs>=5, d20 adv and 4d6d1: a table may have had such a name before these were dice.
_COULD_BE_A_NAME = re.compile(r"w|cs|adv|dis|d\s*\d[\w!<=>]*(?<!x)(?<!x\d)d\d", re.IGNORECASE)


@lru_cache(maxsize=2048)
def parse(text: str, names: Names = "none") -> Expression:
    """The expression that `text` means. `names` says which words may stand for a number in it."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"Dice notation can have at most {MOST_CHARACTERS:,} characters; shorten it")
    dice = Parser(text, names).whole()
    _refuse_too_many_dice(text, dice)
    if names != "any" and is_comparison(dice):
        raise Refusal(f"The roll {quoted(text)} is a test, and tools differ on what it gives; {_offer(dice)}")
    return dice


def _refuse_too_many_dice(text: str, dice: Expression) -> None:
    if sum(term.count * term.digits for term in terms(dice)) > MOST_DICE:
        raise Refusal(f"{quoted(text)} is more than {MOST_DICE:,} dice; roll fewer")


def _offer(test: Operation) -> str:
    left, right = test.arguments
    of_the_sum = f"IF({spell(test)},1,0) to test the total"
    if isinstance(left, Term) and isinstance(right, int):
        return f"write {left.text}cs{test.name}{right} to count the dice, or {of_the_sum}"
    return f"write {of_the_sum}"


@lru_cache(maxsize=2048)
def term_with(computed: ComputedTerm, numbers: Sequence[int]) -> Term:
    """The term that has those numbers in it. A count below 0 is no dice."""
    text = computed.pieces[0]
    for number, piece in zip(numbers, computed.pieces[1:], strict=True):
        is_sides = text.lstrip("0123456789") in ("d", "W")
        if not text.endswith(("min", "max", "cs", "df", "<", ">", "=")):
            number = max(0, number)
        text += f"{spell_die(number)[1:] if is_sides else number}{piece}"
    term = Parser(text, "none", is_computed=True).whole()
    if not isinstance(term, Term):
        raise Refusal(f"{quoted(spell(computed))} came to {quoted(text)}, which is not dice; change it")
    _refuse_too_many_dice(text, term)
    return replace(term, advantage=computed.advantage)


def is_a_roll(text: str) -> bool:
    """Whether `parse` can read it."""
    try:
        parse(text)
    except Refusal:
        return False
    return True


def as_calculation(text: str) -> Expression | None:
    """The expression that the text is, with any names in it; None if it cannot be read."""
    try:
        return parse(text, "any")
    except Refusal:
        return None


def as_dice(text: str) -> Expression | None:
    """The fixed dice that the text is, with no word beside them; None if it is anything else."""
    try:
        dice = parse(text)
    except Refusal:
        return None
    return dice if is_fixed(dice) and not any(isinstance(node, Tagged) for node in nodes(dice)) else None


def as_sure_dice(text: str) -> Expression | None:
    """What `as_dice` gives, unless a table of that name would win over the dice."""
    dice = as_dice(text)
    return None if dice is None or _COULD_BE_A_NAME.search(text) else dice


def reads_as_digits(sides: int) -> bool:
    """Whether a die of that many sides is written like d66, which means two d6 read as digits."""
    return str(sides) in DIGIT_DICE


def spell_die(sides: int) -> str:
    """The notation for one die of that many sides: d066 where d66 would be read as digits."""
    return f"d0{sides}" if reads_as_digits(sides) else f"d{sides}"


def looks_like_dice(text: str) -> bool:
    """Whether the text was meant as dice, even if it is mistyped."""
    return bool(_START_OF_DICE.match(keyboard_form(text)))
