"""The options that several commands share, and the campaign that they name."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.resources import TABLES

if TYPE_CHECKING:
    from hrxl.campaign import Campaign


def _bundled_presets() -> str:
    """Their names, from the file itself: loading the catalog would slow every command's start."""
    with (TABLES / "campaign" / "presets.csv").open(encoding="utf-8-sig", newline="") as file:
        return ", ".join(row["Preset"] for row in csv.DictReader(file))


BookArgument = Annotated[Path, typer.Argument(metavar="BOOK", help="A campaign, or any file of tables.")]
BookOption = Annotated[
    Path | None,
    typer.Option("--book", metavar="BOOK", help="Use this campaign or file of tables, not the bundled ones."),
]
RulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="PRESET", help=f"One of: {_bundled_presets()}.")
]
SeedOption = Annotated[
    str | None,
    typer.Option("--seed", metavar="TEXT", help="The seed of labelled rolls, in place of the book's."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON, for another program.")]
WhatArgument = Annotated[
    str,
    typer.Argument(
        metavar="WHAT", help="Dice such as 2d6+1, the name of a table or a rule, or a function such as CRIT."
    ),
]
FunctionArguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[ARGUMENT]...", help="A rule's inputs, or a function's arguments; \"\" leaves one out."
    ),
]


def open_campaign(book: Path | None, rules: str | None = None, seed: str | None = None) -> "Campaign":
    from hrxl.campaign import Campaign

    if book is None:
        return Campaign(None, rules, seed)
    from hrxl.cli.open_file import OpenFile

    return OpenFile(book).campaign(rules, seed)
