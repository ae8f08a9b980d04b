"""Saying a result: its words, with its dice rolled, its brackets filled in, and a, an and s made to agree."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from hrxl.dice.evaluation import Held, Scope
from hrxl.dice.operations import LONGEST_WORDS, Unrolled, Value, as_words
from hrxl.errors import Refusal
from hrxl.functions.results.brackets import Grammar
from hrxl.functions.results.call_state import CallState
from hrxl.tables.cells import ShownNumber, whole_number_of
from hrxl.tables.results import Again, InlineDice, Link, Part, Words, split_result
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row

DICE_IN_RESULTS = "Dice in results"

_COUNT = re.compile(r"(?<![\w+−.,-])\d+(?:[.,]\d+)*(?![\w%])")  # not the 1 of "+1 arrow"
_FIRST_WORD = re.compile(r"\w[\w,]*")
SAID_WITH_A_VOWEL = re.compile(
    r"(?:8|1[18](?:,?\d{3})*(?![\d,])|hour|heir|hono|honest|[aefhilmnorsx]$"
    r"|(?!e[uw]|onc?e\b|oneness|oui|u[bfkrstv][aeiou]|u$|uni(?![dmn])|unani)[aeiou])"
)


def say(text: str, scope: Scope, again: Callable[[Again], str] | None = None) -> Value:
    """The result in words; or its number, if that is all of it. `again` carries out a "roll again"."""
    parts = split_result(text)
    if len(parts) == 1 and isinstance(parts[0], Words):
        return text
    state: CallState = scope.dice.context
    said = state.said if scope.dice.rolls else []
    pieces: list[Value | Grammar] = []
    for part in parts:
        piece = _piece(part, scope, again)
        if isinstance(piece, Grammar) and piece.letter in "sS":
            said[:] = [_last_count(reversed(said))]  # all that a later one needs of them
            piece = "" if said == ["1"] else piece.letter
        if not isinstance(piece, Grammar):
            said.append(piece if isinstance(piece, str) else as_words(piece))
        pieces.append(piece)
    if len(pieces) == 1 and not isinstance(pieces[0], Grammar):
        return pieces[0]
    return joined(_with_articles(pieces), "")


def joined(results: Iterable[Value], separator: str) -> str:
    """Results as one text, which is `Unrolled` if any of them is."""
    results = list(results)
    words = separator.join([each if isinstance(each, str) else as_words(each) for each in results])
    if len(words) > LONGEST_WORDS:
        raise Refusal("This answer is longer than a cell can hold; ask for less at a time")
    return Unrolled(words) if any(isinstance(each, Unrolled) for each in results) else words


def value_of_result(text: str, scope: Scope, again: Callable[[Again], str] | None = None) -> Held:
    """A result as a value to go on with. One that is only a number, dice or a bracket is not words."""
    state: CallState = scope.dice.context
    match split_result(text):
        case [InlineDice(_, dice)]:
            return scope.dice.total(dice, scope.purpose)
        case [Link(inside)]:
            return state.bracketed(inside, scope)
    if (number := number_written(text)) is None:
        return say(text, scope, again)
    return number if str(number) == text else ShownNumber.of(number, lambda: text)


def number_written(text: str) -> int | None:
    """The number that a result is, if it is nothing else: "1,000", "+2" or "30%"."""
    return whole_number_of(text.removesuffix("%")) if re.fullmatch(r"[-+−]?[\d,]+%?", text) else None


def number_held(row: Row, heading: str, number: float) -> float:
    """What a cell's number counts for in a calculation. 30% is 30, as a d100 has it."""
    return round(number * 100, 9) if row.is_percentage(heading) else number


def with_its_dice(notation: str, total: Value, state: CallState) -> Value:
    """A rolled number as the campaign likes it told: "1d4 [3]", or 3."""
    return f"{notation} [{as_words(total)}]" if shows_dice(state.rules) else total


def shows_dice(rules: Rulebook) -> bool:
    with rules.reads.glancing():
        return bool(rules.setting(DICE_IN_RESULTS) == "shown")


def _piece(part: Part, scope: Scope, again: Callable[[Again], str] | None) -> Value | Grammar:
    dice = scope.dice
    if isinstance(part, Link):
        state: CallState = dice.context
        return state.worded(part.text, scope)
    if isinstance(part, Again) and again:
        return f"{part.text} [{again(part)}]" if dice.rolls else Unrolled(part.text)
    if isinstance(part, InlineDice) and not isinstance(part.dice, int):
        if not dice.rolls_details():
            return Unrolled(part.text)
        return with_its_dice(part.text, dice.total(part.dice, scope.purpose), dice.context)
    return part.text


def _last_count(backwards: Iterable[str]) -> str:
    """The last number in the pieces, or "" if there is none or it is yet to be rolled."""
    for piece in backwards:
        if isinstance(piece, Unrolled):
            return ""
        if counts := _COUNT.findall(piece):
            return str(counts[-1])
    return ""


def _with_articles(pieces: list[Value | Grammar]) -> list[Value]:
    settled: list[Value] = []
    following = ""
    for piece in reversed(pieces):
        if isinstance(piece, Grammar):
            piece = piece.letter + ("n" if starts_with_a_vowel(following) else "")
        following = as_words(piece) + following[:40]
        settled.append(piece)
    return settled[::-1]


def starts_with_a_vowel(words: str) -> bool:
    """Whether the first word is said with one, as "hour" and "8" are, and "unicorn" is not."""
    first = _FIRST_WORD.search(
        unicodedata.normalize("NFD", words).lower().replace("æ", "a").replace("œ", "e")
    )
    return bool(first and SAID_WITH_A_VOWEL.match(first[0].rstrip(",")))
