"""A caster's day: the slots that they have, the pool that those make, and the caps on spending it."""

from dataclasses import dataclass
from functools import cached_property

from hrxl.errors import Refusal
from hrxl.names import hint, quoted
from hrxl.rules.characters.classes import CharacterClass, is_class
from hrxl.rules.characters.party import Member, member_named
from hrxl.rules.magic import TOPIC
from hrxl.rules.magic.metamagic import level_cost
from hrxl.rules.magic.spell_tables import CASTINGS_SPEND, POINTS, SLOTS, SpellTables, spell_tables
from hrxl.rules.passages import Handout, passage
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import sentences, times_over

SPELL_LEVELS = ("Cantrips", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")


@dataclass(frozen=True)
class Caster:
    """One class of a spellcaster. With no score, there are no bonus spells and no level is barred."""

    rules: Rulebook
    class_name: str
    level: int
    score: int | None

    @cached_property
    def tables(self) -> SpellTables:
        return spell_tables(self.rules)

    @cached_property
    def slots(self) -> dict[int, int]:
        """Slots a day, bonus spells included, for each spell level that has any."""
        if self.row is None:
            return {}
        slots = {
            level: self.row[heading]
            for level, heading in enumerate(SPELL_LEVELS)
            if heading in self.row.table.columns and self.row[heading] is not None
        }
        if self.score is not None and self.tables is POINTS:
            if (needed := self.rules.setting("Score needed to cast")) is not None:
                slots = {level: count for level, count in slots.items() if self.score >= needed + level}
            if self.rules.setting("Bonus spells"):
                bonus = self.rules["Bonus spells"].find(self.score)
                for level in slots.keys() - {0}:  # there are no bonus cantrips
                    slots[level] += bonus[SPELL_LEVELS[level]] or 0
        return {level: count for level, count in slots.items() if count}

    @cached_property
    def row(self) -> Row | None:
        """The slots of this class, or of one that it is like. None if it has no spells."""
        table = self.rules[self.tables.slots]
        if row := table.get(self.class_name, self.level):
            return row
        if not is_class(self.rules, self.class_name):
            return table.find(self.class_name, self.level)
        found = CharacterClass(self.rules, self.class_name)
        listed = [name for name in found.names if table.has(name)]
        if not listed and found.get("Casts with") is None:
            return None
        rows = (table.get(name, self.level) for name in listed)
        return next(filter(None, rows), None) or table.find((listed or found.names)[-1], self.level)

    @property
    def spell_levels(self) -> range:
        """Those that can be cast. Under Spell slots a cantrip needs no slot, and a higher one will do."""
        if not self.slots:
            return range(0)
        return range(0 if self.tables is SLOTS else min(self.slots), max(self.slots) + 1)

    @property
    def refills_on_a_short_rest(self) -> bool:
        return bool(self.tables is SLOTS and self.row and self.row["Short rest"])

    @property
    def spends_slots(self) -> bool:
        return self.refills_on_a_short_rest or self.rules.setting(CASTINGS_SPEND) == "slots"

    def slot_for(self, spell_level: int) -> int | None:
        """The level of the slot that a spell takes: its own, or else the next that the caster has."""
        if spell_level == 0 and self.tables is SLOTS:
            return None
        return min(level for level in self.slots if level >= spell_level)

    @property
    def pool(self) -> int:
        if self.refills_on_a_short_rest:
            raise Refusal(f"A {self.class_name}'s slots are never turned into points; use SLOTSLEFT")
        return sum(count * level_cost(self.rules, level) for level, count in self.slots.items())

    def cap(self, spell_level: int) -> int | None:
        """The most castings a day at one of the highest levels. Only the pool limits the others."""
        if self.tables is SLOTS:
            most: int | None = self.rules[SLOTS.costs].find(spell_level)["Most a day"]
            return most
        highest = sorted((level for level in self.slots if level), reverse=True)
        if spell_level not in highest[: self.rules.setting("Capped spell levels")]:
            return None
        return int(self.slots[spell_level] * self.rules.setting("Spell cap: slots times"))

    def most_a_day(self, spell_level: int) -> int | None:
        """Gives the castings of one level that the pool and the cap allow, or None if neither limits them."""
        cost = level_cost(self.rules, spell_level)
        affordable = self.pool // cost if cost else None
        return min(
            (limit for limit in (affordable, self.cap(spell_level)) if limit is not None), default=None
        )


def find_caster(rules: Rulebook, name: str, level: int | None, score: int | None) -> Caster:
    """Finds a caster by class, or by a name on Party: "Mira", or "Mira (cleric)" if she has two classes."""
    slots = rules[spell_tables(rules).slots]
    if slots.has(name) or is_class(rules, name):
        if level is not None:
            return Caster(rules, name, level, score)
        if not rules["Party"].has(name):
            raise Refusal(f"A {name}'s spells depend on level; give it after the class")
    member = member_named(rules, name)
    if member is None:
        known = [*slots.names(), *rules["Party"].names(), *rules["Classes"].names()]
        raise Refusal(f"There is no class or party member {quoted(name)}; {hint(name, known)}")
    return only_caster_in(rules, member, level, score)


def only_caster_in(
    rules: Rulebook, member: Member, level: int | None = None, score: int | None = None
) -> Caster:
    """Gives a party member as a caster. If two of their classes have spells, it asks which."""
    casters = casters_of(rules, member, level, score)
    casting = [each for each in casters if each.slots] or casters[:1]
    if len(casting) != 1:
        example = casting[0].class_name if casting else None
        raise member.ask_which_class("Each class has its own pool", example)
    return casting[0]


def casters_of(
    rules: Rulebook, member: Member, level: int | None = None, score: int | None = None
) -> list[Caster]:
    """A party member as a caster, once for each class."""
    casters, slots = [], rules[spell_tables(rules).slots]
    for name, own_level in member.classes:
        if not slots.has(name) and not is_class(rules, name):
            rules["Classes"].require(name, member.row, "Class")
        ability = CharacterClass(rules, name).get("Casts with") if is_class(rules, name) else None
        at_level = level or own_level or (member.row.needed("Level") if ability or slots.has(name) else 1)
        casters.append(Caster(rules, name, at_level, score or (member.score(ability) if ability else None)))
    return casters


@passage(TOPIC, "Spell slots", module=SLOTS.module, on_screen=True)
def describe_spell_slots(handout: Handout) -> str:
    slots = handout.cite_in_parts(SLOTS.slots)
    short_rest = "Slots that are marked Short rest come back after one"
    if handout.setting(CASTINGS_SPEND) == "slots":
        return sentences(f"A spell takes a slot of its level or higher, from those on {slots}", short_rest)
    return sentences(
        f"A spell costs the points on {handout.cite_needed(SLOTS.costs)}, within any daily limit there",
        f"Your daily pool is what all your slots on {slots} would cost",
        f"{short_rest}, and stay slots",
    )


@passage(TOPIC, "Spell points", module="Spell points", on_screen=True)
def describe_spell_points(handout: Handout) -> str:
    costs, needed = handout.cite_needed("Spell costs"), handout.setting("Score needed to cast")
    pool = f"Your daily pool is what all your slots on {handout.cite_in_parts(POINTS.slots)} would cost"
    if handout.setting("Bonus spells"):
        pool += f", with those on {handout.cite('Bonus spells')}"
    else:
        pool += "; a high score adds none"
    return sentences(
        f"A spell costs the points on {costs}",
        pool,
        needed is not None and f"To cast a spell you need a casting score of {needed} plus its level",
    )


@passage(TOPIC, "Daily caps", module="Spell points", on_screen=True)
def describe_daily_caps(handout: Handout) -> str:
    handout.require("Spell costs")  # without spell points there is nothing to cap
    capped = handout.setting("Capped spell levels")
    if not capped:
        return "There are none: only your pool limits what you cast."
    which = "your highest spell level" if capped == 1 else f"each of your {capped} highest spell levels"
    cap = times_over(handout.setting("Spell cap: slots times"))
    return sentences(
        f"At {which}, you can cast at most {cap} your slots a day",
        "Cantrips are never capped",
    )
