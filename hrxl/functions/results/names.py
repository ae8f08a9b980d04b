"""The names that results set, and where a bracket finds them."""

import re
from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from functools import cached_property, lru_cache

from hrxl.dice.evaluation import Held, Scope
from hrxl.dice.parser import NAME
from hrxl.functions.my_rules.finding import all_rules
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row

_SETS_A_NAME = re.compile(rf"\[\[\s*({NAME})\s*([-+−]?)=(?![=<>])")


class Names(ChainMap[str, Held]):
    """What a bracket can use: the running rule's `own` names, and those `shared` by the whole call.

    In a table the shared ones come first, since a table does not know which rule rolls on it.
    """

    def __init__(
        self, own: MutableMapping[str, Held], shared: MutableMapping[str, Held], in_table: bool
    ) -> None:
        self.maps = [shared, own] if in_table else [own, shared]
        self.own, self.in_table = own, in_table

    @classmethod
    def of(cls, scope: Scope, shared: MutableMapping[str, Held]) -> "Names":
        """What a bracket in that scope can use."""
        return scope.names if isinstance(scope.names, cls) else cls(scope.names, shared, in_table=False)

    def __setitem__(self, key: str, held: Held) -> None:
        """Replaces what a name holds, wherever it is kept."""
        next(each for each in self.maps if key in each)[key] = held


def names_set_in(text: str) -> dict[str, bool]:
    """The key of each name that the text sets, and whether it is a total."""
    return {found[1].casefold(): bool(found[2]) for found in _SETS_A_NAME.finditer(text)}


def rolled_cells(table: RollTable) -> Iterator[tuple[Row, str, str]]:
    """Each cell that a roll can say and that is text to be worked through, with its row and heading."""
    for heading in table.result_columns:
        if heading not in table.as_written:
            for row in table.rows:
                if isinstance(cell := row.cell(heading), str):
                    yield row, heading, cell


@lru_cache(maxsize=256)
def names_set_by(table: RollTable) -> dict[str, bool]:
    cells = (cell for _, _, cell in rolled_cells(table) if "=" in cell)
    return {key: is_total for cell in cells for key, is_total in names_set_in(cell).items()}


class CampaignNames:
    """Every name that some table or rule sets. It reads all the sheets, but only once it is asked."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    @cached_property
    def _totals_and_others(self) -> tuple[set[str], set[str]]:
        found: list[tuple[str, bool]] = []
        for table in self._rules.tables():
            if isinstance(table, RollTable) and not self._rules.is_stand_in(table):
                self._rules.reads.names.add(table.name)
                found += names_set_by(table).items()
        for rule in all_rules(self._rules):
            found += [(key, False) for step in rule.steps[-1:] for key in step.known]
            found += [pair for row in rule.rows for pair in names_set_in(row.text("Result")).items()]
        return {key for key, is_total in found if is_total}, {key for key, _ in found}

    def __contains__(self, key: object) -> bool:
        return key in self._totals_and_others[1]

    def is_total(self, key: str) -> bool:
        return key in self._totals_and_others[0]
