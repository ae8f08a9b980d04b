"""What a handout's audience may see. All that is printed comes through here, so secrets stop in one place."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hrxl.dice.expression import Node
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions import checks
from hrxl.functions.results.brackets import Meaning, table_of
from hrxl.rules.bracket_words import bracket_words, with_brackets_worded
from hrxl.secrecy import BookBrackets, BookSecrets, BracketSecrets, TableSecrets, as_typed
from hrxl.secrecy.bracket_secrets import has_column
from hrxl.tables import catalog
from hrxl.tables.layout import GM_ONLY, is_as_written, is_notes
from hrxl.tables.results import Link, bracketed, links_in, may_have_markup, split_result
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import TO, changing_rule
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.table import Row, Table
from hrxl.wording import printable

ASK_THE_GM = "[ask the GM]"

# "Roll on [[Scars]]" is not to become "Roll on [roll on Scars]".
_PLAIN_ORDER = re.compile(r"\[(?:roll on|see) (?P<table>[^\[\]]+)\]")
_SAYS_SO_ITSELF = re.compile(
    r"(?:\broll(?:s|ing)?(?: \w+){0,2} on|\bconsult|(?:^|[.;:,(] ?)see)(?: the)? $", re.IGNORECASE
)


class HiddenFromAudience(Exception):
    """Raised on reading what the audience may not see, so that what was being written is dropped whole."""


class Audience:
    """Who a handout is for: the players, or with `gm` the GM. It reads the rulebook on their behalf."""

    def __init__(self, rulebook: Rulebook, gm: bool) -> None:
        self.rulebook = rulebook
        self.gm = gm
        self.secrets = BookSecrets(rulebook)
        self.consulted: dict[Table, TableSecrets] = {}  # the tables that a player's handout has drawn on
        self.brackets = BookBrackets(rulebook)
        self.bracket_secrets = BracketSecrets(self.brackets, self._secrets_of)
        self._known_sound: set[Table] = set()

    def _secrets_of(self, table: Table) -> TableSecrets:
        table = as_typed(table)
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

    def require_sound(self, table: Table, rows: Sequence[Row] | None = None) -> None:
        """Refuses a table that has a problem. Given `rows`, one in any other row does not count."""
        if table in self._known_sound or self.rulebook.is_stand_in(table):
            return
        if rows is not None and table.spec:
            problems = checks.problems_in_rows(self.rulebook, table, rows)
        elif not (problems := checks.problems_of(self.rulebook, table)):
            self._known_sound.add(table)
        if table.spec and table.spec.name == catalog.SETTINGS:  # its rules ask for other sheets themselves
            problems = [each for each in problems if each.sheet == table.name]
        if problems:
            more = f" (and {len(problems) - 1} more; hrxl check lists them)" if len(problems) > 1 else ""
            raise Refusal(f"{problems[0]}{more}")

    def headings(self, table: Table) -> list[str]:
        """The columns to print: those that the audience sees, less notes that are empty."""
        rows = [row for row in table.rows if self.sees_row(row)]
        return [
            heading
            for heading in table.headings
            if self.sees_column(table, heading)
            and (not (is_notes(heading) or heading == GM_ONLY) or any(row.text(heading) for row in rows))
        ]

    def hides(self, meaning: Meaning, table: Table | None) -> bool:
        """Whether a bracket of that table would give the audience a secret."""
        return not self.gm and self.bracket_secrets.hides(meaning, table)

    def tables_in(self, text: str, table: Table) -> Iterator[Table]:
        """The tables that a cell's brackets send the audience to."""
        for link in links_in(text):
            meanings = self.brackets.within(link.text, table)
            if not meanings:
                yield from filter(None, [self._look_up_table(link)])
            elif not self.hides(meanings[0], table):
                rolled = (table_of(each) for each in meanings if not self.hides(each, table))
                yield from (reference.table for reference in rolled if reference)

    def _look_up_table(self, link: Link) -> Table | None:
        """The table with no die that a link names, if the audience sees it. Prose may point at one."""
        table = self.rulebook.find_table(link.table)
        if table is None or (link.column and not has_column(table, link.column)):
            return None
        is_hidden = not self.gm and self.bracket_secrets.hides_named(table, link.column)
        return None if is_hidden else as_typed(table)

    def words(self, text: str, table: Table | None = None) -> str:
        """A text as it is printed, with its [[brackets]] put into words. It may be a cell of a `table`."""
        return printable(self._words(text, table))

    def _words(self, text: str, table: Table | None) -> str:
        if not may_have_markup(text):
            return text
        said = ""
        for part in split_result(text):
            words = self._bracket(part, table) if isinstance(part, Link) else part.text
            if (
                isinstance(part, Link)
                and (order := _PLAIN_ORDER.fullmatch(words))
                and _SAYS_SO_ITSELF.search(said)
            ):
                words = order["table"]
            said += words
        return said

    def _bracket(self, link: Link, table: Table | None) -> str:
        if meanings := self.brackets.within(link.text, table):
            if self.hides(meanings[0], table):
                return ASK_THE_GM
            return bracket_words(meanings[0], lambda inner: self._words(inner, table))
        if looked_up := self._look_up_table(link):
            return f"[see {looked_up.name}{f', {link.column}' if link.column else ''}]"
        return self._as_typed(bracketed(link.text))

    def _as_typed(self, text: str) -> str:
        return ASK_THE_GM if not self.gm and self.bracket_secrets.is_mentioned_in(text) else text

    def text(self, row: Row, heading: str) -> str:
        """A cell as it is printed, or ASK_THE_GM if it is secret."""
        table = row.table
        if not self.sees_cell(row, heading) or self._names_a_secret(row, heading):
            return ASK_THE_GM
        if isinstance(truth := row.cell(heading), bool):
            return "yes" if truth else "no"
        if heading in table.columns and table.reading(row, heading).note:  # the cell had turned into a date
            value = row[heading]
            return spell(value) if table.columns[heading].type == "dice" else str(value)
        if isinstance(table, StepsTable):
            return printable(self._as_typed(row.text(heading)))
        if is_as_written(heading):
            return printable(row.text(heading))
        return self.words(row.text(heading), table)

    def _names_a_secret(self, row: Row, heading: str) -> bool:
        """Whether a cell outside any brackets names a secret table or rule."""
        if self.gm or isinstance(row.table, RollTable):
            return False
        column, text = row.table.columns.get(heading), row.text(heading)
        if column and column.names_table and text:
            return self.bracket_secrets.is_mentioned_in(bracketed(text))
        return self.bracket_secrets.is_called_in(text)

    def dice(self, value: Any) -> Any:
        """A value, with its brackets in words if it is a calculation. Raises HiddenFromAudience."""
        if not isinstance(value, Node) or value.is_fixed:
            return value
        if not self.gm and self.bracket_secrets.is_called_in(spell(value)):
            raise HiddenFromAudience
        return with_brackets_worded(value, self.words)

    def table(self, name: str) -> Table:
        """A bundled table that a sentence is made from. Raises HiddenFromAudience."""
        table = self.rulebook.table(name)
        if not self.sees(table):
            raise HiddenFromAudience
        return table

    def guarded(self, row: Row) -> "GuardedRow":
        """The row, with its secret cells still shut. Raises HiddenFromAudience if all of it is secret."""
        if not (self.sees(row.table) and self.sees_row(row)):
            raise HiddenFromAudience
        self.require_sound(row.table, [row])
        return GuardedRow(self, row)

    def rows(self, name: str) -> list["GuardedRow"]:
        table = self.rulebook[name]
        if not self.sees(table):
            raise HiddenFromAudience
        self.require_sound(table)
        return [GuardedRow(self, row) for row in table.rows if self.sees_row(row)]

    def setting(self, name: str) -> Any:
        """A setting's value in force. Raises HiddenFromAudience."""
        settings = self.rulebook[catalog.SETTINGS]
        if not self.sees(settings) or not self.sees_column(settings, "Value"):
            raise HiddenFromAudience
        if (row := settings.get(name)) and not self.sees_cell(row, "Value"):
            raise HiddenFromAudience
        if house_rule := changing_rule(self.rulebook, catalog.settings()[name]):
            self.guarded(house_rule).require(TO)
        return self.dice(self.rulebook.setting(name))


class GuardedRow:
    """The `VisibleRow` that a passage is given. Its secret cells raise HiddenFromAudience."""

    def __init__(self, audience: Audience, row: Row) -> None:
        self._audience = audience
        self._row = row

    def __getitem__(self, heading: str) -> Any:
        value = self.require(heading)[heading]
        if isinstance(value, str) and self._is_prose(heading):
            return self._audience.text(self._row, heading)
        return self._audience.dice(value)

    def needed(self, heading: str) -> Any:
        return self.require(heading).needed(heading)

    def require(self, *headings: str) -> Row:
        if not all(self._audience.sees_cell(self._row, heading) for heading in headings):
            raise HiddenFromAudience
        return self._row

    def _is_prose(self, heading: str) -> bool:
        column = self._row.table.columns.get(heading)
        return heading in self._row.table.positions and not (column and column.choices)
