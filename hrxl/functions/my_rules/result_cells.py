"""Telling whether a rule's Result is a calculation or words."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from hrxl.dice.expression import (
    Chain,
    ComputedTerm,
    Constant,
    Expression,
    Name,
    Operation,
    Tagged,
    Term,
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

_LIKE_A_NAME = 0.8
_LIKE_A_MISTYPED_NAME = 0.6  # low, since names are short: mdo for mod
_DICE = r"(?:(?<![^\W\d])[dw](?:\d+|%|(?=\())(?:[!<=>\d]|k[hl]?|d[hlf]?|cs|ro?|min|max)*(?: (?:adv|dis)\b)?)"
_HAS_DICE = re.compile(_DICE, re.IGNORECASE)
_NO_WORDS = re.compile(rf"{QUOTED}|{BRACKETED}|{_DICE}|(?<![^\W\d])x(?![^\W\d])", re.IGNORECASE)
_THEN_NUMBERS = r"(?: ?[-+*/] ?\d+)*"
_NAME_BESIDE_DICE = re.compile(
    rf"{_DICE}{_THEN_NUMBERS} ?[-+*/] ?\(?({NAME})|\b({NAME}){_THEN_NUMBERS} ?[+*] ?\d*{_DICE}", re.IGNORECASE
)
# Among words, only the plain dice in these would be rolled.
_MORE_THAN_PLAIN_DICE = re.compile(
    r"\)d\d+|\]\]d\d+|\dd\(|\bd\(\w+\)|d\d+!?cs ?[<=>\d]|d\d+(?:[-+]\d+)? (?:adv|dis)\b"
)
_BRACKETS_AND_A_NAME = re.compile(rf"\[\[\]\] ?[+*] ?{NAME}")
_WORD_AND_ASIDE = re.compile(r"[^\W\d]{2,} \(")  # "Attack (melee)" calls no function
_SIGN = re.compile(r"[-+*/(<=>&]")


class ResultCell(NamedTuple):
    """It has both an `expression` and `words` where only the campaign's damage types can tell: "2d6 fire"."""

    expression: Expression | None = None
    words: str | None = None
    note: str | None = None


def read_result(text: str, names: Mapping[str, str]) -> ResultCell:
    """Refuses a broken calculation. `names` has the spelling of each name that is set by now, by its key."""
    if "." in text and (number := number_of(text)) is not None:
        return ResultCell(int(number) if number.denominator == 1 else Constant(float(number)))
    try:
        expression = parse(text.removeprefix("="), "any")
    except Refusal:
        if text.startswith("=") or _is_meant_to_be_worked_out(text, names):
            raise
        return _words(text, names)
    parts = list(nodes(expression))
    has_dice = any(isinstance(part, Term | ComputedTerm) for part in parts)
    calls = [part.name for part in parts if isinstance(part, Operation) and part.name[0].isalpha()]
    is_tagged = any(isinstance(part, Tagged) and part.in_doubt for part in parts)
    is_a_sum_of_dice = has_dice and isinstance(expression, Chain)
    if _WORD_AND_ASIDE.match(text) and calls and calls[0] not in FUNCTION_NAMES:
        return _words(text, names)
    if not is_a_sum_of_dice and any(call not in FUNCTION_NAMES and call not in DECLARED for call in calls):
        return _words(text, names)
    if unknown := [name.text for name in names_in(expression) if name.key not in names]:
        adds_to_a_bracket = _BRACKETS_AND_A_NAME.fullmatch(_without_brackets(text))
        if text.startswith("=") or (not is_tagged and (has_dice or calls or adds_to_a_bracket)):
            raise unknown_name(unknown[0], names)
        return _words(text, names)
    if isinstance(expression, Name) and expression.text != names[expression.key]:
        return _words(text, names)
    if is_tagged:
        is_only_a_label = not has_dice and not isinstance(expression, Chain)  # "3 fire", or "damage taken"
        return _words(text, names) if is_only_a_label else ResultCell(expression, text)
    if isinstance(expression, Chain) and all(isinstance(part, int | Chain) for part in parts):
        return ResultCell(expression, note="this is worked out as a sum; if it is words, put it in quotes")
    return ResultCell(expression)


def unknown_name(name: str, names: Mapping[str, str]) -> Refusal:
    advice = f'add it to Inputs or set it in an earlier Let; words go in "quotes", and a table in [[{name}]]'
    if dice := re.fullmatch(r"(.+)(d\d+)", name, re.IGNORECASE):
        advice = f"put a count in brackets, as in ({dice[1]}){dice[2]}"
    elif near := nearest(name, names.values(), _LIKE_A_MISTYPED_NAME):
        advice = f'did you mean "{near}"?'
    return Refusal(f"this rule has nothing called {quoted(name)}; {advice}")


def _is_meant_to_be_worked_out(text: str, names: Mapping[str, str]) -> bool:
    """Whether a text that cannot be parsed has no word in it but dice, names and functions."""
    plain = keyboard_form(text)
    if re.match(rf"(?i)(?:{'|'.join(FUNCTION_NAMES)})\(", plain):
        return True
    words = re.findall(NAME, _NO_WORDS.sub(" ", plain))
    if not all(word.casefold() in names for word in words) or "[[" in plain:
        return False
    has_dice = bool(_HAS_DICE.search(plain))
    if has_dice and not words:
        return not re.search(r"[,;.:?]", plain)  # as a list of dice has
    return bool(words) and (has_dice or bool(_SIGN.search(plain))) and not plain.endswith((".", "!", "?"))


def _words(text: str, names: Mapping[str, str]) -> ResultCell:
    refuse_half_rolled_dice(text, names)
    outside = _without_brackets(text)
    is_one_run = not re.search(r"\w \w", outside) and "[[" not in text
    # Elsewhere in a sentence, a word that is like a name is most likely just a word.
    suspects = (
        re.findall(NAME, outside) if is_one_run else re.findall(rf"(?<=\+){NAME}|{NAME}(?=[+*])", outside)
    )
    for word in suspects:
        if near := nearest(word, names.values(), _LIKE_A_NAME if is_one_run else _LIKE_A_MISTYPED_NAME):
            note = f"this is read as words; for the name's value write [[{near}]], or else put it in quotes"
            return ResultCell(words=text, note=note)
    return ResultCell(words=text)


def _without_brackets(text: str) -> str:
    return re.sub(BRACKETED, "[[]]", keyboard_form(text))


def refuse_half_rolled_dice(words: str, names: Container[str]) -> None:
    """Refuses words such as "2d6+bonus damage", in which only the plain dice would be rolled."""
    outside = _without_brackets(words)
    beside = (found[1] or found[2] for found in _NAME_BESIDE_DICE.finditer(outside))
    if name := next((each for each in beside if each.casefold() in names), None):
        raise Refusal(
            f"among words, {name} would not be added to the dice; "
            "put the whole sum in brackets, as in [[2d6+bonus]] damage"
        )
    if _MORE_THAN_PLAIN_DICE.search(outside):
        raise Refusal(
            "among words, only plain dice are rolled; put the whole roll in brackets, as in [[(level)d6]] "
            'damage, or keep it as text, as in [["d20 adv"]]'
        )
