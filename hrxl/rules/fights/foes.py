"""Reading who the foes are, from "4 Goblin, Ogre" or from the result of an encounter table."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hrxl.dice.expression import Expression
from hrxl.dice.operations import as_words
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.rosters import monster_tables, name_on
from hrxl.functions.results.filling import result_of
from hrxl.functions.results.references import find_reference
from hrxl.names import key, keyboard_form, nearest, quoted
from hrxl.rules.fights.figures import Figures
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.tables.values import read_dice
from hrxl.wording import capital

MOST_FOES = 100

_LONGEST_ENTRY = 1_000  # characters
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1, "an": 1, "the": 1} | {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}
_DICE = r"\d*d\d+(?:[-+]\d+)?|\d+-\d+"
_COUNTED = re.compile(
    rf"(?:(?P<dice>{_DICE})(?: \[(?P<rolled>\d+)\])?|(?P<number>\d+) ?[x*]?|(?P<word>{'|'.join(_COUNTS)}))"
    r" (?P<name>.+)",
    re.IGNORECASE,
)
_COUNT_AT_END = re.compile(rf"(?P<name>.+?) (?:[x*] ?(?P<times>\d+)|\((?P<bracketed>{_DICE}|\d+)\))", re.I)
_NUMBERED = re.compile(r"(.+?) #?\d+")
_BETWEEN_FOES = re.compile(r" (?:and|with|plus|led by|&|\+) (?![^(]*\))", re.IGNORECASE)
_DISTANCE = re.compile(r"(feet|foot|ft|yards?|yds?|met(er|re)s?|m|squares?)\b", re.IGNORECASE)
_HEADINGS = {key(each): each for each in ("AC", "HP", "Initiative", "Attack", "Damage", "Traits", "XP")}
_HEADING = re.compile(rf"\b({'|'.join(_HEADINGS.values())})\b[:= ]*", re.IGNORECASE)
_WITH_FIGURES = re.compile(rf"(?P<foes>.+?) ?\((?P<figures>{_HEADING.pattern}.*)\)", re.IGNORECASE)
# What follows a monster's name in "a goblin hiding in a tree", and not in "a goblin shaman".
_GOES_ON = re.compile(r"\w{2,}ing\b|(in|on|at|from|near|by|who|that|is|are)\b|[(\[]", re.IGNORECASE)
_PLAIN_PLURAL = re.compile(r"(?<=[^esu])s$")  # for a foe that Monsters lacks, where no spelling can be tried
_PLURALS = {"ves": ("f", "fe"), "ies": ("y",), "es": ("",), "men": ("man",), "mice": ("mouse",), "s": ("",)}


class Band(NamedTuple):
    """Foes of one kind."""

    figures: Figures
    count: Expression  # type: ignore[assignment]  # it hides tuple.count
    own_name: str = ""  # that the GM gave to one of them, such as Goblin 3


class Entry(NamedTuple):
    """What one typed entry comes to. `rolled` is what its table gave, if it names one."""

    bands: list[Band]
    rolled: str = ""


class FoeReader:
    """Reads entries against the campaign's monsters, and remembers those that it has read."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._bands: dict[tuple[str, bool], list[Band]] = {}

    def read(self, dice: DiceSource, typed: str) -> Entry:
        if len(typed) > _LONGEST_ENTRY:
            raise Refusal(f"Foes can have at most {_LONGEST_ENTRY:,} characters; shorten them")
        is_a_monster = (typed, False) in self._bands or self._monster(typed)
        table = None if is_a_monster else find_reference(self._rules, typed, on_any_sheet=False)
        if table is None:
            return Entry(self._bands_in(typed, is_prose=False))
        rolled = as_words(result_of(table, dice))
        return Entry(self._bands_in(rolled, is_prose=True), rolled)

    def nearest_monster(self, name: str) -> str | None:
        return nearest(name, (name_on(row) for table in self._tables for row in table.rows))

    @cached_property
    def _tables(self) -> list[LookupTable]:
        return list(monster_tables(self._rules))

    def _bands_in(self, text: str, is_prose: bool) -> list[Band]:
        if (text, is_prose) not in self._bands:
            found = (self._band(item, is_prose) for item in self._items(text))
            self._bands[text, is_prose] = list(filter(None, found))
        return self._bands[text, is_prose]

    def _items(self, text: str) -> Iterator[str]:
        """The text cut at its commas and its "and"s, unless those are part of a monster's name."""
        whole = keyboard_form(text.replace("\n", ",")).rstrip(".!")
        if self._monster(_without_count(whole)[0]):
            yield whole
            return
        for part in split_outside(whole.replace(". ", ", "), ",;"):
            items = [part] if self._monster(_without_count(part.strip())[0]) else _BETWEEN_FOES.split(part)
            yield from filter(None, map(str.strip, items))

    def _band(self, item: str, is_prose: bool) -> Band | None:
        """Gives None for words that are no foes, such as "70 feet away"."""
        typed: dict[str, str] = {}
        if found := _WITH_FIGURES.fullmatch(item):
            item, typed = found["foes"], _figures_in(found["figures"])
        name, count = (item, None) if self._monster(item) else _without_count(item)
        row, own_name = self._monster(name), ""
        if row is None and count is None and (numbered := _NUMBERED.fullmatch(name)):
            row, own_name = self._monster(numbered[1]), name
        row = row or self._monster_leading(name)
        if row is None and (_DISTANCE.match(name) if count is not None else is_prose):
            return None
        kind = name_on(row) if row else capital(name if count in (None, 1) else _PLAIN_PLURAL.sub("", name))
        return Band(Figures(self._rules, kind, row, typed), 1 if count is None else count, own_name)

    def _monster(self, name: str) -> Row | None:
        spellings = [name, *singulars(name)]
        return next((row for each in spellings for table in self._tables if (row := table.get(each))), None)

    def _monster_leading(self, words: str) -> Row | None:
        """The monster whose name the words start with, if what follows only describes it."""
        for gap in reversed(list(re.finditer(" ", words))):
            name, rest = words[: gap.start()], words[gap.end() :]
            row = self._monster(name)
            if row and (name.casefold() != name_on(row).casefold() or _GOES_ON.match(rest)):
                return row
        return None


def how_many(dice: DiceSource, band: Band) -> int:
    count = dice.total(band.count, f"number of {band.figures.name}")
    if count > MOST_FOES:
        raise Refusal(f"{count:,} of {quoted(band.figures.name)} are too many; a fight takes {MOST_FOES}")
    return max(count, 0)


def _without_count(item: str) -> tuple[str, Expression | None]:
    if found := _COUNTED.fullmatch(item):
        written = found["rolled"] or found["number"] or found["dice"]
        return found["name"], read_dice(written) if written else _COUNTS[found["word"].lower()]
    if found := _COUNT_AT_END.fullmatch(item):
        return found["name"], read_dice(found["times"] or found["bracketed"])
    return item, None


def singulars(name: str) -> list[str]:
    """What the name may be the plural of."""
    return [
        name[: -len(plural)] + ending
        for plural, endings in _PLURALS.items()
        if name.lower().endswith(plural)
        for ending in endings
    ]


def _figures_in(text: str) -> dict[str, str]:
    """Reads "AC 12, HP 11, Damage 1d6+1"."""
    _, *pieces = _HEADING.split(text)
    return {
        _HEADINGS[key(heading)]: figure.strip(" ,;")
        for heading, figure in zip(pieces[::2], pieces[1::2], strict=True)
    }
