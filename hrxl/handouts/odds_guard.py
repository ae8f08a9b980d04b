"""Whether a rule's odds would tell a handout's audience a secret."""

from collections.abc import Iterable, Iterator

from hrxl.dice.operations import Value, as_words
from hrxl.functions.my_rules.finding import find_rule
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, RULE, WHEN
from hrxl.handouts.audience import Audience
from hrxl.names import key
from hrxl.secrecy import SEED
from hrxl.tables.catalog import SETTINGS
from hrxl.tables.layout import GM_ONLY, is_notes, without_secret_mark
from hrxl.tables.roll_table import RollTable
from hrxl.tables.sheet_reads import GLANCED, OWN_RULE
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.table import Row, Table


class OddsGuard:
    """Judges by the tables and rules that working the odds out has read. In doubt, it says no."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._verdicts: dict[frozenset[str], bool] = {}

    def allows(self, read: frozenset[str], results: Iterable[Value]) -> bool:
        if self._audience.gm:
            return True
        if read not in self._verdicts:
            self._verdicts[read] = self._is_open(read)
        seed = str(self._audience.rulebook.setting(SEED) or "") if SETTINGS in read else ""
        return self._verdicts[read] and not (seed and any(seed in as_words(each) for each in results))

    def _is_open(self, read: Iterable[str]) -> bool:
        audience, cells = self._audience, list(self._cells_of(read))
        if not all(audience.sees(table) for table in {row.table for row, _ in cells}):
            return False
        secret = [(row, heading) for row, heading in cells if not audience.sees_cell(row, heading)]
        typed = key(" ".join(row.text(heading) for row, heading in cells if audience.sees_cell(row, heading)))
        return all(_is_never_read(row, heading, typed) for row, heading in secret)

    def _cells_of(self, read: Iterable[str]) -> Iterator[tuple[Row, str]]:
        """The filled cells of those tables, and the cells that run of those rules."""
        rulebook = self._audience.rulebook
        for name in read:
            rows: Iterable[Row] = ()
            if name.startswith(OWN_RULE):
                rule = find_rule(rulebook, name.removeprefix(OWN_RULE))
                rows, headings = rule.rows if rule else (), [RULE, INPUTS, LET, WHEN, RESULT]
            elif not name.startswith(GLANCED) and _is_of_values(table := rulebook.find_table(name)):
                assert table
                rows, headings = table.rows, [each for each in table.headings if each != GM_ONLY]
            yield from ((row, heading) for row in rows for heading in headings if row.text(heading))


def _is_of_values(table: Table | None) -> bool:
    """A sheet of rules is not, since only the rules that were run count."""
    return table is not None and not isinstance(table, StepsTable)


def _is_never_read(row: Row, heading: str, typed: str) -> bool:
    """Whether a secret cell is the seed, which no odds rest on, or a note that nothing `typed` asks for."""
    table = row.table
    if table.spec and table.spec.name == SETTINGS:
        return key(row.text("Setting")) == key(SEED)
    is_a_note = isinstance(table, RollTable) and is_notes(heading) and heading not in table.result_columns
    return is_a_note and key(without_secret_mark(heading).split()[-1]) not in typed
