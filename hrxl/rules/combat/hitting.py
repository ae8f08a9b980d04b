"""What every kind of attack shares: the roll to hit, and the damage of a hit."""

from collections.abc import Callable
from fractions import Fraction

from hrxl.dice.expression import Expression, bounds
from hrxl.dice.source import DiceSource
from hrxl.functions.arguments import whole
from hrxl.functions.traits import GivenTraits
from hrxl.rules.advantage import advantage_in, best_of_two
from hrxl.rules.sheet_inputs import CompareInput
from hrxl.tables.rulebook import Rulebook

NEEDS = whole("needs", "The attack roll that hits, with every usual bonus allowed for.")
COMMON_DAMAGE = ("1d4", "1d6", "1d6+1", "1d8", "1d8+2", "1d10", "1d12", "2d4", "2d6")
DAMAGE_TO_COMPARE = CompareInput("Damage dice", "1d8", "Such as 1d8+2.")
TRAITS_TO_COMPARE = CompareInput("Traits", None, "Such as monster, x3 or twice.")


def natural_ends(rules: Rulebook) -> tuple[int, int]:
    """Gives the attack die's lowest and highest rolls: the natural 1 and the natural 20."""
    return bounds(rules.setting("Attack die"))


def hit_test(rules: Rulebook, needs: int | Fraction) -> Callable[[int], bool]:
    """Gives the test of whether a roll hits. A natural 20 always does, and a natural 1 never."""
    lowest, highest = natural_ends(rules)
    return lambda face: face == highest or (face > lowest and face >= needs)


def attack_roll(rules: Rulebook, chosen: GivenTraits) -> Expression:
    """Gives the attack die, rolled twice if the attack has advantage or disadvantage."""
    return best_of_two(rules.setting("Attack die"), advantage_in(chosen))


def deal(rules: Rulebook, dice: DiceSource, damage: Expression) -> int:
    """Rolls a hit's damage, which must be the rule's result."""
    least: int = rules.setting("Least damage")
    return dice.conclude(damage, "damage", lambda total: max(total, least))
