"""Fumbles."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hrxl.dice.expression import bounds
from hrxl.dice.operations import as_words
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import traits
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import used_only_if
from hrxl.functions.results.filling import outermost, result_of, roll_for
from hrxl.functions.results.references import RuleCall, named_in, table_named_in
from hrxl.functions.results.table_rolls import TableRoller
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.names import match_key
from hrxl.rules.bracket_words import describe_named, offer_named
from hrxl.rules.combat import TOPIC
from hrxl.rules.dice_words import dice_words
from hrxl.rules.ignored_traits import note_ignored
from hrxl.rules.passages import Handout, VisibleRow, passage
from hrxl.rules.sheet_inputs import CompareInput, OnCompare, OnLog, OnPlay, PlayInput, sheet_inputs
from hrxl.tables.layout import SPARES
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import counted, sentences

FUMBLE_RULES = "Fumble rules"
KINDS = ("melee", "thrown", "ammo")
MATERIALS = ("metal", "wooden")
MAGICAL = ("magical", "inert", "intelligent")
WEAPON_WORDS = (*KINDS, *MATERIALS, *MAGICAL, "masterwork", "focus", "natural")
# How a variant's own words may start: with no subject, as "Loses the round" does, or as a whole sentence.
_LACKS_A_SUBJECT = re.compile(r"(?:Loses|Acts|Takes|Drops|Falls|Provokes|Suffers|Gains|Is|Must|Cannot) ")
_STANDS_ALONE = re.compile(r"(?:If|You|Your) ")


@cell_function(
    traits(
        "Any of melee, thrown, ammo, metal, wooden, magical, masterwork, inert, "
        "intelligent save=N, focus, natural, rules=NAME.",
        name="weapon",
    ),
    topic=TOPIC,
    gives="words",
    example='"melee","example"',
    variants=FUMBLE_RULES,
)
def fumble(rules: Rulebook, dice: DiceSource, typed: Traits) -> str:
    """Resolves a natural 1.

    The weapon is melee and metal unless you say otherwise. It takes one d20; an intelligent weapon's save
    takes a second.
    """
    try:
        weapon = typed.among(WEAPON_WORDS, ("save", "rules"))
    except Refusal:  # a GM's fumble table can spare weapons of new kinds
        weapon = typed.among([*_spared_kinds(rules), *WEAPON_WORDS], ("save", "rules"))
    return resolve_fumble(rules.with_variant(FUMBLE_RULES, weapon.values.get("rules")), dice, weapon)


def can_fumble(rules: Rulebook, weapon: GivenTraits) -> bool:
    variant = rules.variant(FUMBLE_RULES)
    return variant["Method"] != "none" and not ("focus" in weapon and variant["Focus is immune"])


def resolve_fumble(rules: Rulebook, dice: DiceSource, weapon: GivenTraits) -> str:
    variant = rules.variant(FUMBLE_RULES)
    if not can_fumble(rules, weapon):
        return "No fumble"
    note_ignored(dice, weapon, variant, {"focus": "Focus is immune", "natural": "Natural weapons"})
    if "natural" in weapon and variant["Natural weapons"]:
        return str(variant["Natural weapons"])
    result = _METHODS[variant["Method"]].resolve(rules, dice, variant, weapon)
    if not (also := variant["Every fumble"]):
        return result
    return f"{result} {also}" if result.endswith((".", "!", "?")) else f"{result}. {also}"


def _on_a_table(rules: Rulebook, dice: DiceSource, variant: Row, weapon: GivenTraits) -> str:
    heading = "Ammo table" if weapon.one_of(KINDS) == "ammo" and variant["Ammo table"] else "Melee table"
    variant.needed(heading)
    named = named_in(rules, variant, heading)
    assert named is not None
    if isinstance(named, RuleCall):
        return as_words(result_of(named, dice))
    roller, roll = TableRoller(dice), roll_for(named, outermost(dice))
    row = roller.row(roll)
    qualities = [*weapon.words, "magical"] if _is_magical(weapon) else weapon.words
    if qualities and {match_key(word) for word in roll.table.spared(row)} & set(map(match_key, qualities)):
        return "No effect on the weapon"
    return as_words(roller.words(roll, row))


def _weapon_save(rules: Rulebook, dice: DiceSource, variant: Row, weapon: GivenTraits) -> str:
    needs = variant.needed("Wood saves on" if weapon.one_of(MATERIALS) == "wooden" else "Metal saves on")
    return "Holds" if dice.read(rules.setting("Attack die"), "save", lambda face: face >= needs) else "Breaks"


def _second_roll(rules: Rulebook, dice: DiceSource, variant: Row, weapon: GivenTraits) -> str:
    die, breaks_on = rules.setting("Attack die"), variant.needed("Breaks on")
    if dice.read(die, "follow-up", lambda face: face > breaks_on):
        return "Holds"
    if "inert" in weapon or not _is_magical(weapon) or not variant["Inert days"]:
        return "Breaks"
    if "intelligent" in weapon:
        save = weapon.number("save")
        if save is None:
            raise Refusal("An intelligent weapon gets a saving throw; add what it needs, as in save=12")
        if dice.read(die, "save", lambda face: face >= save):
            return "Holds: the weapon makes its save"
    return f"Inert for {counted(variant['Inert days'], 'day')}"


def _is_magical(weapon: GivenTraits) -> bool:
    return any(word in weapon for word in MAGICAL)


def _spared_kinds(rules: Rulebook) -> list[str]:
    variant = rules.variant(FUMBLE_RULES)
    tables = [table_named_in(rules, variant, heading) for heading in ("Melee table", "Ammo table")]
    return [word for table in tables if table for row in table.rows for word in table.spared(row)]


@passage(TOPIC, "Fumbles", module="Fumbles", on_screen=True)
def describe_fumbles(handout: Handout) -> str:
    variant, lowest = handout.variant(FUMBLE_RULES), bounds(handout.setting("Attack die"))[0]
    if variant["Method"] == "none":
        return f"There are none: a natural {lowest} is an ordinary miss."
    unless = ", unless you have Weapon Focus" if variant["Focus is immune"] else ""
    natural = variant["Natural weapons"]
    return sentences(
        f"A natural {lowest} is a fumble{unless}",
        _METHODS[variant["Method"]].describe(handout, variant),
        _describe_every_fumble(variant),
        natural and f"Claws and teeth need no roll: {_with_subject('their owner just', natural) or natural}",
    )


def _with_subject(subject: str, words: str) -> str:
    """The words after that subject, or "" if they do not start with a verb that needs one."""
    return f"{subject} {words[0].lower()}{words[1:]}" if _LACKS_A_SUBJECT.match(words) else ""


def _describe_every_fumble(variant: VisibleRow) -> str:
    words: str = variant["Every fumble"] or _describe_costs(variant)
    if not words or _STANDS_ALONE.match(words):
        return words
    return _with_subject("Whoever fumbles also", words) or f"After any fumble: {words}"


def _describe_costs(variant: VisibleRow) -> str:
    """What Encounter carries out, for a variant that has no words of its own for it."""
    lost = {
        "the rest": "You lose the round's other attacks",
        "if the first": "If it was the round's first attack, you lose the rest",
    }
    return sentences(
        lost.get(variant["Attacks lost"]), variant["Acts last"] and "You act last in the next round"
    )


def _describe_on_a_table(handout: Handout, variant: VisibleRow) -> str:
    said, also = describe_named(handout, variant, "Melee table"), _describe_every_fumble(variant)
    if variant["Ammo table"]:
        said += f". With a bow or sling, {describe_named(handout, variant, 'Ammo table')} instead"
        offer_named(handout, variant, "Melee table", "Roll melee", also)
        offer_named(handout, variant, "Ammo table", "Roll bow or sling", also)
    else:
        offer_named(handout, variant, "Melee table", "Roll", also)
    if handout.has_cited_column(SPARES):
        said += f". Ignore the row if it lists your kind of weapon under {SPARES}"
    return said


def _describe_weapon_save(handout: Handout, variant: VisibleRow) -> str:
    return (
        f"roll {dice_words(handout.setting('Attack die'))} for your weapon. "
        f"Metal holds on {variant.needed('Metal saves on')} or more, "
        f"and wood on {variant.needed('Wood saves on')} or more; otherwise it breaks"
    )


def _describe_second_roll(handout: Handout, variant: VisibleRow) -> str:
    breaks_on = variant.needed("Breaks on")
    die = handout.setting("Attack die")
    or_less = " or less" if breaks_on > bounds(die)[0] else ""
    said = f"roll {dice_words(die)} again: on a {breaks_on}{or_less} your weapon breaks"
    if not variant["Inert days"]:
        return said
    return (
        f"{said}. A magical one loses its magic for {counted(variant['Inert days'], 'day')} instead, "
        "and breaks if it happens again in that time; an intelligent one gets a saving throw"
    )


class _Method(NamedTuple):
    """One choice in the column Method of Fumble rules."""

    resolve: Callable[[Rulebook, DiceSource, Row, GivenTraits], str]
    describe: Callable[[Handout, VisibleRow], str]


_METHODS = {
    "table": _Method(_on_a_table, _describe_on_a_table),
    "weapon save": _Method(_weapon_save, _describe_weapon_save),
    "second roll": _Method(_second_roll, _describe_second_roll),
}

_COMMON_WEAPONS = (*KINDS, "natural", "focus", "masterwork", "magical", "ammo magical", "wooden", "inert")

used_only_if("strip", "Fumble", lambda rules: rules.variant(FUMBLE_RULES)["Method"] != "none")
sheet_inputs(
    "FUMBLE",
    "Fumble",
    module="Fumbles",
    play=OnPlay(
        [PlayInput("Weapon", "melee", _COMMON_WEAPONS, width=3)],
        real_dice="the next d20",
        long_result=True,
        place=3,
    ),
    log=OnLog(["traits"], place=3),
    compare=OnCompare(
        [
            CompareInput(
                "Weapon", "melee", "Pick one, or type several.", ("melee", "ammo", "wooden", "magical")
            )
        ],
        place=3,
    ),
)
