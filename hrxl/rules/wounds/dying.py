"""What becomes of a character at 0 hit points or below."""

from functools import partial
from typing import NamedTuple

from hrxl.dice.source import DiceSource
from hrxl.dice.wording import spell
from hrxl.functions.arguments import whole
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import used_only_if
from hrxl.rules.dice_words import dice_words
from hrxl.rules.passages import Handout, passage
from hrxl.rules.wounds import TOPIC
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, number, sentences

HP = whole("hp", "Hit points now.")


class Fallen(NamedTuple):
    hp: int
    rounds_gone: int = 0
    is_stable: bool = False


def cling_to_life(rules: Rulebook, dice: DiceSource, con: int, now: Fallen) -> Fallen:
    """Rolls one round for a character who is below 0."""
    needs = con - now.rounds_gone * rules.setting("Dying: harder each round by")
    if dice.read(rules.setting("Dying: die"), "constitution", lambda face: face <= needs):
        return Fallen(now.hp, now.rounds_gone, is_stable=True)
    return Fallen(now.hp - rules.setting("Dying: hit points a failure"), now.rounds_gone + 1)


@cell_function(
    HP, whole("con", "The Constitution score.", 1), topic=TOPIC, gives="words", example='-2,10,"example"'
)
def dying(rules: Rulebook, dice: DiceSource, hp: int, con: int) -> str:
    """Plays out a fallen character's fate: Wakes, Stable or Dead.

    Real dice: a d20 for each round, then the turns until waking, which may be left out.
    """
    die = rules.setting("Dying: die")
    if hp > 0:
        return "Conscious"
    dead_at = rules.setting("Dead at")
    if hp == 0 and dead_at < 0:
        turns = max(dice.total(die, "waking") - con, rules.setting("Dying: least turns to wake"))
        return f"Wakes in {counted(turns, 'turn')}"
    one_round = partial(cling_to_life, rules, dice, con)
    end = dice.repeat(Fallen(hp), one_round, until=lambda now: now.is_stable or now.hp <= dead_at)
    if not end.is_stable:
        return "Dead"
    wait = counted(dice.total(die, "waking"), "turn") if dice.rolls_details() else f"{spell(die)} turns"
    return f"Stable at {end.hp} hp; wakes in {wait}"


used_only_if("setting", "Dead at", lambda rules: not rules.includes("Death saves"))
used_only_if("setting", "Healing starts", lambda rules: rules.setting("Dead at") < 0)


@passage(TOPIC, "Dying", module="Dying", on_screen=True)
def describe_dying(handout: Handout) -> str:
    die, harder = dice_words(handout.setting("Dying: die")), handout.setting("Dying: harder each round by")
    return sentences(
        f"At 0 hit points you wake after {die} minus your Constitution in turns, and never in less than "
        f"{counted(handout.setting('Dying: least turns to wake'), 'turn')}",
        f"Below 0, roll {die} each round at or under your Constitution"
        + (f", less {number(harder)} for each round gone" if harder else ""),
        f"Each failure costs {counted(handout.setting('Dying: hit points a failure'), 'hit point')}, and at "
        f"{number(handout.setting('Dead at'))} you are dead",
        f"One success makes you stable, to wake in {die} turns",
    )
