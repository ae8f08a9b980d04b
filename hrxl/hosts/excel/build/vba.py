"""The source of the VBA modules: templates, what is made from the declarations, and xlwings' own."""

import re
import textwrap
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from hrxl.formula.host import Host
from hrxl.hosts.excel.build.signatures import parameters
from hrxl.live.declare import Command, Question
from hrxl.live.menu import commands_for
from hrxl.registry import FUNCTIONS, Function
from hrxl.resources import TEMPLATES

TEMPLATE_MODULES = ("HrxlPython", "HrxlCells", "HrxlSteps", "HrxlCommands")
MODULES = (*TEMPLATE_MODULES, "HrxlFunctions", "HrxlHelp")

_LONGEST_HELP = 255  # Excel's limit, for a function and for each argument
_ROOM_FOR_SUGGESTIONS = 850  # an input box shows about 1,024 characters
_NOTICE = "' Made from hrxl's list of functions. \"hrxl attach\" replaces this module."
_PUBLIC = re.compile(
    r"^[ \t]*(?:Public[ \t]+)?(?:Static[ \t]+)?(Function|Sub)[ \t]+(\w+)", re.MULTILINE | re.IGNORECASE
)


def hrxl_modules() -> dict[str, str]:
    sources = {name: (TEMPLATES / "vba" / f"{name}.bas").read_text("ascii") for name in TEMPLATE_MODULES}
    sources["HrxlCommands"] += _command_macros()
    sources |= {"HrxlFunctions": _wrappers(), "HrxlHelp": _help()}
    return {name: with_crlf(source) for name, source in sources.items()}


def xlwings_module(name: str = "xlwings", private: Collection[str] = ()) -> str:
    """xlwings' module with its licence, kept out of Excel's list of functions.

    The procedures in `private` give way to a GM's own.
    """
    heading = f'VB_Name = "{name}"\r\nOption Private Module'
    source = _from_xlwings("xlwings.bas").replace('VB_Name = "xlwings"', heading, 1)
    return _PUBLIC.sub(
        lambda found: f"Private {found[1]} {found[2]}" if found[2].lower() in private else found[0], source
    )


def xlwings_version() -> str:
    """The line of xlwings' module that says which DLL it can call."""
    return f'XLWINGS_VERSION As String = "{metadata.version("xlwings")}"'


def dictionary_module() -> str:
    """The class that xlwings' module names, with its licence notice."""
    return _from_xlwings("addin/Dictionary.cls")


def public_procedures(source: str) -> list[tuple[str, str]]:
    """Each name, and "function" or "sub"."""
    return [(found[2], found[1].lower()) for found in _PUBLIC.finditer(source)]


def button_id(command: Command) -> str:
    """The name by which the ribbon tells the macros of a click."""
    return f"hrxl{_pascal_case(command.name)}"


def with_crlf(source: str) -> str:
    return re.sub(r"\r?\n", "\r\n", source)


def _from_xlwings(name: str) -> str:
    path = Path(str(metadata.distribution("xlwings").locate_file(f"xlwings/{name}")))
    return with_crlf(path.read_text("latin-1"))


def _command_macros() -> str:
    """A macro for each command, and the ribbon's way to them."""
    commands = commands_for(Host.EXCEL_WINDOWS)
    lines = []
    for command in commands:
        lines += [
            "",
            f"Public Sub {_macro_name(command)}()",
            *(f"    {each}" for each in _statements(command)),
            "End Sub",
        ]
    lines += ["", "Public Sub HrxlRibbon(ByVal pressed As Object)", "    Select Case pressed.ID"]
    lines += [f'        Case "{button_id(command)}": {_macro_name(command)}' for command in commands]
    return "\n".join([*lines, "    End Select", "End Sub", ""])


def _statements(command: Command) -> list[str]:
    if command.procedure is None:
        return [f"Perform{_pascal_case(command.name)}"]  # written by hand in HrxlCommands.bas
    statements, texts = [], []
    for question in command.main_questions:
        if question.is_file:
            texts += [_literal(command.hint), "A_FILE"]
            continue
        is_last = question is command.main_questions[-1]
        prompt = _literal(f"{question.prompt}: {command.hint if is_last else ''}")
        if question.suggestions:  # a statement has room for only a thousand characters
            variable = f"{question.name}Prompt"
            statements += [f"Dim {variable} As String", f"{variable} = {prompt}"]
            statements += [f"{variable} = {variable} & {each}" for each in _suggested(question)]
            prompt = variable
        texts += [prompt, _literal(question.default_text)]
    named = ", ".join(map(_literal, (command.name, command.label, command.saves_as)))
    return [*statements, f"Perform {named}, Array({', '.join(texts)})"]


def _suggested(question: Question) -> list[str]:
    """The pieces that list a question's suggestions, with a line about each if there is room."""
    lines = question.suggestion_lines.values()
    if sum(map(len, lines)) <= _ROOM_FOR_SUGGESTIONS:
        return [f"vbLf & {_literal(line)}" for line in lines]
    return [
        f'" " & {_literal(part)}' for part in textwrap.wrap(", ".join(question.suggestions), _LONGEST_HELP)
    ]


def _macro_name(command: Command) -> str:
    return f"Hrxl_{_pascal_case(command.name)}"


def _pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def _wrappers() -> str:
    head = ['Attribute VB_Name = "HrxlFunctions"', _NOTICE, "Option Explicit", ""]
    return "\n".join([*head, *map(_wrapper, FUNCTIONS.values())])


def _wrapper(function: Function) -> str:
    # Every argument is optional here, so that a missing one gets hrxl's explanation and no bare #VALUE!.
    names = list(parameters(function))
    declared = ", ".join(f"Optional {name}" for name in names)
    given = f'"{function.name}", Array({", ".join(names)}), {function.gives == "words"}'
    return (
        f"Public Function {function.name}({declared})\n"
        f"    {function.name} = HrxlAnswer({given})\n"
        "End Function\n"
    )


def _help() -> str:
    lines = ['Attribute VB_Name = "HrxlHelp"', _NOTICE, "Option Explicit", "Option Private Module", ""]
    lines += ["Public Sub HrxlDescribeFunctions()", "    On Error Resume Next"]
    for function in FUNCTIONS.values():
        lines += [
            f'    Application.MacroOptions Macro:=Qualified("{function.name}"), Category:="House Rules", _',
            f"        Description:={_literal(function.summary)}",
        ]
        if helps := [f"            {_literal(text)}" for text in parameters(function).values()]:
            lines[-1] += ", ArgumentDescriptions:=Array( _\n" + ", _\n".join(helps) + ")"
    lines += ["End Sub", "", "Private Function Qualified(ByVal functionName As String) As String"]
    lines += ["""    Qualified = "'" & Replace(ThisWorkbook.Name, "'", "''") & "'!" & functionName"""]
    return "\n".join([*lines, "End Function", ""])


def _literal(text: str) -> str:
    """A VBA literal. It is ASCII, since a project's code page is that of the computer that made it."""
    text = " ".join(text.split())
    if len(text) > _LONGEST_HELP:
        text = text[: _LONGEST_HELP - 1] + "…"
    quoted = '"' + text.replace('"', '""') + '"'
    return re.sub(r"[^ -~]", lambda found: f'" & ChrW({ord(found[0])}) & "', quoted)
