"""`hrxl new`: a clean campaign workbook."""

import importlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.cli.options import RulesOption
from hrxl.cli.output import progress, say
from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.names import matching

if TYPE_CHECKING:
    from hrxl.workbook.edit.package import Package

_FOR_WHOM = {
    Host.LIBREOFFICE: "LibreOffice Calc, on any computer",
    Host.EXCEL_WINDOWS: "Excel for Windows",
    Host.EXCEL_LITE: "Excel for Mac or the web, with the xlwings Lite add-in (preview)",
}
HostOption = Annotated[
    Host | None, typer.Option("--for", help="The program it is for. An .xlsm name means excel-windows.")
]


def command(
    book: Annotated[Path, typer.Argument(help="The workbook to make; the campaign is named after it.")],
    host: HostOption = None,
    rules: RulesOption = None,
) -> None:
    """Make a new campaign workbook. It never overwrites a file.

    With no --rules it asks which game; with no terminal to ask on, it makes mixed.
    """
    if book.suffix.lower() in (".ods", ".xls", ".xlsb", ".csv"):
        raise Refusal(f"A new campaign is an .xlsx or .xlsm file; name it {book.stem}.xlsx")
    host = host or (Host.EXCEL_WINDOWS if book.suffix.lower() == ".xlsm" else _ask_for_host())
    book = _named_for(book, host)
    if book.exists():
        raise Refusal(f"{book} is already there, and is left as it is; choose another name or folder")
    if not book.parent.is_dir():
        raise Refusal(f"There is no folder {book.parent}; make it first, or choose another")
    if rules is None and sys.stdin.isatty() and sys.stdout.isatty():
        rules = _ask_for_game()
    with progress("Building the campaign"):
        _import_openpyxl_alone()
        make_campaign(host, rules, name=book.stem).create(book)
    say(f"Made {book} for {host.label}.")
    say(next_step(host))


def make_campaign(
    host: Host,
    rules: str | None = None,
    name: str = "My campaign",
    seed: str | None = None,
    sample: bool = False,
) -> "Package":
    """A campaign that is ready for its host, with stored values so that it reads well anywhere."""
    from hrxl.hosts.headless.calc import compute
    from hrxl.workbook.build import build_campaign

    if host is Host.LIBREOFFICE:  # whose workbooks hold no code, so there is none to attach
        package = build_campaign(host, rules, name, seed, sample, spelling=host, whole=False)
        compute(package)
        return package

    from hrxl.hosts.attach import attach
    from hrxl.hosts.lite.build.extension import record_fingerprints

    package = build_campaign(host, rules, name, seed, sample)
    attach(package, host)
    compute(package)
    record_fingerprints(package)
    return package


def _import_openpyxl_alone() -> None:
    """Keeps openpyxl from importing numpy, which takes a tenth of this command's time and is not used."""
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]  # which makes importing it fail
        try:
            importlib.import_module("openpyxl")
        finally:
            del sys.modules["numpy"]


def suffix_of(host: Host) -> str:
    return ".xlsm" if host is Host.EXCEL_WINDOWS else ".xlsx"


def next_step(host: Host) -> str:
    if host is Host.EXCEL_LITE:
        return "Next: add the free xlwings Lite add-in to Excel, and open the workbook at its Start sheet."
    return f"Next: run `hrxl install {host}` if you have not yet, and open the workbook at its Start sheet."


def _named_for(book: Path, host: Host) -> Path:
    suffix = suffix_of(host)
    if book.suffix.lower() == suffix:
        return book
    if book.suffix.lower() in (".xlsx", ".xlsm"):
        raise Refusal(f"A workbook for {host.label} is an {suffix} file; name it {book.stem}{suffix}")
    return book.parent / f"{book.name}{suffix}"


def _ask_for_host() -> Host:
    if not sys.stdin.isatty():
        raise typer.BadParameter(f"say which program it is for: {', '.join(_FOR_WHOM)}", param_hint="--for")
    return Host(
        _ask("Which program will you open it in?", {host.value: line for host, line in _FOR_WHOM.items()})
    )


def _ask_for_game() -> str:
    from hrxl.tables.games import bundled_games

    return _ask(
        "Which game is it?", {game.preset: f"{game.title:<13}{game.about}" for game in bundled_games()}
    )


def _ask(question: str, lines: dict[str, str]) -> str:
    """Lists the lines by number, and gives the name of the one that the GM picks, by number or by name."""
    say(question)
    numbered = {str(number): name for number, name in enumerate(lines, 1)}
    for number, name in numbered.items():
        say(f"  {number}  {lines[name]}")
    while True:
        typed = typer.prompt(f"Type a number from 1 to {len(lines)}").strip()
        if meant := matching(numbered.get(typed, typed), lines):
            return meant[0]
        say("That is not one of them.")
