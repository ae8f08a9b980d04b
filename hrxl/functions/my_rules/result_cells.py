"""Telling whether a rule's Result is a calculation or words.

It is a calculation if it can be read as one and names nothing unknown. Otherwise it is words, unless it is so
like a calculation that to say it as words would hide a mistake.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hrxl.dice.expression import (
    Chain,
    Constant,
    Expression,
    Name,
    Operation,
    Tagged,
    has_terms,
    names_in,
    nodes,
)
from hrxl.dice.notation import parse
from hrxl.dice.operations import FUNCTION_NAMES
from hrxl.dice.parser import BRACKETED, NAME, QUOTED
from hrxl.errors import Refusal
from hrxl.functions.declare import DECLARED
from hrxl.names import keyboard_form, nearest, quoted
from hrxl.tables.cells import number_of

#: The spelling of each name that is set by now, by its key.
Spellings = Mapping[str, str]

_LIKE_A_NAME = 0.8
_LIKE_A_MISTYPED_NAME = 0.6  # low, since names are short: mdo for mod

# These look loosely through text that the parser has not accepted.
_OPTIONS = r"(?:[!<=>\d]|k[hl]?|d[hlf]?|cs|ro?|min|max)*(?: (?:adv|dis)\b)?"
_DICE = re.compile(rf"(?<![^\W\d])[dw](?:\d+|%|(?=\()){_OPTIONS}", re.IGNORECASE)
_NOT_A_WORD = re.compile(rf"{QUOTED}|{_DICE.pattern}|(?<![^\W\d])x(?![^\W\d])", re.IGNORECASE)
_OPENS_WITH_A_FUNCTION = re.compile(rf"(?:{'|'.join(FUNCTION_NAMES)})\(", re.IGNORECASE)
_SIGN = re.compile(r"[-+*/(<=>&]")
_THEN_NUMBERS = r"(?: ?[-+*/] ?\d+)*"
_NAMES_IN_A_SUM = (
    re.compile(rf"{_DICE.pattern}{_THEN_NUMBERS} ?[-+*/] ?\(?({NAME})", re.IGNORECASE),  # 2d6+1+bonus
    re.compile(rf"\b({NAME})(?:[+*/]| [+*/] )(?:\d|d\d)"),  # level*10
    re.compile(rf"\d(?:[+*]| [+*] )({NAME})"),  # 10+level
)
_MORE_THAN_PLAIN_DICE = re.compile(
    r"""(?:\)|\]\])d\d | (?:\d|\b)d\(\w+\)               # (level)d6, [[level]]d6, 2d(size)
    | d\d+(?:!?cs\ ?[<=>\d] | !\ [a-z] | k[hl]\b | ro?[<>])  # 6d6cs>=5, 3d6! damage, 2d20kh, 2d6r<3
    | d\d+(?:[-+]\d+)?\ (?:adv|dis)\b""",
    re.VERBOSE,
)


class ResultCell(NamedTuple):
    """It has both an `expression` and `words` where only the campaign's damage types can tell: "2d6 fire"."""

    expression: Expression | None = None
    words: str | None = None
    note: str | None = None


def read_result(text: str, names: Spellings) -> ResultCell:
    """Refuses a broken calculation. One that starts with = is never words."""
    if "." in text and (number := number_of(text)) is not None:
        return ResultCell(int(number) if number.denominator == 1 else Constant(float(number)))
    if text.startswith("="):
        return _calculation(parse(text[1:], "any"), names)
    try:
        expression = parse(text, "any")
    except Refusal:
        if _has_no_plain_word(text, names):
            raise
        return _words(text, names)
    if any(isinstance(node, Tagged) and node.in_doubt for node in nodes(expression)):
        may_be_damage = has_terms(expression) or (
            isinstance(expression, Chain) and _all_known(expression, names)
        )
        return ResultCell(expression, text, _near_miss(text, names)) if may_be_damage else _words(text, names)
    if _only_happens_to_parse(expression, text, names):
        return _words(text, names)
    return _calculation(expression, names)


def is_words(result: ResultCell, names: Spellings, is_damage_type: Callable[[str], bool]) -> bool:
    """Settles a Result that may be either: "2d6 fire" is a calculation, and "2d6 goblins" is words."""
    if result.expression is None or result.words is None:
        return result.expression is None
    tags = (node.words for node in nodes(result.expression) if isinstance(node, Tagged) and node.in_doubt)
    if all(map(is_damage_type, tags)):
        require_known_names(result.expression, names)
        return False
    _refuse_a_sum_among(result.words, names)
    return True


