"""What a handout's audience may see. All that is printed comes through here, so secrets stop in one place."""

from collections.abc import Iterator
from typing import Any

from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions import checks
from hrxl.secrecy import BookSecrets, TableSecrets
from hrxl.tables import catalog
from hrxl.tables.layout import GM_ONLY, is_notes
from hrxl.tables.results import Link, Part, Words, bracketed, may_have_markup, split_result
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table
from hrxl.wording import printable

ASK_THE_GM = "[ask the GM]"


class HiddenFromAudience(Exception):
    """Raised on reading what the audience may not see, so that what was being written is dropped whole."""


class Audience:
    """Who a handout is for: the players, or with `gm` the GM. It reads the rulebook on their behalf."""

    def __init__(self, rulebook: Rulebook, gm: bool) -> None:
        self.rulebook = rulebook
        self.gm = gm
        self.secrets = BookSecrets(rulebook)
        self.consulted: dict[Table, TableSecrets] = {}  # the tables that a player's handout has drawn on
        self._known_sound: set[Table] = set()

    def _secrets_of(self, table: Table) -> TableSecrets:
        if table not in self.consulted:
            self.consulted[table] = self.secrets[table]
        return self.consulted[table]

    def sees(self, table: Table) -> bool:
        return self.gm or not self._secrets_of(table).hides_table

    def sees_row(self, row: Row) -> bool:
        return self.gm or not self._secrets_of(row.table).hides_row(row)

    def sees_column(self, table: Table, heading: str) -> bool:
        return self.gm or not self._secrets_of(table).hides_column(heading)

    def sees_cell(self, row: Row, heading: str) -> bool:
        return self.gm or not self._secrets_of(row.table).hides_cell(row, heading)

    def require_sound(self, table: Table) -> None:
        """Refuses a table that has a problem: it is never printed, nor put into words."""
        if table not in self._known_sound and not self.rulebook.is_stand_in(table):
            if problems := checks.problems_of(self.rulebook, table):
                more = f" (and {len(problems) - 1} more; hrxl check lists them)" if len(problems) > 1 else ""
                raise Refusal(f"{problems[0]}{more}")
            self._known_sound.add(table)

    def headings(self, table: Table) -> list[str]:
        """The columns to print: those that the audience sees, less notes that are empty."""
        rows = [row for row in table.rows if self.sees_row(row)]
        return [
            heading
            for heading in table.headings
            if self.sees_column(table, heading)
            and (not (is_notes(heading) or heading == GM_ONLY) or any(row.text(heading) for row in rows))
        ]

    def target(self, part: Link) -> Table | None:
        """The table that a result names, or None if there is none. Raises HiddenFromAudience."""
        try:
            table = self.rulebook.table(part.table)
            heading = table.heading(part.column) if part.column else ""
        except Refusal:
            return None
        if not self.sees(table) or not self.sees_column(table, heading):
            raise HiddenFromAudience
        return table

    def parts(self, text: str) -> Iterator[Part]:
        """A result's parts, with even the names of secret tables gone."""
        for part in split_result(text):
            try:
                known = not isinstance(part, Link) or self.target(part)
                yield part if known else Words(bracketed(part.text))
            except HiddenFromAudience:
                yield Words(ASK_THE_GM)

    def words(self, text: str) -> str:
        """A text as it is printed, with its [[links]] put into words."""
        if not may_have_markup(text):
            return printable(text)
        return printable("".join(map(_printed, self.parts(text))))

    def text(self, row: Row, heading: str) -> str:
        """A cell as it is printed, or ASK_THE_GM if it is secret."""
        table = row.table
        if not self.sees_cell(row, heading) or self._names_a_secret_table(row, heading):
            return ASK_THE_GM
        if isinstance(truth := row.cell(heading), bool):
            return "yes" if truth else "no"
        if heading in table.columns and table.reading(row, heading).note:  # the cell had turned into a date
            value = row[heading]
            return spell(value) if table.columns[heading].type == "dice" else str(value)
        return self.words(row.text(heading))

    def _names_a_secret_table(self, row: Row, heading: str) -> bool:
        column, name = row.table.columns.get(heading), row.text(heading)
        if self.gm or not column or not name or not column.names_table:
            return False
        return not self.sees(self.rulebook.table(name))

    def table(self, name: str) -> Table:
        """A bundled table that a sentence is made from. Raises HiddenFromAudience."""
        return self._require_open(self.rulebook.table(name))

    def _require_open(self, table: Table) -> Table:
        if not self.sees(table):
            raise HiddenFromAudience
        self.require_sound(table)
        return table

    def guarded(self, row: Row) -> "GuardedRow":
        """The row, with its secret cells still shut. Raises HiddenFromAudience if all of it is secret."""
        self._require_open(row.table)
        if not self.sees_row(row):
            raise HiddenFromAudience
        return GuardedRow(self, row)

    def rows(self, name: str) -> list["GuardedRow"]:
        return [
            GuardedRow(self, row)
            for row in self._require_open(self.rulebook[name]).rows
            if self.sees_row(row)
        ]

    def setting(self, name: str) -> Any:
        """A setting's value in force. Raises HiddenFromAudience."""
        settings = self.rulebook[catalog.SETTINGS]
        if not self.sees(settings) or not self.sees_column(settings, "Value"):
            raise HiddenFromAudience
        if (row := settings.get(name)) and not self.sees_cell(row, "Value"):
            raise HiddenFromAudience
        return self.rulebook.setting(name)


class GuardedRow:
    """The `VisibleRow` that a passage is given. Its secret cells raise HiddenFromAudience."""

    def __init__(self, audience: Audience, row: Row) -> None:
        self._audience = audience
        self._row = row

    def __getitem__(self, heading: str) -> Any:
        value = self.require(heading)[heading]
        if isinstance(value, str) and self._is_prose(heading):
            return self._audience.text(self._row, heading)
        return value

    def needed(self, heading: str) -> Any:
        return self.require(heading).needed(heading)

    def require(self, *headings: str) -> Row:
        if not all(self._audience.sees_cell(self._row, heading) for heading in headings):
            raise HiddenFromAudience
        return self._row

    def _is_prose(self, heading: str) -> bool:
        column = self._row.table.columns.get(heading)
        return heading in self._row.table.positions and not (column and column.choices)


def _printed(part: Part) -> str:
    """A part of a result in words: a link is "[roll twice on Gems]"."""
    if not isinstance(part, Link):
        return part.text
    times = {"1": "", "2": "twice "}.get(spell(part.times), f"{spell(part.times)} times ")
    column = f", {part.column}" if part.column else ""
    return f"[roll {times}on {part.table}{column}]"
