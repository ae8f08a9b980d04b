"""Reading who the foes are, from "4 Goblin, Ogre" or from the result of an encounter table.

Words are passed over only if they have no number and no monster in them. All else is a foe, or is refused.
"""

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
from hrxl.rules.fights.counting_words import (
    count_alone,
    likely_singular,
    name_and_count,
    singulars,
    with_totals_only,
    without_measures,
)
from hrxl.rules.fights.figures import Figures
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import capital

MOST_FOES = 100

_LONGEST_ENTRY = 1_000  # characters
_LONGEST_NAME = 4  # words, of a monster that is looked for among other words
_NUMBERED = re.compile(r"(.+?) #?\d+")
_SENTENCE_END = re.compile(r"[.!]+(?: |$)")
_AND = re.compile(r" (and|plus|led by|&|with|\+(?! ?\d+ )) (?![^(]*\))", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"(?<= )(?:d?\d)")
_HEADINGS = {key(each): each for each in ("AC", "HP", "Initiative", "Attack", "Damage", "Traits", "XP")}
_HEADING = re.compile(rf"\b({'|'.join(_HEADINGS.values())})\b[:= ]*", re.IGNORECASE)
_UNIT_LAST = re.compile(r"(?:(?<=[(,;])|(?<=[,;] ))(\d+) ?(hp|xp)\b", re.IGNORECASE)
_WITH_FIGURES = re.compile(rf"(?P<foes>.+?) ?\((?P<figures>{_HEADING.pattern}.*)\)", re.IGNORECASE)
# What follows a monster's name in "a goblin hiding in a tree", and not in "a goblin shaman".
_GOES_ON = re.compile(r"([a-z]{2,}ing|in|on|at|from|near|by|with|who|that|is) ")


