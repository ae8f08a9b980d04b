"""hrxl tables: a list of a workbook's tables."""

from pathlib import Path
from typing import Annotated

import typer

from hrxl.cli.options import JsonOption, open_campaign
from hrxl.cli.output import progress, say, say_json, say_table
from hrxl.wording import counted


def command(
    book: Annotated[
        Path | None,
        typer.Argument(
            metavar="[BOOK]", help="A campaign, or any file of tables. Left out: the bundled tables."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the tables, each with its die and its number of rows."""
    from hrxl.cli.open_file import OpenFile
    from hrxl.functions import checks
    from hrxl.tables.roll_table import RollTable

    with progress("Reading the tables"):
        opened = OpenFile(book) if book else None
        rulebook = (opened.campaign() if opened else open_campaign(None)).rulebook
        tables = [table for table in rulebook.tables() if book is None or not rulebook.is_stand_in(table)]
    dice = [table.die if isinstance(table, RollTable) else None for table in tables]
    if as_json:
        say_json(
            [{"name": t.name, "die": die, "rows": len(t.rows)} for t, die in zip(tables, dice, strict=True)]
        )
        return
    lines = [("Table", "Die", "Rows", "")]
    for table, die in zip(tables, dice, strict=True):
        problems = len(checks.problems_of(rulebook, table)) if book else 0
        remark = f"{counted(problems, 'problem')}; run hrxl check" if problems else ""
        lines.append((table.name, die or "-", f"{len(table.rows):,}", remark))
    say_table(lines, right={2})
    if opened:
        opened.say_guesses()
    say(f"{counted(len(tables), 'table')}.")
