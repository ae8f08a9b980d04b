"""The command line. Each command is a module with a function `command`, imported only when it is run."""

import gc
import importlib
import keyword
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from hrxl import __version__
from hrxl.cli.output import prepare_streams, say, warn
from hrxl.cli.plain_values import read_plainly
from hrxl.errors import Refusal
from hrxl.names import hint, quoted

COMMANDS = {
    "Start": {
        "demo": "Make a sample campaign and its handout.",
        "new": "Make a campaign workbook.",
        "install": "Install the LibreOffice add-in.",
        "doctor": "Say what is missing, and how to fix it.",
    },
    "Play": {
        "roll": "Roll dice, a table or a rule.",
        "odds": "Chart exact odds, or compare a rule's variants.",
        "forecast": "Play a fight many times, to see how it is likely to go.",
        "eval": "Compute spreadsheet formulas.",
        "handout": "Make a booklet, GM screen, tracker or cards.",
    },
    "Look after a workbook": {
        "rules": "Change the game, or add and remove modules.",
        "check": "List every problem, with its cell.",
        "tables": "List the tables.",
        "calc": "Compute every formula and store the values.",
        "import": "Bring tables in from other files.",
        "export": "Write tables for CSV, Foundry, Roll20 or Obsidian.",
        "attach": "Make the functions work in a workbook, or change its host.",
        "upgrade": "Add this release's sheets to a campaign, keeping every edit.",
    },
}
NAMES = [name for group in COMMANDS.values() for name in group]

SUCCESS, BAD_INPUT, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130

_OBJECTS_BETWEEN_SWEEPS = 50_000  # a command's many rows live to its end, so sweeping them often is waste


def main() -> NoReturn:
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    if sys.argv[1:2] == ["new"]:  # it reads no file, so what it makes is bounded, and not worth sweeping
        gc.disable()
    prepare_streams()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:
        status = _report_os_error(error)
        _discard_output()
    gc.freeze()  # or Python would sweep all that the command made once more as it exits
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit status."""
    try:
        return _dispatch(list(arguments))
    except Refusal as refusal:
        warn(refusal)
    except OSError as error:
        return _report_os_error(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        warn("The computer ran out of memory; close other programs, or split the file")
    except Exception as error:
        if os.environ.get("HRXL_DEBUG"):
            raise
        warn(
            f"hrxl has a fault of its own ({type(error).__name__}: {' '.join(str(error).split())}); "
            "set HRXL_DEBUG=1 and run it again for the details to report"
        )
    return BAD_INPUT


def _dispatch(arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("--help", "-h", "help"):
        say(_overview())
        return SUCCESS
    if name in ("--version", "-V"):
        say(f"hrxl {__version__}")
        return SUCCESS
    if name not in NAMES:
        warn(f"There is no command {quoted(name)}; {hint(name, NAMES)}")
        return WRONG_CALL
    return _run_command(name, rest)


def _run_command(name: str, arguments: list[str]) -> int:
    import typer

    module = importlib.import_module(f"hrxl.cli.{name}_" if keyword.iskeyword(name) else f"hrxl.cli.{name}")
    # Plain help and errors: rich's would read a user's [brackets] as markup.
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(context_settings={"help_option_names": ["--help", "-h"]})(module.command)
    if name == "import" and os.name == "nt":
        arguments = _expand_wildcards(arguments)
    command = typer.main.get_command(app)
    for parameter in command.params:
        _hide_python_type(parameter)
    for parameter in command.get_params(typer.Context(command, **command.context_settings)):  # --help too
        read_plainly(parameter)
    try:
        command.main(_shield_negatives(arguments), prog_name=f"hrxl {name}")
    except SystemExit as stop:
        return int(stop.code or SUCCESS)
    return SUCCESS


def _hide_python_type(parameter: Any) -> None:
    """Makes the help say TEXT rather than <list[str]>."""
    shown = re.sub(r"list\[|[]<>]", "", parameter.display_type(None) or "")
    if parameter.param_type_name == "argument":
        parameter.metavar = (parameter.metavar or parameter.name).strip("[].").upper()
        parameter.display_type = lambda ctx: shown if "|" in shown else None
    elif parameter.metavar is None and not parameter.is_flag:
        parameter.metavar = {"str": "TEXT", "path": "PATH", "int range": "N"}.get(shown, shown)


def _expand_wildcards(arguments: list[str]) -> list[str]:
    """Expands *.csv, which Windows' shells leave to the program. There, a [ is only part of a name."""
    from glob import glob

    expanded = []
    for word in arguments:
        matches = glob(word.replace("[", "[[]")) if "*" in word else []  # noqa: PTH207
        expanded += sorted(matches) or [word]
    return expanded


def _shield_negatives(arguments: list[str]) -> list[str]:
    """Puts a space before the -2 of `hrxl roll INITIATIVE -2`, so that it is not taken for an option."""
    return [
        f" {argument}" if re.match(r"-\d", argument) and not re.fullmatch(r"--?[a-z]*", before) else argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
    ]


def _overview() -> str:
    lines = ["Usage: hrxl COMMAND [ARGUMENTS]", "", "  House rules that run in a spreadsheet."]
    for heading, commands in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:<9}{summary}" for name, summary in commands.items())]
    return "\n".join([*lines, "", "hrxl COMMAND --help tells of one command, hrxl --version of the release."])


def _report_os_error(error: OSError) -> int:
    # A closed pipe means that the reader has seen enough, as in `hrxl odds 100d6 | head`.
    if not isinstance(error, BrokenPipeError):
        reason = error.strerror or str(error)
        warn(f"{error.filename}: {reason}" if error.filename else reason)
    return BAD_INPUT


def _discard_output() -> None:
    """Sends standard output nowhere, since Python flushes once more as it exits and would print that."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
