"""The order of turns in a fight, the round, and whose turn it is."""

from collections.abc import Callable, Sequence

from hrxl.dice.source import DiceSource
from hrxl.rules.combat.fumbles import FUMBLE_RULES
from hrxl.rules.combat.initiative import INITIATIVE_RULES, initiative, place_in_order
from hrxl.rules.fights.combatant import Combatant
from hrxl.tables.rulebook import Rulebook


def roll_initiative(
    rules: Rulebook, combatants: Sequence[Combatant], dice_of: Callable[[str], DiceSource]
) -> None:
    """Gives each its place. `dice_of` gives the dice for a name, or for a side that rolls as one."""
    by_side: dict[bool, int] = {}
    is_by_side = rules.variant(INITIATIVE_RULES)["By side"]
    if is_by_side:  # one call-out stands for its whole side
        by_side = {each.is_foe: rolled for each in combatants if (rolled := each.real_initiative) is not None}
    for each in combatants:
        number = each.figures.number
        modifier = number("Initiative") or 0
        if each.real_initiative is not None:
            each.initiative = each.real_initiative
        elif not is_by_side:
            each.initiative = initiative(rules, dice_of(each.name), modifier)
        else:
            if each.is_foe not in by_side:
                by_side[each.is_foe] = initiative(
                    rules, dice_of("the foes" if each.is_foe else "the party"), 0
                )
            each.initiative = by_side[each.is_foe]
        each.place = place_in_order(
            rules, each.initiative, modifier, number("DEX") or 0, number("Weapon speed") or 0
        )


def in_turn_order(combatants: Sequence[Combatant], round_number: int) -> list[Combatant]:
    return sorted(combatants, key=lambda each: _place_in(round_number, each))


def pay_for_fumble(rules: Rulebook, fumbler: Combatant, round_number: int) -> None:
    """Puts a fumbler last in the next round, if the rule says so."""
    if rules.variant(FUMBLE_RULES)["Acts last"]:
        fumbler.last_in_rounds |= {round_number + 1}


def _place_in(round_number: int, combatant: Combatant) -> tuple[float, ...]:
    return round_number in combatant.last_in_rounds, *combatant.place


class Turns:
    """Follows who has acted. It counts the rounds itself, until the GM types one."""

    def __init__(self) -> None:
        self.round = 1
        self._is_counted_by_the_gm = False
        self._acted: tuple[Combatant, ...] = ()

    def go_to(self, round_number: int) -> None:
        self._is_counted_by_the_gm = True
        if round_number != self.round:
            self.round, self._acted = round_number, ()

    def take(self, who: Combatant, able: Sequence[Combatant], is_whole_turn: bool = False) -> None:
        """Notes a turn. Lines in a row by one combatant are one, unless that one opens the next round."""
        goes_on = (
            self._acted[-1:] == (who,) and not is_whole_turn and self.up_next(able) != (who, self.round + 1)
        )
        if who in self._acted and not goes_on and not self._is_counted_by_the_gm:
            self.round, self._acted = self.round + 1, ()
        self._acted += (who,)

    def up_next(self, able: Sequence[Combatant]) -> tuple[Combatant | None, int]:
        """Whose turn it is, and in which round. Anyone who was passed over comes at the round's end."""
        waiting = [each for each in in_turn_order(able, self.round) if each not in self._acted]
        if not waiting:
            return next(iter(in_turn_order(able, self.round + 1)), None), self.round + bool(able)
        reached = _place_in(self.round, self._acted[-1]) if self._acted else ()
        later = [each for each in waiting if _place_in(self.round, each) >= reached]
        return (later or waiting)[0], self.round
