"""The public Python API. `hrxl.load` is the way in."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hrxl import campaign
from hrxl.errors import Problem, Refusal
from hrxl.functions.calls import Value
from hrxl.live.encounter_sheet import sides_to_forecast
from hrxl.registry import FUNCTIONS
from hrxl.rules.fights.forecast_report import USUAL_FIGHTS, forecast
from hrxl.tables import table
from hrxl.tables.cells import text_of


def _as_one_text(arguments: Sequence[Any], inputs: Mapping[str, Any]) -> str:
    """A rule's inputs as one text: those in order, then those by name."""
    return ", ".join([*map(text_of, arguments), *(f"{name}={value}" for name, value in inputs.items())])


class Table:
    """One of a campaign's tables."""

    def __init__(self, found: table.Table) -> None:
        self._table = found

    def to_frame(self) -> Any:
        """The table as a pandas DataFrame. A table with a problem is refused."""
        import pandas

        found = self._table
        if found.problems:
            raise Refusal(found.problems[0])
        rows = [[found.plain_value(row, heading) for heading in found.headings] for row in found.rows]
        return pandas.DataFrame(rows, columns=found.headings)


class Campaign:
    """A workbook's rules, or with no path the bundled ones. `rules` replaces its preset."""

    def __init__(self, path: str | os.PathLike[str] | None, rules: str | None) -> None:
        book = None
        if path is not None:
            from hrxl.exchange.opening import open_book

            book = open_book(Path(path))
        self._campaign = campaign.Campaign(book, rules)
        self._campaign.rulebook.refuse_newer_format()

    def call(self, name: str, *arguments: Any) -> Value:
        """A cell function's answer. None is a left-out argument, and a list of rows is a range."""
        return self._campaign.call(name, *arguments)

    def roll(self, dice: str) -> int:
        """The total of a fresh roll."""
        return self._campaign.roll(dice)

    def odds(self, what: str, /, *arguments: Any, **inputs: Any) -> Any:
        """What ODDS gives, as a pandas Series of chances by result. A rule's inputs may be given by name."""
        import pandas

        if inputs or (arguments[1:] and what not in FUNCTIONS):  # a rule takes all its inputs as one argument
            arguments = (_as_one_text(arguments, inputs),)
        rows: Any = self._campaign.call("ODDS", *(("ROLLRULE", what) if inputs else (what,)), *arguments)
        results = pandas.Index([result for result, _ in rows], name="Result")
        return pandas.Series([chance for _, chance in rows], results, dtype=float, name="Chance")

    def forecast(
        self, foes: str | None = None, compare: str | None = None, fights: int = USUAL_FIGHTS
    ) -> Any:
        """How a fight tends to go, as a pandas DataFrame with a row for each variant that is compared.

        With no `foes`, they are those on Encounter. Its `attrs` say what it assumes and leaves out.
        """
        import pandas

        rules = self._campaign.rulebook
        found = forecast(rules, *sides_to_forecast(rules.book, foes), compare, fights)
        variants = pandas.Index(list(found.by_variant), name=found.topic or "Rules")
        frame = pandas.DataFrame(map(found.figures, variants), variants)
        frame.attrs = {"in_force": found.in_force, "assumes": found.assumes, "leaves_out": found.leaves_out}
        return frame

    def problems(self) -> list[Problem]:
        """Every problem in the tables, each with its sheet, cell and message."""
        return self._campaign.problems()

    def table(self, name: str) -> Table:
        """The table that a cell function would find by this name."""
        return Table(self._campaign.rulebook.table(name))