class Band(NamedTuple):
    """Foes of one kind."""

    figures: Figures
    count: Expression | None  # type: ignore[assignment]  # it hides tuple.count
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
        is_a_monster = (typed, False) in self._bands or self._monster(typed)
        table = None if is_a_monster else find_reference(self._rules, typed, on_any_sheet=False)
        if table is None:
            return Entry(self._bands_in(typed, is_prose=False))
        rolled = as_words(result_of(table, dice))
        return Entry(self._bands_in(rolled, is_prose=True), rolled)

    def nearest_monster(self, name: str) -> str | None:
        known = (name_on(row) for table in self._tables for row in table.rows)
        return name_on(row) if (row := self._monster_among(name)) else nearest(name, known)

    @cached_property
    def _tables(self) -> list[LookupTable]:
        return list(monster_tables(self._rules))

    def _bands_in(self, text: str, is_prose: bool) -> list[Band]:
        if len(text) > _LONGEST_ENTRY:
            raise Refusal(f"Foes can have at most {_LONGEST_ENTRY:,} characters; shorten them")
        if (text, is_prose) not in self._bands:
            bands: list[Band] = []
            for phrase in self._phrases(with_totals_only(keyboard_form(text.replace("\n", ",")))):
                if bands and bands[-1].count is None and (count := count_alone(phrase)) is not None:
                    bands[-1] = bands[-1]._replace(count=count)  # from a column of its own
                elif band := self._band(phrase, is_prose):
                    bands.append(band)
            self._bands[text, is_prose] = bands
        return self._bands[text, is_prose]

    def _phrases(self, text: str) -> Iterator[str]:
        """The text cut at its commas and its "and"s, unless those are part of a monster's name."""
        cut = split_outside(_SENTENCE_END.sub(",", text), ",;")
        parts = [part for each in cut if (part := each.strip().removeprefix("and "))]
        while parts:
            part = parts.pop(0)
            if parts and self._monster(name_and_count(f"{part}, {parts[0]}")[0]):
                yield f"{part}, {parts.pop(0)}"
            elif self._monster(name_and_count(part)[0]):
                yield part
            else:
                phrase, *rest = _AND.split(part)
                for joint, following in zip(rest[::2], rest[1::2], strict=True):
                    if joint == "with" and self._is_only_description(following):
                        phrase += f" with {following}"
                    else:
                        yield phrase
                        phrase = following
                yield phrase

    def _band(self, phrase: str, is_prose: bool) -> Band | None:
        """Gives None for words that are no foes, such as "70 feet away"."""
        typed: dict[str, str] = {}
        if found := _WITH_FIGURES.fullmatch(_UNIT_LAST.sub(r"\2 \1", phrase)):
            phrase, typed = found["foes"], _figures_in(found["figures"])
        name, count = (
            (phrase, None) if self._monster(phrase) else name_and_count(self._from_its_count(phrase))
        )
        row, own_name = self._monster(name) or self._monster_described(name), ""
        if row is None and count is None and (numbered := _NUMBERED.fullmatch(name)):
            row, own_name = self._monster(numbered[1]), name
        if row:
            return Band(Figures(self._rules, name_on(row), row, typed), count, own_name)
        is_a_measure = without_measures(phrase) != phrase
        if (is_a_measure or (is_prose and count is None)) and self._is_only_description(phrase):
            return None
        if not own_name and (count_alone(name) is not None or re.search(r"\d| or ", name)):
            raise Refusal(f"It is not clear who {quoted(phrase)} are; write them like 4 Goblin, Ogre (HP 40)")
        kind = capital(name if count in (None, 1) else likely_singular(name))
        return Band(Figures(self._rules, kind, None, typed), count)

    def _from_its_count(self, phrase: str) -> str:
        """Leaves out what leads up to the foes in "You see 3 goblins" and "a pack of 5 wolves"."""
        found = _FIRST_NUMBER.search(phrase)
        if found and self._is_only_description(phrase[: found.start()]):
            rest = phrase[found.start() :]
            name, count = name_and_count(rest)
            if count is not None and (self._monster(name) or self._monster_described(name)):
                return rest
        return phrase

    def _monster(self, name: str) -> Row | None:
        spellings = [name, *singulars(name)]
        return next((row for each in spellings for table in self._tables if (row := table.get(each))), None)

    def _monster_described(self, words: str) -> Row | None:
        """The monster whose name the words start with, if what follows only describes it."""
        for gap in reversed(list(re.finditer(" ", words))[:_LONGEST_NAME]):
            name, rest = words[: gap.start()], words[gap.end() :]
            if row := self._monster(name):
                is_plural = name.casefold() != name_on(row).casefold()
                goes_on = _GOES_ON.match(rest) or (is_plural and rest[0].islower())
                return row if goes_on and self._is_only_description(rest) else None
        return None

    def _monster_among(self, text: str) -> Row | None:
        words = re.findall(r"[^\W\d_]+", text)
        runs = (words[at : at + size] for size in range(_LONGEST_NAME, 0, -1) for at in range(len(words)))
        return next(filter(None, (self._monster(" ".join(run)) for run in runs)), None)

    def _is_only_description(self, words: str) -> bool:
        return not re.search(r"\d", without_measures(words)) and not self._monster_among(words)


def how_many(dice: DiceSource, band: Band) -> int:
    count = 1 if band.count is None else dice.total(band.count, f"number of {band.figures.name}")
    if count > MOST_FOES:
        raise Refusal(f"{count:,} of {quoted(band.figures.name)} are too many; a fight takes {MOST_FOES}")
    return max(count, 0)


def _figures_in(text: str) -> dict[str, str]:
    """Reads "AC 12, HP 11, Damage 1d6+1"."""
    _, *pieces = _HEADING.split(text)
    figures = {
        _HEADINGS[key(heading)]: figure.strip(" ,;")
        for heading, figure in zip(pieces[::2], pieces[1::2], strict=True)
    }
    if blank := next((heading for heading, figure in figures.items() if not figure), None):
        raise Refusal(f"{blank} has no figure after it; write them like (AC 12, HP 11)")
    return figures
