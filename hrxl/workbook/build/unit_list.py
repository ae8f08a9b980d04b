"""The units of the table Troops in hidden columns, for the dropdowns of Battle and Battle map."""

from hrxl.rules.mass_combat.armies import UNIT_NAME_COLUMNS
from hrxl.workbook.build.formulas import call, filled_part
from hrxl.workbook.build.lines import HiddenAnswer
from hrxl.workbook.build.page import Page

_TROOP_TYPES = 15
_ROWS = 1 + 4 * _TROOP_TYPES  # a wall, and each type as attacker and defender, on foot and mounted


class UnitList:
    def __init__(self, first_column: int) -> None:
        self._answer = HiddenAnswer(UNIT_NAME_COLUMNS, top=1, rows=_ROWS, first_column=first_column)
        self.legend = self._answer.cell("legend")

    def choices(self, column: str) -> str:
        """Gives a dropdown's source: "name" for a line's units, or "piece" for a map's."""
        return filled_part(f"{self._answer.cell(column)}:{self._answer.cell(column, _ROWS - 1)}")

    def write(self, page: Page) -> None:
        self._answer.write(page, call("UNITNAMES", str(_ROWS)))
