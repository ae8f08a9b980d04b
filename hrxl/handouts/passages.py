"""The rules in words: which passages there are, and writing one for an audience."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import hrxl.registry  # noqa: F401  # it imports the rules, which declare their passages
from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience, GuardedRow, HiddenFromAudience
from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Priority, Rule
from hrxl.handouts.entry import Entry, Remarks
from hrxl.handouts.selection import Selection, is_about_fights
from hrxl.names import key
from hrxl.rules.passages import DECLARED_PASSAGES, Passage, TableButton
from hrxl.tables import catalog
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import printable

_HIDDEN_TABLE = "the GM's table"


def all_passages() -> list[Passage]:
    """Gives every passage, by module and then by place in the source. An unknown module is a ValueError."""
    modules = list(catalog.modules())

    def place(passage: Passage) -> tuple[int, str, int]:
        describe = passage.describe
        return modules.index(passage.module), describe.__module__, describe.__code__.co_firstlineno

    return sorted(DECLARED_PASSAGES, key=place)


def passages_in_force(rules: Rulebook) -> list[Passage]:
    return [passage for passage in all_passages() if rules.includes(passage.module)]


def passage_entries(
    passages: Iterable[Passage], audience: Audience, selection: Selection, remarks: Remarks
) -> Iterator[Entry]:
    """Writes each passage that the handout is to have, and that has something to say."""
    for passage in passages:
        unless_listed = Priority.ASIDE if is_about_fights(passage.topic) else Priority.OUT
        priority = selection.of_module(passage.module, Priority.IN if passage.on_screen else unless_listed)
        if not priority or selection.leaves_out(passage.topic, passage.name):
            continue
        draft = _PassageDraft(audience)
        try:
            text = passage.describe(draft)
        except HiddenFromAudience:
            remarks.withheld.append(passage.name)
            continue
        except Refusal as refusal:
            if priority is Priority.IN:
                raise
            remarks.left_out_for(refusal, passage.name)
            continue
        remarks.withheld += draft.withheld
        if text:
            rule = Rule(passage.name, text, computed=True, priority=priority)
            yield Entry(passage.topic, rule, draft.cited, draft.buttons)


class _PassageDraft:
    """The `Handout` that one passage is written from. Reading a secret raises HiddenFromAudience."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self.rules = audience.rulebook
        self.cited: list[TableExcerpt] = []
        self.buttons: list[TableButton] = []
        self.withheld: list[str] = []  # cited tables that the audience may not see

    def setting(self, name: str) -> Any:
        return self._audience.setting(name)

    def variant(self, topic: str) -> GuardedRow:
        self.setting(topic)  # which variant is in force may be the secret
        return self._audience.guarded(self.rules.variant(topic))

    def row(self, table: str, name: str) -> GuardedRow:
        return self._audience.guarded(self.rules[table].find(name))

    def open_rows(self, table: str) -> list[Row]:
        found, audience = self.rules[table], self._audience
        rows = found.rows if audience.sees(found) else []
        return [row for row in rows if all(audience.sees_cell(row, heading) for heading in found.columns)]

    def words(self, text: str) -> str:
        return self._audience.words(text)

    def require(self, table: str) -> None:
        self._audience.table(table)

    def cite(self, table: str, only: str | None = None, labelled: bool = False) -> str:
        try:
            title = self._add_table(table, only)
        except HiddenFromAudience:
            self.withheld.append(table)
            return _HIDDEN_TABLE
        return f"the {title} ({self.words(only)}) table" if only and labelled else f"the {title} table"

    def cite_needed(self, table: str, only: str | None = None) -> str:
        return f"the {self._add_table(table, only)} table"

    def cite_in_parts(self, table: str) -> str:
        said = [self.cite(table, only) for only in self.rules[table].names()]
        return said[0] if said else self.cite(table)

    def cite_rows(self, rows: Sequence[Row]) -> bool:
        if not any(self._audience.sees(row.table) and self._audience.sees_row(row) for row in rows):
            return False
        self.cited.append(TableExcerpt(rows[0].table, tuple(rows)))
        return True

    def has_cited_column(self, heading: str) -> bool:
        return any(heading in self._audience.headings(excerpt.table) for excerpt in self.cited)

    def offer(self, button: TableButton) -> None:
        audience = self._audience
        if all(
            audience.sees(roll.table) and any(audience.sees_column(roll.table, each) for each in roll.columns)
            for roll in button.rolls
        ):
            self.buttons.append(button)

    def _add_table(self, name: str, only: str | None) -> str:
        """Adds a table, or its rows of one name, to those cited. Gives its title."""
        table = self._audience.table(name)
        if only is None:
            self.cited.append(TableExcerpt(table))
        else:
            heading = self.rules[name].key[0]
            rows = tuple(row for row in table.rows if key(row.text(heading)) == key(only))
            self.cited.append(TableExcerpt(table, rows, in_common=heading))
        return printable(table.name)
