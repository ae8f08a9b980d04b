"""`hrxl rules`: choose a campaign's game and modules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.cli.output import progress, say, warn, warn_of_cells
from hrxl.errors import Refusal

if TYPE_CHECKING:
    from hrxl.tables.grid import Book


def command(
    book: Annotated[Path, typer.Argument(metavar="BOOK", help="A campaign, as .xlsx or .xlsm.")],
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="Its new game.", show_default=False)] = "",
    add: Annotated[
        list[str] | None, typer.Option("--add", metavar="MODULE", help="Add a module. May be repeated.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option("--remove", metavar="MODULE", help="Remove a module. May be repeated.")
    ] = None,
    listed: Annotated[
        bool, typer.Option("--list", help="List the games and modules, and change nothing.")
    ] = False,
) -> None:
    """Change a campaign's game, or add and remove modules, and show only what the game uses.

    The rest is hidden and never deleted, and the file as it was is kept as a backup.
    """
    from hrxl.files.save import refuse_if_open
    from hrxl.hosts.headless.calc import compute_after_edit
    from hrxl.hosts.put_back import put_back
    from hrxl.live.game_choice import choose_game
    from hrxl.tables.values import read_list
    from hrxl.workbook.edit.package import Package
    from hrxl.workbook.edit.steps import carry_out
    from hrxl.workbook.read.any_format import read_book
    from hrxl.workbook.read.cached_book import CachedBook

    if listed:
        _list_choices(read_book(book))
        return
    refuse_if_open(book)
    with progress(f"Choosing the rules of {book.name}"):
        package = Package.open(book)
        added, removed = (read_list(", ".join(names or ())) for names in (add, remove))
        steps = choose_game(CachedBook(package.book()), game, added, removed)
        put_back(package, [step.sheet for step in steps if step.action == "put back"])
        typed = carry_out(package, steps)
        uncomputed = compute_after_edit(package, typed) if typed else []
        backup = package.save(book) if package.changed else None
    for step in steps:
        if step.action == "say":
            say(step.words)
    say(
        f"The file as it was is {backup}." if backup else "Nothing changed. --list has the games and modules."
    )
    warn_of_cells(uncomputed)


def _list_choices(book: "Book") -> None:
    from hrxl.live.game_choice import games_on_offer
    from hrxl.tables.catalog import MODULES
    from hrxl.tables.rulebook import Rulebook

    rules = Rulebook(book)
    games = {game.preset: game.about for game in games_on_offer(rules)}
    modules = {row["Module"]: row.text("What it adds") for row in rules[MODULES].rows}
    chosen = []
    try:
        chosen = [rules.preset, *filter(rules.includes, modules)]
    except Refusal as refusal:  # a slip is all the more reason to list them
        warn(refusal)
    for heading, lines in (("Games", games), ("Modules", modules)):
        say(f"{heading} (* is this campaign's):")
        for name, about in lines.items():
            say(f"{'*' if name in chosen else ' '} {name:<20}{about}")
