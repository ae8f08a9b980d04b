"""Declaring a passage: one rule put into words for a handout, written beside the rule's procedure.

A passage reads every number and name through its `Handout`, so that it says what the cells say and never
tells a player a secret.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from hrxl.functions.results.table_rolls import Roll
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row


class VisibleRow(Protocol):
    """A table's row, as the handout's reader may see it."""

    def __getitem__(self, heading: str) -> Any:
        """Gives a cell's value, with any text ready to print."""

    def needed(self, heading: str) -> Any:
        """Gives a cell's value as it was typed, to look something up by. Refuses if it is blank."""

    def require(self, *headings: str) -> Row:
        """Gives the plain row, for code that will read these cells of it."""


class TableButton(NamedTuple):
    """What a rule's button on the web page rolls. Each of `rolls` has dice of its own."""

    label: str
    rolls: Sequence[Roll]
    before: str = ""  # words to show with the results
    after: str = ""
    #: The options for each thing that the reader chooses first. Then only one of `rolls` is made: they run
    #: through every choice, the last option changing fastest.
    choices: Mapping[str, Sequence[str]] | None = None


class Handout(Protocol):
    """What a passage is written from. If it reads what the reader may not see, it is left out whole."""

    @property
    def rules(self) -> Rulebook:
        """The tables with nothing hidden. A passage may decide by them, but must not quote them."""

    def setting(self, name: str) -> Any:
        """Gives a setting's value."""

    def variant(self, topic: str) -> VisibleRow:
        """Gives the row in force of a table such as "Crit rules"."""

    def row(self, table: str, name: str) -> VisibleRow:
        """Gives a table's row by its name."""

    def open_rows(self, table: str) -> list[Row]:
        """Gives the rows of a table that the reader may see all of, which may be none."""

    def words(self, text: str) -> str:
        """Makes a setting's text ready to print."""

    def require(self, table: str) -> None:
        """Leaves the passage out unless the reader may see that table."""

    def cite(self, table: str, only: str | None = None, labelled: bool = False) -> str:
        """Prints a table below the passage, and gives words for it: "the Cures table", or "the GM's table".

        `only` keeps the rows that have it in their first key column. If `labelled`, the words say so.
        """

    def cite_needed(self, table: str, only: str | None = None) -> str:
        """Cites a table without which the passage means nothing, and so is left out."""

    def cite_in_parts(self, table: str) -> str:
        """Cites a long table, to be printed as a short one for each name in its first key column."""

    def cite_rows(self, rows: Sequence[Row]) -> bool:
        """Prints some rows of one table, and says whether the reader may see any of them."""

    def has_cited_column(self, heading: str) -> bool:
        """Says whether a table cited so far shows the reader a column of that heading."""

    def offer(self, button: TableButton) -> None:
        """Gives the rule a button, if the reader may see what it rolls on."""


Describe = Callable[[Handout], str]


class Passage(NamedTuple):
    topic: str  # the booklet's chapter
    name: str
    module: str  # it is printed if the campaign includes this row of the table Modules
    describe: Describe  # gives "" if there is nothing to say
    on_screen: bool  # the GM screen has it too


DECLARED_PASSAGES: list[Passage] = []


def passage(topic: str, name: str, *, module: str, on_screen: bool = False) -> Callable[[Describe], Describe]:
    """Declares a function that words one rule."""

    def declare(describe: Describe) -> Describe:
        DECLARED_PASSAGES.append(Passage(topic, name, module, describe, on_screen))
        return describe

    return declare
