"""What the text between [[ and ]] means in a campaign.

A name that is set comes first, then a table of just that name, and only then any other form. So a table
called "a" or "Loot+1" is still rolled.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from hrxl.dice.expression import Expression, Name, Operation, Tagged, brackets_in, names_in, nodes
from hrxl.dice.notation import as_calculation, looks_like_dice, parse
from hrxl.dice.operations import FUNCTION_NAMES
from hrxl.dice.parser import NAME, QUOTED
from hrxl.errors import Refusal
from hrxl.functions.declare import DECLARED
from hrxl.functions.outside_names import is_damage_type
from hrxl.functions.results.references import (
    Reference,
    RuleCall,
    TableReference,
    expressions_of,
    find_reference,
    last_resort,
    table_named,
)
from hrxl.names import quoted
from hrxl.tables.results import (
    COUNT_ENDS,
    MOST_COUNTS_TRIED,
    SETTING,
    links_in,
    read_link,
    split_outside,
    without_chat_marks,
)
from hrxl.tables.rulebook import Rulebook

_GRAMMAR = ("a", "A", "an", "An", "s", "S")
_OPENS_WITH_A_CALL = re.compile(r"\s*(\w+)\(")


class Rolled(NamedTuple):
    """[[Gems]], [[Reaction+2]], [[Falling(30)]] or [[1d4 x different Wares]]."""

    reference: Reference
    times: Expression = 1
    times_text: str = ""
    is_different: bool = False


class Calculation(NamedTuple):
    """[[who]], [[gem[Value]]], [[(level)d6+2]] or [["2d6"]]."""

    expression: Expression
    text: str


class Choice(NamedTuple):
    """[[red|green|blue]]. Each option is a result in its own right."""

    options: tuple[str, ...]


class Setting(NamedTuple):
    """[[who = Names]], or with a `sign` [[gp += 2d6]]."""

    name: Name
    sign: str
    to: Rolled | Calculation | Choice


class Grammar(NamedTuple):
    """[[a]], [[A]] or [[s]], which goes by the words around it."""

    letter: str


Meaning = Rolled | Calculation | Choice | Setting | Grammar


class _EveryName:
    def __contains__(self, key: object) -> bool:
        return True


class KnownNames(NamedTuple):
    """The keys of the names that a bracket may use. Those that are `set_here` win over a table."""

    set_here: Container[str] = ()
    set_elsewhere: tuple[Container[str], ...] = ()  # each is asked only if those before it lack the name

    @classmethod
    def and_any_other(cls, set_here: Container[str] = ()) -> "KnownNames":
        """Takes any word for a name that is set somewhere, so that no bracket is given up half-read."""
        return cls(set_here, (_EveryName(),))

    def unknown_in(self, *expressions: Expression) -> list[str]:
        used = (name for expression in expressions for name in names_in(expression))
        return [
            name.text
            for name in used
            if not any(name.key in each for each in (self.set_here, *self.set_elsewhere))
        ]


def read_bracket(rules: Rulebook, text: str, names: KnownNames, setting: str | None = None) -> Meaning:
    """Refuses a text that means nothing. The name that it is `setting` is not yet itself: gems = [[Gems]]."""
    if setting and (found := _of_its_own_name(rules, text, names, setting)):
        return Rolled(found)
    if named := _of_names_alone(text, names):
        return named
    link = read_link(text)
    if link and (table := table_named(rules, text[link.table_start :])):
        return Rolled(table, link.times, link.times_text)
    return (
        _by_its_signs(rules, text, names)
        or _rolled(rules, text, names, on_any_sheet=False)
        or _calculation(rules, text, names)
        or _rolled(rules, text, names, on_any_sheet=True)
        or _as_a_table(rules, text)
    )


def has_newer_form(text: str) -> bool:
    """Whether its signs would make it something else, if no table had its name."""
    return bool(SETTING.fullmatch(text) or re.fullmatch(QUOTED, text)) or "|" in text


def _of_its_own_name(rules: Rulebook, text: str, names: KnownNames, setting: str) -> Reference | None:
    """The table in gem = [[Gem]], npc = [[NPC[Name]]] or mood = [[Mood+1]]."""
    if text.casefold() == setting:
        return find_reference(rules, text, on_any_sheet=True)
    first_word = re.match(NAME, text)
    if not first_word or first_word[0].casefold() != setting:
        return None
    table = table_named(rules, first_word[0])
    is_just_that = table and table.table.name.casefold() == setting
    return _reference(rules, text, names, on_any_sheet=False) if is_just_that else None


def _of_names_alone(text: str, names: KnownNames) -> Calculation | None:
    """A calculation whose words are all names that are set here."""
    if not names.set_here or SETTING.fullmatch(text):
        return None
    if (expression := as_calculation(text)) is None:
        return None
    used = names_in(expression)
    is_sure = not any(map(_has_other_words, nodes(expression))) and all(
        name.key in names.set_here for name in used
    )
    return Calculation(expression, text) if used and is_sure else None


def _has_other_words(node: Expression) -> bool:
    return (isinstance(node, Tagged) and node.in_doubt) or (
        isinstance(node, Operation) and node.is_cell_function
    )


def _by_its_signs(rules: Rulebook, text: str, names: KnownNames) -> Grammar | Setting | Choice | None:
    """The forms that their signs give away."""
    if text in _GRAMMAR:
        return Grammar(text[0])
    if found := SETTING.fullmatch(text):
        name = Name(found[1])
        to = read_bracket(rules, found[3].strip(), names, None if found[2] else name.key)
        if isinstance(to, Setting | Grammar):
            raise Refusal(
                f"{name.text} cannot be set to {quoted(found[3])}; give it dice, a table or a calculation"
            )
        return Setting(name, found[2].replace("−", "-"), to)
    options = split_outside(text, "|") if "|" in text else []
    return Choice(tuple(map(str.strip, options))) if options[1:] else None


def _rolled(rules: Rulebook, text: str, names: KnownNames, on_any_sheet: bool) -> Rolled | None:
    for end in list(COUNT_ENDS.finditer(text))[:MOST_COUNTS_TRIED]:
        count, rest = text[: end.start()], text[end.end() :]
        if (times := as_calculation(count)) is None:
            continue
        if rest.casefold() in names.set_here or not (found := _reference(rules, rest, names, on_any_sheet)):
            continue
        is_different = bool(end[1] or end[2])
        if is_different and isinstance(found, RuleCall):
            raise Refusal(
                f'Only a table has different rows, and {found.rule.name} is a rule; leave out "different"'
            )
        if unknown := names.unknown_in(times):
            raise _unknown_name(unknown[0])
        return Rolled(found, times, count, is_different)
    found = _reference(rules, text, names, on_any_sheet)
    return Rolled(found) if found else None


def _reference(rules: Rulebook, text: str, names: KnownNames, on_any_sheet: bool) -> Reference | None:
    found = find_reference(rules, text, on_any_sheet)
    if found and (unknown := names.unknown_in(*expressions_of(found))):
        raise _unknown_name(unknown[0])
    return found


def _unknown_name(name: str) -> Refusal:
    return Refusal(
        f"Nothing is called {quoted(name)} here; mend its spelling, or set it first: [[{name} = 2d6]]"
    )


def _calculation(rules: Rulebook, text: str, names: KnownNames) -> Calculation | None:
    """Refuses a text that looks more like a broken calculation than like the name of a table."""
    notation = without_chat_marks(text)
    call = _OPENS_WITH_A_CALL.match(text)
    is_a_call = bool(call and (call[1].upper() in FUNCTION_NAMES or call[1].upper() in DECLARED))
    try:
        expression = parse(notation, "any")
    except Refusal:
        if (
            is_a_call
            or text.startswith("(")
            or (looks_like_dice(text) and not re.search(r"\s[^\W\d]{2}", text))
        ):
            raise
        return None
    unknown = names.unknown_in(expression)
    if not unknown and not any(_is_stray(rules, node) for node in nodes(expression)):
        return Calculation(expression, notation)
    is_partly_known = len(unknown) < len(names_in(expression)) or re.match(r"\W*\d*d\d+\s*[-+/]", text)
    if unknown and (is_a_call or is_partly_known or text.startswith("(") or "*" in text):
        raise _unknown_name(unknown[0])
    return None


def _is_stray(rules: Rulebook, node: Expression) -> bool:
    """Whether it is a word that is no damage type, or a call of no function."""
    if isinstance(node, Tagged):
        return node.in_doubt and not is_damage_type(rules, node.words)
    return isinstance(node, Operation) and node.is_cell_function and node.name not in DECLARED


def _as_a_table(rules: Rulebook, text: str) -> Rolled:
    link = read_link(text)
    if link is None:
        raise Refusal("There is nothing between [[ and ]]; name a table there, or remove them")
    return Rolled(last_resort(rules, text[link.table_start :]), link.times, link.times_text)


def expressions_in(meaning: Meaning) -> list[Expression]:
    """The calculations that it holds itself, and not by way of another bracket."""
    if isinstance(meaning, Setting):
        return expressions_in(meaning.to)
    if isinstance(meaning, Rolled):
        return [meaning.times, *expressions_of(meaning.reference)]
    return [meaning.expression] if isinstance(meaning, Calculation) else []


def meanings_within(
    rules: Rulebook, text: str, names: KnownNames, setting: str | None = None
) -> Iterator[Meaning]:
    """What a bracket means, and all that it holds: a setting's value, and the brackets inside it."""
    meaning = read_bracket(rules, text, names, setting)
    yield meaning
    if isinstance(meaning, Setting):
        meaning = meaning.to
        yield meaning
    inner = [text for each in expressions_in(meaning) for text in brackets_in(each)]
    if isinstance(meaning, Choice):
        inner += [link.text for option in meaning.options for link in links_in(option)]
    for each in inner:
        yield from meanings_within(rules, each, names)


def table_of(meaning: Meaning) -> TableReference | None:
    """The table that it rolls on, if it does."""
    if isinstance(meaning, Rolled) and isinstance(meaning.reference, TableReference):
        return meaning.reference
    return None
