"""Cure spells."""

import re

from hrxl.dice.expression import Expression
from hrxl.dice.notation import looks_like_dice
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import text, traits, whole
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import Traits
from hrxl.rules.arithmetic import rerolling
from hrxl.rules.dice_words import rerolled
from hrxl.rules.passages import Handout, passage
from hrxl.rules.wounds import TOPIC
from hrxl.rules.wounds.dying import HP
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.values import read_dice
from hrxl.wording import sentences


@cell_function(
    text("spell", "A spell from the table Cures, or dice.", takes_dice=True),
    HP,
    whole("max_hp", "Hit points when unhurt.", 1, optional=True),
    traits("harm, to reverse it; burst=N, to spend a slot of level N on a burst."),
    topic=TOPIC,
    gives="number",
    example='"light",-3,20,,"example"',
)
def cure(rules: Rulebook, dice: DiceSource, name: str, hp: int, max_hp: int | None, typed: Traits) -> int:
    """Casts a cure spell and gives the new hit points.

    Low dice are rerolled, and a character below 0 heals from 0. Harm does neither.
    """
    chosen = typed.among(("harm",), ("burst",))
    healing, spell_level = _cure_spell(rules, name)
    if (slot := chosen.number("burst", least=1)) is not None:
        if spell_level is None:
            raise Refusal('A burst depends on the spell\'s level; name the spell, such as "light"')
        if slot <= spell_level:
            raise Refusal(f"A burst of this spell takes a slot above level {spell_level}; raise burst=")
    if "harm" in chosen:
        return hp - dice.total(healing, "harm")
    healed = max(hp, 0) + dice.total(rerolling(rules, healing, rules.setting("Cure: reroll")), "healing")
    return healed if max_hp is None else min(healed, max(max_hp, hp))


def _cure_spell(rules: Rulebook, name: str) -> tuple[Expression, int | None]:
    if looks_like_dice(name):
        return read_dice(name), None
    cures = rules["Cures"]
    row = cures.get(name) or cures.find(re.sub(r"(?i)^cure\s+|\s+wounds?$", "", name))
    return row["Dice"], row["Level"]


@passage(TOPIC, "Cure spells", module="Cure spells", on_screen=True)
def describe_cures(handout: Handout) -> str:
    reroll = handout.setting("Cure: reroll")
    return sentences(
        f"Roll the dice on {handout.cite_needed('Cures')}",
        reroll
        and f"Reroll {rerolled(reroll, handout.setting('Rerolls repeat'))}, unless the spell is cast to harm",
        "A character below 0 hit points heals from 0",
    )
