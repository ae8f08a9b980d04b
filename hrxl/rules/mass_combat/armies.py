"""A side of a battle as a sheet sets it up: its troops, its bonuses, and its units by name."""

from itertools import zip_longest
from typing import Any, NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, filled_rows, whole, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.names import choose, quoted
from hrxl.rules.mass_combat import TOPIC
from hrxl.rules.mass_combat.battlefield import WALL
from hrxl.rules.mass_combat.battles import SIDES, outnumbers, read_side
from hrxl.tables.cells import Cell, is_blank, text_of, truth_of
from hrxl.tables.rulebook import Rulebook

#: The bonuses that the GM awards, in the order of their cells. Size follows from the troops.
AWARDED_BONUSES = ("heroes", "organization", "defense")
UNIT_NAME_COLUMNS = ("name", "piece", "legend")
_FIRST_UNIT = 1 + len(AWARDED_BONUSES)


class Army(NamedTuple):
    troops: int | None
    bonuses: tuple[str, ...]
    units: tuple[str, ...]  # by name, the front one first

    def traits(self, rules: Rulebook) -> GivenTraits:
        return read_side(rules, Traits(" ".join(self.bonuses)))

    def letters(self, rules: Rulebook) -> list[str]:
        """Gives each unit as a battle line spells it."""
        known = _letters_by_name(rules)
        return [known[choose(name, known, "unit")] for name in self.units]


def read_armies(rules: Rulebook, sides: Cell | Rows) -> tuple[Army, Army]:
    """Reads the attacker's row and the defender's, and gives Size to one that has earned it."""
    rows = lines_of(sides, _FIRST_UNIT)
    if len(rows) != len(SIDES):
        raise Refusal("The sides are two rows; give the attacker's, and the defender's below it")
    filled_rows(rows)  # passes on any cell's error
    attacker, defender = map(_read_army, SIDES, rows)
    return _with_size(rules, attacker, defender), _with_size(rules, defender, attacker)


def _read_army(side: str, row: list[Cell]) -> Army:
    troops = None if is_blank(row[0]) else whole_in(row[0], f"The {side}'s troops", 1)
    awarded = dict(zip(AWARDED_BONUSES, row[1:_FIRST_UNIT], strict=True))
    for bonus, cell in awarded.items():
        if not is_blank(cell) and truth_of(cell) is None:
            raise Refusal(f"The {side}'s {bonus} cannot be {quoted(text_of(cell))}; give yes or no")
    bonuses = tuple(bonus for bonus, cell in awarded.items() if not is_blank(cell) and truth_of(cell))
    return Army(troops, bonuses, tuple(filter(None, map(text_of, row[_FIRST_UNIT:]))))


def _with_size(rules: Rulebook, army: Army, enemy: Army) -> Army:
    if outnumbers(rules, army.troops, enemy.troops):
        return army._replace(bonuses=("size", *army.bonuses))
    return army


def _letters_by_name(rules: Rulebook) -> dict[str, str]:
    letters = {"Wall": WALL}
    for troop in rules["Troops"].rows:
        letters[troop["Type"]] = f"{troop['Letter']}u"
        letters[f"{troop['Type']}, mounted"] = f"{troop['Letter']}m"
    return letters


@cell_function(
    whole("rows", "How many rows to fill. Any after the last unit are blank.", 1, 1000),
    topic=TOPIC,
    gives="table",
    example="5",
)
def unit_names(rules: Rulebook, height: int) -> list[list[Any]]:
    """Lists the units that the table Troops allows, for the dropdowns of Battle and Battle map.

    The first column has their names, and the second their pieces on a map. The third has one cell, which
    says what the letters stand for.
    """
    rows: list[Any]
    try:
        letters = _letters_by_name(rules)
        pieces = [WALL]
        for troop in rules["Troops"].rows:
            pieces += [f"{side}:{troop['Letter']}{mount}" for side in "ad" for mount in "um"]
        types = "".join(f"{troop['Letter']} {troop['Type']},  " for troop in rules["Troops"].rows)
        rows = list(zip_longest(letters, pieces, [f"{types}{WALL} a wall;  m mounted, u on foot."]))
    except Refusal as refusal:
        rows = [(None, None, str(refusal))]
    return fixed_table(rows, height, len(UNIT_NAME_COLUMNS))
