"""How strong a caster's magic is: magic ratings, and the reach of the gods."""

import math
from fractions import Fraction
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.arguments import text
from hrxl.functions.declare import cell_function
from hrxl.names import choose, hint, quoted
from hrxl.rules.characters.classes import CLASSES, CharacterClass, cite_classes
from hrxl.rules.characters.party import class_levels
from hrxl.rules.magic import TOPIC
from hrxl.rules.passages import Handout, passage
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import ordinal, sentences

_A_POINT = "Levels a magic point"


class _ClassOrType(NamedTuple):
    name: str
    tradition: str | None
    levels_a_point: int


@cell_function(
    CLASSES,
    text("tradition", "arcane or divine. Left out: that of the first casting class.", optional=True),
    topic=TOPIC,
    gives="number",
    example='"cleric 6 / ranger 4"',
)
def magic_rating(rules: Rulebook, classes: str, tradition: str | None) -> int:
    """Gives the magic rating, which stands in for caster level. Monster types count as classes."""
    taken = [(_class_or_type(rules, name), levels) for name, levels in class_levels(rules, classes)]
    if tradition:
        tradition = choose(tradition, ("arcane", "divine"), "tradition")
    else:
        tradition = next((each.tradition for each, _ in taken if each.tradition), None)
    shares: dict[str, Fraction] = {}
    for each, levels in taken:
        a_point = each.levels_a_point
        if each.tradition not in (None, tradition):
            a_point = CharacterClass(rules, "fighter")[_A_POINT]
        shares[each.name] = shares.get(each.name, 0) + Fraction(levels, a_point)
    if rules.setting("Magic rating rounds each class"):
        return sum(map(math.floor, shares.values()))
    return math.floor(sum(shares.values()))


def _class_or_type(rules: Rulebook, name: str) -> _ClassOrType:
    if rules["Classes"].has(name):
        found = CharacterClass(rules, name)
        return _ClassOrType(found.name, found.get("Tradition"), found[_A_POINT])
    monster: Row | None = rules["Monster types"].get(name)
    if monster is None:
        known = [*rules["Classes"].names(), *rules["Monster types"].names()]
        raise Refusal(f"There is no class or monster type {quoted(name)}; {hint(name, known)}")
    return _ClassOrType(monster["Type"], monster["Tradition"], monster[_A_POINT])


@cell_function(
    text("source", "god, or force for a force or philosophy."),
    text("place", "sphere, phlogiston, or a sphere where the force is unrepresented or scarce."),
    topic=TOPIC,
    gives="number",
    example='"force","scarce"',
)
def divine_limit(rules: Rulebook, source: str, place: str) -> int:
    """Gives the highest spell level that a divine source can grant in a place."""
    source = choose(source, ("god", "force", "philosophy"), "source")
    place = choose(place, ("sphere", "phlogiston", "unrepresented", "scarce"), "place")
    if source == "god" and place != "phlogiston":
        place = "sphere"  # a god needs no followers there
    return int(rules.setting(f"Divine limit: {place}"))


@passage(TOPIC, "Magic rating", module="Caster power")
def describe_magic_rating(handout: Handout) -> str:
    rounding = (
        "each before adding them" if handout.setting("Magic rating rounds each class") else "only the sum"
    )
    return sentences(
        f"Divide your levels in each class by its levels a magic point, on {cite_classes(handout)} or "
        f"{handout.cite_needed('Monster types')}, rounding down {rounding}",
        "Levels in the other tradition count as a fighter's",
    )


@passage(TOPIC, "The reach of gods", module="Caster power")
def describe_divine_limits(handout: Handout) -> str:
    def up_to(place: str) -> str:
        return f"{ordinal(handout.setting(f'Divine limit: {place}'))} level"

    return sentences(
        f"Divine spells go up to {up_to('sphere')} in a crystal sphere, and "
        f"{up_to('phlogiston')} in the phlogiston",
        f"A force or philosophy grants up to {up_to('scarce')} where its followers are scarce, and "
        f"{up_to('unrepresented')} where it has none",
    )
