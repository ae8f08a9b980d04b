"""hrxl check: every problem in a workbook, with its cell."""

from dataclasses import asdict

import typer

from hrxl.campaign import Campaign
from hrxl.cli.open_file import OpenFile
from hrxl.cli.options import BookArgument, JsonOption
from hrxl.cli.output import progress, say, say_json
from hrxl.errors import MARK, Problem
from hrxl.secrecy import BookSecrets, notes_on
from hrxl.tables.cells import CellError, Uncomputed
from hrxl.tables.grid import Grid
from hrxl.tables.play_sheets import is_play_sheet
from hrxl.wording import counted


def command(book: BookArgument, as_json: JsonOption = False) -> None:
    """List every problem in the tables, and every cell whose hrxl function is refused.

    The exit status is 1 if there is a problem. A note needs no mending. It also says what marks keep
    from players.
    """
    with progress(f"Checking {book.name}"):
        opened = OpenFile(book)
        campaign = opened.campaign()
        problems = campaign.problems()
        problems += _refused_cells(opened, campaign, problems)
    if as_json:
        say_json([asdict(problem) for problem in problems])
    else:
        rulebook = campaign.rulebook
        opened.say_guesses()
        for line in (*problems, *(f"Note: {note}" for note in campaign.notes())):
            say(line)
        secrets = BookSecrets(rulebook)
        for line in notes_on(secrets[table] for table in rulebook.tables() if table.shared):
            say(line)
        tables = counted(sum(not rulebook.is_stand_in(table) for table in rulebook.tables()), "table")
        say(f"{counted(len(problems), 'problem') if problems else 'No problems'} in {book.name} ({tables}).")
    if problems:
        raise typer.Exit(1)


def _refused_cells(opened: OpenFile, campaign: Campaign, known: list[Problem]) -> list[Problem]:
    """The cells whose calls are refused. A table or play sheet saved with no error on it is trusted."""
    rulebook, cells = campaign.rulebook, opened.cells
    trusted = {table.name for table in rulebook.tables()}
    if rulebook.is_campaign:
        trusted.update(filter(is_play_sheet, cells.sheet_names()))
    in_doubt = [
        name for name in cells.sheet_names() if name not in trusted or _shows_trouble(cells.grid(name))
    ]
    if not in_doubt:
        return []
    from hrxl.hosts.headless.refusals import refused_cells

    in_a_spreadsheet = campaign if cells is opened.tables else Campaign(cells)
    return refused_cells(opened.source, in_doubt, in_a_spreadsheet, known)


def _shows_trouble(grid: Grid) -> bool:
    return any(
        MARK in cell if isinstance(cell, str) else isinstance(cell, CellError | Uncomputed)
        for row in grid.rows
        for cell in row
        if cell
    )
