"""A name from Party, where a function takes a class."""

import re
from contextlib import suppress
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.my_rules.rosters import PARTY, row_by_first_name
from hrxl.names import match_key, quoted
from hrxl.rules.characters.classes import is_class, split_classes
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.tables.values import Strength


class Member(NamedTuple):
    """A row of Party, with the classes that were asked for: all of them, or the one in "Mira (cleric)"."""

    row: Row
    classes: list[tuple[str, int | None]]

    @classmethod
    def of(cls, row: Row) -> "Member":
        return cls(row, split_classes(row["Class"] or ""))

    @property
    def first_class(self) -> str:
        return self.classes[0][0]

    def levels(self) -> list[tuple[str, int]]:
        """Each class with its level, which is in the column Level unless it stands beside the class."""
        if split_classes(self.row["Class"])[1:] and not all(level for _, level in self.classes):
            raise Refusal(self.row.problem("Class", 'give each class its level, as in "cleric 6 / ranger 4"'))
        return [(name, level or self.row.needed("Level")) for name, level in self.classes]

    def score(self, ability: str) -> int | None:
        score = self.row[ability]
        return score.score if isinstance(score, Strength) else score

    def name_in(self, class_name: str) -> str:
        """Gives the name that stands for one of the member's classes."""
        return f"{self.row['Name']} ({class_name})"

    def ask_which_class(self, why: str, example: str | None = None) -> Refusal:
        return Refusal(f'{why}; say which, as in "{self.name_in(example or self.first_class)}"')


def party_member(rules: Rulebook, typed: str) -> Member | None:
    """The character that is meant, unless the text names classes. A first name will do."""
    if all(is_class(rules, name) for name, _ in split_classes(typed)):
        return None
    return member_named(rules, typed)


def member_named(rules: Rulebook, typed: str) -> Member | None:
    party = rules[PARTY]
    picked = None if party.has(typed) else re.fullmatch(r"(.+?)\s*\((.+)\)", typed)
    name = picked[1] if picked else typed
    row = party.get(name) or row_by_first_name(rules, name)
    if row is None or row.table is not party:
        return None
    row.needed("Class")
    member = Member.of(row)
    if not picked:
        return member
    classes = [each for each in member.classes if match_key(each[0]) == match_key(picked[2])]
    if not classes:
        raise member.ask_which_class(f"{row['Name']} has no class {quoted(picked[2])}")
    return Member(row, classes)


def class_names(rules: Rulebook, typed: str) -> list[str]:
    """The classes in "cleric 6 / ranger 4", or those of the party member of that name."""
    member = party_member(rules, typed)
    return [name for name, _ in (member.classes if member else split_classes(typed))] or [typed]


def class_levels(rules: Rulebook, typed: str) -> list[tuple[str, int]]:
    """Each class in "cleric 6 / ranger 4", or of the party member of that name, with its level."""
    levels = split_classes(typed)
    if levels and all(name and level for name, level in levels):
        with suppress(Refusal):  # it may be a name such as "Number 7", but needs no Party if it is not
            if member := party_member(rules, typed):
                return member.levels()
        return [(name, level) for name, level in levels if level]
    if member := member_named(rules, typed):
        return member.levels()
    raise Refusal(f'{quoted(typed)} lacks a class or a level; write it like "cleric 6 / ranger 4"')


def one_class(rules: Rulebook, typed: str, level: int | None) -> tuple[str, int]:
    """A class and its level, for a rule that takes only one. A `level` overrules a party member's."""
    if member := party_member(rules, typed):
        if member.classes[1:]:
            raise member.ask_which_class("This goes by one class")
        return (member.first_class, level) if level else member.levels()[0]
    return typed, needed_level(typed, level)


def needed_level(typed: str, level: int | None) -> int:
    if level is None:
        raise Refusal(f"{quoted(typed)} needs a level; give one after the class, or a name from {PARTY}")
    return level
