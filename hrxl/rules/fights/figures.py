"""The figures of a character or a kind of monster. Each is read when it is first needed."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from hrxl.dice.expression import Expression
from hrxl.errors import Refusal
from hrxl.functions.traits import Traits
from hrxl.names import key, keyboard_form, nearest, quoted
from hrxl.rules.combat.attacks import read_attack_traits
from hrxl.rules.combat.fumbles import WEAPON_WORDS
from hrxl.rules.fights.weapons import Routine, Weapon, each_attack, read_figure_dice, read_routines
from hrxl.tables.cells import whole_number_of
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import counted

Figure = TypeVar("Figure")

HP_NOW, DEAD = "HP now", "dead"  # a column of Party, and what it may hold in place of a number

# As stat blocks have them: 15 (shield), 7 (2d6), +4 to hit; 2 (9hp), 4 (1,100 XP); and both ways up, 6 [13].
_WITH_A_REMARK = re.compile(r"([-+]?[\d,]+)(?: ?\([^()]*\)| to hit)")
_IN_ITS_UNIT = re.compile(r"(?:.*\()?([\d,]+) ?(?:hp|xp)\)?", re.IGNORECASE)
_BOTH_WAYS = re.compile(r"(-?\d+) ?\[([-+]?\d+)\]")
_LIKE_A_TRAIT = 0.85  # high, since most words in a monster's Traits only describe it


class Figures:
    """A row of Party or Monsters, if there is one, with any figures that were `typed` in place of its own."""

    def __init__(
        self, rules: Rulebook, name: str, row: Row | None, typed: Mapping[str, str] | None = None
    ) -> None:
        self.name, self.row = name, row
        self._rules = rules
        self._typed = typed or {}
        self._numbers: dict[str, int | None] = {}

    def number(self, heading: str) -> int | None:
        if heading not in self._numbers:
            self._numbers[heading] = self._read(heading, partial(self._whole, heading))
        return self._numbers[heading]

    @cached_property
    def hit_points(self) -> Expression | None:
        """A monster's, as a number or as dice."""
        return self._read("HP", partial(hit_points_in, self._rules))

    @cached_property
    def hp_now(self) -> int | str | None:
        """A character's hit points, or `DEAD`, if the last fight left its mark."""
        return self._read(HP_NOW, lambda text: DEAD if key(text) == key(DEAD) else whole_figure(HP_NOW, text))

    @cached_property
    def routines(self) -> list[Routine]:
        """Its choices of attacks, each attack with its bonus. There are none if it has no Damage."""
        routines = self._read("Damage", partial(read_routines, self._rules)) or []
        weapons = sum(map(len, routines))
        skills = iter(self._read(self._skill_heading, partial(self._skills, weapons)) or ())
        return [[replace(weapon, skill=next(skills, None)) for weapon in each] for each in routines]

    @cached_property
    def usual_attacks(self) -> list[Weapon]:
        return each_attack(self.routines[0]) if self.routines else []

    @cached_property
    def skill(self) -> int | None:
        """The attack bonus or THAC0 of its first attack."""
        return next(iter(self._read(self._skill_heading, partial(self._skills, 0)) or ()), None)

    @cached_property
    def traits(self) -> dict[str, bool]:
        """Each of its traits, and whether attacks know it."""
        return self._read("Traits", partial(_sorted_traits, self._rules)) or {}

    @cached_property
    def _skill_heading(self) -> str:
        """Attack; or where that is blank and a low AC is better, a column THAC0 of the GM's own."""
        has_attack = self._read("Attack", str) is not None
        return "THAC0" if not has_attack and low_ac_is_better(self._rules) else "Attack"

    def _skills(self, weapons: int, text: str) -> list[int]:
        if text.startswith("+") and low_ac_is_better(self._rules):
            raise Refusal(f"{quoted(text)} is a bonus, and this game goes by THAC0; type one such as 19")
        skills = [self._whole("Attack", each.strip()) for each in re.split("[,;/]", text)]
        if len(skills) == 1:
            return skills * max(weapons, 1)
        if weapons and len(skills) != weapons:
            raise Refusal(
                f"Attack has {len(skills)} numbers, and Damage {counted(weapons, 'attack')}; "
                "give one number, or one for each"
            )
        return skills

    def _whole(self, heading: str, text: str) -> int:
        if both := _BOTH_WAYS.fullmatch(keyboard_form(text)):
            text = both[1] if low_ac_is_better(self._rules) else both[2]
        return whole_figure(heading, text)

    def _read(self, heading: str, reader: Callable[[str], Figure]) -> Figure | None:
        """What `reader` makes of a figure, or None if it is blank. A refusal names its cell."""
        if heading in self._typed:
            return reader(self._typed[heading])
        if (column := self._column(heading)) is None or self.row is None:
            return None
        try:
            self.row[column]  # which refuses a cell that shows an error
            text = self.row.text(column)
            return reader(text) if text not in ("", "-", "–", "—") else None
        except Refusal as refusal:
            raise self.row.blamed_for(refusal, column) from None

    def lacks(self, heading: str, what: str, or_else: str = "") -> Refusal:
        """The refusal for a figure that is needed and blank."""
        advice = f"fill it in, or {or_else}" if or_else else "fill it in"
        if self.row and (column := self._column(heading)):
            return Refusal(self.row.problem(column, f"{self.name} has no {what}; {advice}"))
        where = f"give {self.row.table.name} a column {heading}" if self.row else "add it to Monsters"
        return Refusal(f"{self.name} has no {what}; {where}" + (f", or {or_else}" if or_else else ""))

    def _column(self, heading: str) -> str | None:
        if self.row and self.row.table.spec and heading in self.row.table.columns:
            return heading if heading in self.row.table.positions else None
        with suppress(Refusal):  # a GM's own table need not have every column
            if self.row and (column := self.row.table.heading(heading)) in self.row.table.positions:
                return column
        return None


def low_ac_is_better(rules: Rulebook) -> bool:
    return bool(rules.setting("Armor class") == "low is better")


def whole_figure(heading: str, text: str) -> int:
    number = whole_number_of(_without_remark(text))
    if number is None:
        raise Refusal(f"{heading} cannot be {quoted(text)}; type a whole number")
    return number


def hit_points_in(rules: Rulebook, text: str) -> Expression:
    number = whole_number_of(_without_remark(text))
    return read_figure_dice(rules, text) if number is None else number


def _without_remark(text: str) -> str:
    found = _IN_ITS_UNIT.fullmatch(text) or _WITH_A_REMARK.fullmatch(text)
    return found[1] if found else text


def _sorted_traits(rules: Rulebook, text: str) -> dict[str, bool]:
    def is_known(words: str) -> bool:
        try:
            read_attack_traits(rules, Traits(words))
        except Refusal:
            return False
        return True

    traits = {}
    for trait in filter(None, map(str.strip, re.split("[,;\n]", text))):
        traits[trait] = is_known(trait)
        if not traits[trait] and (near := nearest(trait, WEAPON_WORDS, _LIKE_A_TRAIT)):
            raise Refusal(f'{quoted(trait)} is not a trait that attacks know; did you mean "{near}"?')
    return traits
