"""The dice of a round that is fought on a sheet, and its engagements in a few words."""

from collections.abc import Sequence

from hrxl.dice.rollers import Roller, TypedDice
from hrxl.dice.wording import spell
from hrxl.functions.arguments import filled_cells
from hrxl.functions.calls import in_campaign, labelled_dice, real_dice_in
from hrxl.rules.mass_combat.battles import SIDES
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

_NO_ENGAGEMENT = "No engagement: resting, or out of reach."


def real_or_labelled_dice(rules: Rulebook, real_dice: Cell, label: str, function: str) -> Roller:
    """Gives the dice typed in a cell, or else those that the label gives that function."""
    faces = real_dice_in(" ".join(map(text_of, filled_cells(real_dice))))
    dice = TypedDice(faces) if faces else labelled_dice(rules, label, function)
    in_campaign(dice, rules)
    return dice


def engagements_in_words(rules: Rulebook, story: Sequence[str]) -> str:
    """Shortens the story of one `fight_round` to the like of "Ku against Ru [12] to [3]"."""
    die = spell(rules.setting("Battle die"))
    attackers_roll, defenders_roll = (f"{side} {die} " for side in SIDES)
    told: list[str] = []
    for note in story[1:]:  # the first is the round's number
        if note.startswith(attackers_roll):
            told[-1] += f" {note.removeprefix(attackers_roll)}"
        elif note.startswith(defenders_roll):
            told[-1] += f" to {note.removeprefix(defenders_roll)}"
        else:
            told.append(note)
    return "; ".join(told) or _NO_ENGAGEMENT
