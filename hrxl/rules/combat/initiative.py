"""Who acts first."""

from hrxl.dice.expression import plus
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, rows, whole, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import used_only_if
from hrxl.names import key
from hrxl.rules.combat import TOPIC
from hrxl.rules.dice_words import dice_words
from hrxl.rules.passages import Handout, VisibleRow, passage
from hrxl.rules.sheet_inputs import CompareInput, OnCompare, OnLog, OnPlay, PlayInput, sheet_inputs
from hrxl.tables.cells import is_blank, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import sentences

INITIATIVE_RULES = "Initiative rules"
_TIES = {"modifier": "the higher modifier", "dex": "the higher Dexterity", "speed": "the lower weapon speed"}


@cell_function(
    whole("modifier", "The initiative modifier.", default=0),
    topic=TOPIC,
    gives="number",
    example='2,"example"',
    variants=INITIATIVE_RULES,
)
def initiative(rules: Rulebook, dice: DiceSource, modifier: int) -> int:
    """Rolls initiative."""
    variant = rules.variant(INITIATIVE_RULES)
    sign = {"add": 1, "subtract": -1, "ignore": 0}[variant["Modifier"]]
    return dice.total(plus(variant["Dice"], sign * modifier), "initiative")


@cell_function(
    rows("combatants", "Rows of name, modifier, DEX, weapon speed and, if it is known already, initiative."),
    topic=TOPIC,
    gives="column",
    example='{"Fighter",1,12,5;"Thief",2,17,2;"Ogre",0,9,7},"example"',
)
def turn_order(rules: Rulebook, dice: DiceSource, combatants: Rows) -> list[str]:
    """Rolls initiative for everyone and lists the names, first to act first.

    Real dice: one for each combatant, in the order listed. Those who still tie keep that order.
    """
    order = []
    for name, *rest in ([*row, None, None, None, None][:5] for row in combatants if not is_blank(row[0])):
        columns = zip(("modifier", "DEX", "weapon speed", "initiative"), rest, strict=True)
        modifier, dex, speed, known = (
            None if is_blank(cell) else whole_in(cell, f"{text_of(name)}'s {what}") for what, cell in columns
        )
        rolled = initiative(rules, dice, modifier or 0) if known is None else known
        dice.note(f"{text_of(name)} has {rolled}")
        order.append((place_in_order(rules, rolled, modifier or 0, dex or 0, speed or 0), text_of(name)))
    if not order:
        raise Refusal("Nobody is in this fight; give rows that start with a name")
    return [name for _, name in sorted(order, key=lambda each: each[0])]


def place_in_order(rules: Rulebook, rolled: int, modifier: int, dex: int, speed: int) -> tuple[int, ...]:
    """Gives what to sort by, so that whoever acts first comes first."""
    variant = rules.variant(INITIATIVE_RULES)
    ahead_by = {"modifier": -modifier, "dex": -dex, "speed": speed}
    ties = (ahead_by[key(tie)] for tie in variant["Ties"] or ())
    return (rolled if _lowest_acts_first(variant, rules) else -rolled, *ties)


def _lowest_acts_first(variant: Row | VisibleRow, settings: Rulebook | Handout) -> bool:
    order: str = variant["Acts first"]
    if order == "as on Settings":
        order = settings.setting("Initiative order")
    return order.startswith("low")


@passage(TOPIC, "Initiative", module="Initiative", on_screen=True)
def describe_initiative(handout: Handout) -> str:
    variant = handout.variant(INITIATIVE_RULES)
    modifier = {"add": " and add your modifier", "subtract": " and subtract your modifier"}
    ties = [_TIES[key(tie)] for tie in variant["Ties"] or ()]
    return sentences(
        f"{'Each side rolls' if variant['By side'] else 'Roll'} {dice_words(variant['Dice'])}"
        + modifier.get(variant["Modifier"], ", with no modifier"),
        f"The {'lowest' if _lowest_acts_first(variant, handout) else 'highest'} result acts first",
        f"Ties go to {', then '.join(ties)}" if ties else "Those who tie act together",
    )


used_only_if(
    "setting",
    "Initiative order",
    lambda rules: rules.variant(INITIATIVE_RULES)["Acts first"] == "as on Settings",
)
used_only_if(
    "column", "Weapon speed", lambda rules: "speed" in map(key, rules.variant(INITIATIVE_RULES)["Ties"] or ())
)
sheet_inputs(
    "INITIATIVE",
    "Initiative",
    module="Initiative",
    play=OnPlay([PlayInput("Modifier", "0", range(-4, 9))], real_dice="the die", place=4),
    log=OnLog(["number"], number_is="the modifier", place=4),
    compare=OnCompare([CompareInput("Modifier", "0", "The initiative modifier.")], place=5),
)