def require_known_names(expression: Expression, names: Spellings) -> None:
    for name in (name.text for name in names_in(expression) if name.key not in names):
        advice = (
            f'add it to Inputs or set it in an earlier Let; words go in "quotes", and a table in [[{name}]]'
        )
        if dice := re.fullmatch(r"(.+)(d\d+)", name, re.IGNORECASE):
            advice = f"put a count in brackets, as in ({dice[1]}){dice[2]}"
        elif near := nearest(name, names.values(), _LIKE_A_MISTYPED_NAME):
            advice = f'did you mean "{near}"?'
        raise Refusal(f"this rule has nothing called {quoted(name)}; {advice}")


def _calculation(expression: Expression, names: Spellings) -> ResultCell:
    require_known_names(expression, names)
    if isinstance(expression, Chain) and all(isinstance(node, int | Chain) for node in nodes(expression)):
        return ResultCell(expression, note="this is worked out as a sum; if it is words, put it in quotes")
    return ResultCell(expression)


def _words(text: str, names: Spellings) -> ResultCell:
    _refuse_a_sum_among(text, names)
    return ResultCell(words=text, note=_near_miss(text, names))


def _all_known(expression: Expression, names: Spellings) -> bool:
    return all(name.key in names for name in names_in(expression))


def _only_happens_to_parse(expression: Expression, text: str, names: Spellings) -> bool:
    """Whether it is words such as "Holds", "Half-success", "Sword +1" or "Attack (melee)"."""
    if isinstance(expression, Name):
        return names.get(expression.key) != expression.text
    calls = [
        node.name for node in nodes(expression) if isinstance(node, Operation) and node.name.isidentifier()
    ]
    if (
        isinstance(expression, Operation)
        and calls[:1] == [expression.name]
        and calls[0] not in FUNCTION_NAMES
    ):
        has_an_aside = re.match(rf"{NAME} \(", text)
        is_in_capitals = f"{calls[0]}(" in text and (has_terms(expression) or bool(names_in(expression)))
        return bool(has_an_aside) or not (calls[0] in DECLARED or is_in_capitals)
    adds_to_a_bracket = re.fullmatch(rf"\[\[\]\] ?[+*] ?{NAME}", _without_brackets(text))
    return not (_all_known(expression, names) or has_terms(expression) or calls or adds_to_a_bracket)


def _has_no_plain_word(text: str, names: Spellings) -> bool:
    """Whether a text that cannot be parsed is made of dice, names, signs and functions alone."""
    plain = keyboard_form(text)
    if _OPENS_WITH_A_FUNCTION.match(plain):
        return True
    words = re.findall(NAME, _NOT_A_WORD.sub(" ", plain))
    if "[[" in plain or not all(word.casefold() in names for word in words):
        return False
    if not words:
        is_a_list = re.search(r"[,;:?]|\.(?!\d)", plain)
        return bool(_DICE.search(plain)) and not is_a_list
    is_a_sentence = plain.endswith((".", "!", "?"))
    return bool(_DICE.search(plain) or _SIGN.search(plain)) and not is_a_sentence


def _without_brackets(text: str) -> str:
    return re.sub(BRACKETED, "[[]]", keyboard_form(text))


def _names_in_sums(words: str) -> list[str]:
    outside = _without_brackets(words)
    return [name for pattern in _NAMES_IN_A_SUM for name in pattern.findall(outside)]


def _refuse_a_sum_among(words: str, names: Spellings) -> None:
    """Refuses words such as "2d6+bonus damage", in which only the plain dice would be rolled."""
    if name := next((each for each in _names_in_sums(words) if each.casefold() in names), None):
        raise Refusal(
            f"among words, {name} would not be added or multiplied; "
            "put the whole sum in brackets, as in [[2d6+bonus]] damage"
        )
    if _MORE_THAN_PLAIN_DICE.search(_without_brackets(words)):
        raise Refusal(
            "among words, only plain dice are rolled; put the whole roll in brackets, as in [[(level)d6]] "
            'damage, or keep it as text, as in [["d20 adv"]]'
        )


def _near_miss(words: str, names: Spellings) -> str | None:
    """A note on a word that is like a name, where it stands alone or in a sum."""
    outside = _without_brackets(words)
    stands_alone = not re.search(r"\w \w|\[\[", outside)
    suspects = [(word, _LIKE_A_MISTYPED_NAME) for word in _names_in_sums(words)]
    suspects += [(word, _LIKE_A_NAME) for word in re.findall(NAME, outside) if stands_alone]
    for word, likeness in suspects:
        if (near := nearest(word, names.values(), likeness)) and (stands_alone or near != word):
            return f"this is read as words; for the name's value write [[{near}]], or else put it in quotes"
    return None
