"""The roll language's values, and what its signs and functions do with them."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from hrxl.dice.expression import (
    COMPARISONS,
    OPERATIONS,
    POOL_CALLS,
    Chain,
    ComputedTerm,
    Constant,
    Expression,
    FaceTest,
    Name,
    Operation,
    Tagged,
    Term,
    within_a_cell,
)
from hrxl.dice.wording import spell, term_text
from hrxl.errors import Refusal
from hrxl.names import keyboard_form, quoted

#: A float comes only from a table or a cell function. It can be shown and compared, but not added.
Value = bool | int | float | str

LONGEST_WORDS = 32_767  # what a cell holds
_MANY = 255
#: The fewest and most arguments of each function, and how it is used.
_FORMS = {
    "MIN": (1, _MANY, "MIN(level,20)"),
    "MAX": (1, _MANY, "MAX(1d4-2,1)"),
    "ABS": (1, 1, "ABS(d6-d6)"),
    "MOD": (2, 2, "MOD(roll,10)"),
    "IF": (2, 3, "IF(d20>=11,2d6,0)"),
    "AND": (1, _MANY, "AND(a>1,b>1)"),
    "OR": (1, _MANY, "OR(a>1,b>1)"),
    "NOT": (1, 1, "NOT(a>1)"),
    "HIGHEST": (1, 1, "HIGHEST(pool)"),
    "LOWEST": (1, 1, "LOWEST(pool)"),
    "COUNTIF": (2, 2, 'COUNTIF(pool,">=5")'),
}
FUNCTION_NAMES = tuple(_FORMS)
_NEVER_TESTS = ("MIN", "MAX", "ABS", "MOD", "&", *POOL_CALLS)
_EXPLOSION_AT_END = re.compile(r"(.+!)([<>=]+\d+)")
_CRITERION = re.compile(r"(<=|>=|<>|<|>|=|) ?(-?\d{1,15})")


class Unrolled(str):
    """Words in which dice or a table still stand as written, as they do in odds."""

    __slots__ = ()


def as_words(value: Value) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return f"{value:.15g}" if type(value) is float else str(value)


def whole(value: Value) -> int:
    """The value as a number to reckon with. A test counts as 1 or 0, and a blank cell as 0."""
    if type(value) is int:
        return value
    if value == "":
        return 0
    if isinstance(value, str):
        raise Refusal(f"{quoted(value)} is words, where a number is needed; give a number there")
    if value % 1:
        raise Refusal(f"{as_words(value)} is not a whole number; rolls reckon only with whole ones")
    return int(value)


def truth(value: Value, test: Expression) -> bool:
    """The value of a test, which must be true or false."""
    if isinstance(value, bool):
        return value
    shown = quoted(value) if isinstance(value, str) else as_words(value)
    raise Refusal(
        f"{quoted(spell(test))} is {shown}, where true or false is needed; "
        f"compare it, as in {spell(test)}={shown}"
    )


def _compare(sign: str, left: Value, right: Value) -> bool:
    if not isinstance(left, str) and not isinstance(right, str):
        return COMPARISONS[sign](left, right)
    for side in (left, right):
        if isinstance(side, Unrolled):
            raise Refusal(
                f"{quoted(side)} has a roll in it, so it cannot be compared; compare a plain column"
            )
    if isinstance(left, str) and isinstance(right, str):
        return COMPARISONS[sign](left.strip().casefold(), right.strip().casefold())
    if sign in ("=", "<>") and "" not in (left, right):
        return sign == "<>"
    return COMPARISONS[sign](whole(left), whole(right))  # which refuses the words


def _join(left: Value, right: Value) -> str:
    words = as_words(left) + as_words(right)
    if len(words) > LONGEST_WORDS:
        raise Refusal("These words are longer than a cell can hold; join fewer")
    return Unrolled(words) if isinstance(left, Unrolled) or isinstance(right, Unrolled) else words


def _reckon(operation: Callable[[int, int], int], left: Value, right: Value) -> int:
    return within_a_cell(operation(whole(left), whole(right)))


def _remainder(dividend: int, divisor: int) -> int:
    return dividend - OPERATIONS["/"](dividend, divisor) * divisor


#: What joins two values. A function with more arguments works through them from left to right.
JOINING: Mapping[str, Callable[[Value, Value], Value]] = {
    **{sign: partial(_reckon, operation) for sign, operation in OPERATIONS.items()},
    **{sign: partial(_compare, sign) for sign in COMPARISONS},
    "&": _join,
    "MIN": partial(_reckon, min),
    "MAX": partial(_reckon, max),
    "MOD": partial(_reckon, _remainder),
    "AND": lambda left, right: left and right,
    "OR": lambda left, right: left or right,
}


def face_test(criterion: Value) -> FaceTest:
    """COUNTIF's second argument: a face, or a comparison in quotes."""
    if not isinstance(criterion, str):
        return FaceTest("=", whole(criterion))
    if found := _CRITERION.fullmatch(keyboard_form(criterion)):
        return FaceTest(found[1] or "=", int(found[2]))
    raise Refusal(f'COUNTIF cannot count the dice that are {quoted(criterion)}; write 6, ">=5" or ">="&n')


def misuse_of(call: Operation) -> str | None:
    """What is wrong with the arguments of one of the language's functions, in words to follow its text."""
    if call.name not in _FORMS:
        return None
    fewest, most, example = _FORMS[call.name]
    is_blank = call.name != "IF" and Constant("") in call.arguments
    if is_blank or not fewest <= len(call.arguments) <= most:
        return f"gives {call.name} the wrong arguments; write it like {example}"
    if call.name in POOL_CALLS and not isinstance(call.arguments[0], Name | Term | ComputedTerm):
        return f"gives {call.name} more than a pool; give it dice such as 4d6, or a name set to them"
    tests = {"IF": call.arguments[:1], "AND": call.arguments, "OR": call.arguments, "NOT": call.arguments}
    return next(filter(None, map(misuse_as_test, tests.get(call.name, ()))), None)


def misuse_as_test(test: Expression) -> str | None:
    """Why the expression cannot be true or false, if that shows in its text, in words to follow that."""
    is_number = isinstance(test, int | Term | ComputedTerm | Chain | Tagged)
    if not is_number and not (isinstance(test, Operation) and test.name in _NEVER_TESTS):
        return None
    parted = spell(test, lambda term: _EXPLOSION_AT_END.sub(r"(\1)\2", term_text(term)))
    if parted != spell(test):
        return f"is a number, not a test, since its comparison says which faces explode; write {parted}"
    return f"gives a number where true or false is needed; compare it, as in ({parted})>=1"
