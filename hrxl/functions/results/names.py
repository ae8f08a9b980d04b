"""The names that results set, and where a bracket finds them."""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from functools import cached_property, lru_cache

from hrxl.dice.evaluation import Held, Scope
from hrxl.functions.my_rules.finding import all_rules
from hrxl.functions.my_rules.needed_names import names_for_tables
from hrxl.tables.results import SETS_A_NAME
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.sheet_reads import glanced
from hrxl.tables.table import Row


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
    return {found[1].casefold(): bool(found[2]) for found in SETS_A_NAME.finditer(text)}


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
    def _setters(self) -> tuple[dict[tuple[object, bool], str], set[str]]:
        """A sheet that sets each key, as a total or otherwise; and all that was looked through."""
        found: dict[tuple[object, bool], str] = {}
        with self._rules.reads.apart() as looked_through:
            for table in self._rules.tables():
                if isinstance(table, RollTable) and not self._rules.is_stand_in(table):
                    looked_through.add(table.name)
                    found |= dict.fromkeys(names_set_by(table).items(), table.name)
            for rule in all_rules(self._rules):
                pairs = [(key, False) for key in names_for_tables(self._rules, rule)]
                pairs += [pair for row in rule.rows for pair in names_set_in(row.text("Result")).items()]
                found |= dict.fromkeys(pairs, rule.rows[0].table.name)
        return found, looked_through

    def __contains__(self, key: object) -> bool:
        return self._is_set((key, True), (key, False))

    def is_total(self, key: str) -> bool:
        return self._is_set((key, True))

    def _is_set(self, *ways: tuple[object, bool]) -> bool:
        """A yes rests on a sheet that sets the name, and a no on them all."""
        setters, looked_through = self._setters
        sheets = {setters[way] for way in ways if way in setters}
        self._rules.reads.names.update(map(glanced, sheets or looked_through))
        return bool(sheets)
