"""Declaring a command. Each host makes its menu, ribbon or scripts from the declarations."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.live.context import Context
from hrxl.live.steps import Step
from hrxl.names import choose, quoted

#: Takes a `Context`, and then the answer to each of the command's questions.
Procedure = Callable[..., list[Step]]

YES, NO = "yes", "no"
_HARMLESS_ON_PROTECTED_SHEETS = ("say", "select")


@dataclass(frozen=True)
class Question:
    """Something to ask the GM first. Its answer is text, or with a default of True or False a truth."""

    name: str  # as a Python parameter
    label: str
    default: str | bool
    choices: Sequence[str] = ()
    #: Likely answers, each with a line about it. Unlike with `choices`, the GM may type another.
    suggestions: Mapping[str, str] = field(default_factory=dict)
    is_file: bool = False  # an earlier handout, which the GM picks in the host's own way
    is_detail: bool = False  # asked only by a host that can put all its questions in one form

    @property
    def default_text(self) -> str:
        if isinstance(self.default, bool):
            return YES if self.default else NO
        return self.default

    @property
    def prompt(self) -> str:
        """The label with what may be typed, for a host that has only a line of text to ask with."""
        choices = (YES, NO) if isinstance(self.default, bool) else self.choices
        return f"{self.label} ({', '.join(choices)})" if choices else self.label

    @property
    def suggestion_lines(self) -> dict[str, str]:
        """Each suggestion as a list shows it, by the answer that it stands for."""
        return {answer: f"{answer}: {about}" for answer, about in self.suggestions.items()}

    def read(self, typed: str) -> str | bool:
        """The answer that the GM means. A blank means the default."""
        if not typed.strip():
            return self.default
        for answer, line in self.suggestion_lines.items():
            typed = typed.replace(line, answer)
        if isinstance(self.default, bool):
            return choose(typed, (YES, NO), "answer") == YES
        return choose(typed, self.choices, "choice") if self.choices else typed.strip()


@dataclass(frozen=True)
class Command:
    """One item of the House Rules menu."""

    name: str  # in snake case; macros, scripts and saved toolbars know it by this
    label: str
    help: str
    group: str  # one of hrxl.live.menu.GROUPS
    procedure: Procedure | None = None  # None if each host has its own
    icon: str = ""  # Office's imageMso. Without one, the ribbon's button is small.
    access_key: str = ""  # the letter to underline, if not the first
    questions: Sequence[Question] = ()
    hint: str = ""  # shown after the last question
    on_selection: bool = False  # Excel reads only the sheet in view afresh, and trusts its copy of the rest
    edits: bool = False  # it is one step to undo, and is refused where the GM could not type
    saves_as: str = ""  # the name to suggest for its handout, since Excel asks before Python runs
    hosts: Collection[Host] = tuple(Host)

    @property
    def main_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.is_detail]

    def run(self, context: Context, answers: Sequence[str] = ()) -> list[Step]:
        """The steps to carry out, or a refusal. `answers` are as typed, and the last may be left out."""
        typed = [*answers, *[""] * (len(self.questions) - len(answers))]
        meant = [question.read(text) for question, text in zip(self.questions, typed, strict=True)]
        if self.procedure is None:
            return context.host_commands[self.name](context, *meant)
        steps = self.procedure(context, *meant)
        if self.edits:
            _refuse_protected_sheets(context, steps)
        return steps


DECLARED: dict[str, Command] = {}


def command(label: str, **details: Any) -> Callable[[Procedure], Procedure]:
    """Declares a command, whose name is its function's and whose help is the docstring's first line.

    `details` are fields of `Command`.
    """

    def declare(procedure: Procedure) -> Procedure:
        summary = (procedure.__doc__ or "").partition("\n")[0]
        _add(Command(procedure.__name__, label, summary, procedure=procedure, **details))
        return procedure

    return declare


def declare_for_hosts(name: str, label: str, help: str, **details: Any) -> None:
    """Declares a command that steps cannot express. Each host that offers it must carry it out itself."""
    _add(Command(name, label, help, **details))


def _add(new: Command) -> None:
    if new.name in DECLARED:
        raise ValueError(f"Two commands are called {new.name}")
    if new.main_questions != list(new.questions[: len(new.main_questions)]):
        raise ValueError(f"Hosts give answers in order, so {new.name} must ask for its details last")
    DECLARED[new.name] = new


def _refuse_protected_sheets(context: Context, steps: Sequence[Step]) -> None:
    """Refuses before any step is taken, where a host would fail half-way or do nothing in silence."""
    copied_from = {step.sheet: step.words for step in steps if step.action == "add"}
    if copied_from and not context.can_add_sheets():
        raise Refusal("This workbook's structure is protected, so it takes no new sheet; unprotect it first")
    on_tabs = [step for step in steps if step.action in ("show", "hide", "put back") and not step.cells]
    if on_tabs and not context.can_add_sheets():
        raise Refusal(
            "This workbook's structure is protected, so no sheet can be shown or hidden; unprotect it"
        )
    edits = (step for step in steps if step.action not in _HARMLESS_ON_PROTECTED_SHEETS)
    edited = (step.sheet for step in edits if step not in on_tabs)
    # A copy of a protected sheet is protected too.
    for sheet in dict.fromkeys(copied_from.get(name, name) for name in edited):
        if sheet and context.is_protected(sheet):
            raise Refusal(f"The sheet {quoted(sheet)} is protected; switch off its Protect Sheet first")
