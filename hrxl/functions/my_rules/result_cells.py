"""Telling whether a rule's Result is a calculation or words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hrxl.dice.expression import (
    Chain,
    ComputedTerm,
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

_LIKE_A_NAME = 0.8
_LIKE_A_MISTYPED_NAME = 0.6  # low, since names are short: mdo for mod
_DICE = r"(?:(?<![^\W\d])[dw](?:\d+|%|(?=\())(?:[!<=>\d]|k[hl]?|d[hlf]?|cs|ro?|min|max)*(?: (?:adv|dis)\b)?)"
_HAS_DICE = re.compile(_DICE, re.IGNORECASE)
_NO_WORDS = re.compile(rf"{QUOTED}|{BRACKETED}|{_DICE}|(?<![^\W\d])x(?![^\W\d])", re.IGNORECASE)
_NAME_BESIDE_DICE = re.compile(rf"{_DICE} ?[-+*/] ?({NAME})|({NAME}) ?[+*] ?\d*{_DICE}", re.IGNORECASE)
_SIGN = re.compile(r"[-+*/(<=>&]")


class ResultCell(NamedTuple):
    """It has both an `expression` and `words` where only the campaign's damage types can tell: "2d6 fire"."""

    expression: Expression | None = None
    words: str | None = None
    note: str | None = None


def read_result(text: str, names: Mapping[str, str]) -> ResultCell:
    """Refuses a broken calculation. `names` has the spelling of each name that is set by now, by its key."""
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
    if any(call not in FUNCTION_NAMES and call not in DECLARED for call in calls):
        return _words(text, names, f"this is read as words; if it is a rule, write [[{text}]]")
    if unknown := [name.text for name in names_in(expression) if name.key not in names]:
        if text.startswith("=") or (not is_tagged and (has_dice or calls)):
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


def _words(text: str, names: Mapping[str, str], note: str | None = None) -> ResultCell:
    refuse_a_name_beside_dice(text, names)
    outside = re.sub(BRACKETED, " ", keyboard_form(text))
    is_one_run = not re.search(r"\w \w", outside) and "[[" not in text
    for word in re.findall(NAME, outside) if is_one_run and not note else ():
        if near := nearest(word, names.values(), _LIKE_A_NAME):
            note = f"this is read as words; for the name's value write {near}, or else put it in quotes"
    return ResultCell(words=text, note=note)


def refuse_a_name_beside_dice(words: str, names: Mapping[str, str] | frozenset[str]) -> None:
    """Refuses words such as "2d6+bonus damage", in which the dice would be rolled without the name."""
    for found in _NAME_BESIDE_DICE.finditer(re.sub(BRACKETED, " ", keyboard_form(words))):
        if (found[1] or found[2]).casefold() in names:
            raise Refusal(
                f"among words, {found[1] or found[2]} would not be added to the dice; "
                "put the whole sum in brackets, as in [[2d6+bonus]] damage"
            )
