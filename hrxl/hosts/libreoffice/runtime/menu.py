"""The House Rules menu: asking a command's questions, running it, and carrying out its steps."""

import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hrxl.campaign import Campaign
from hrxl.errors import MARK, Refusal
from hrxl.hosts.libreoffice.runtime import dialogs, notices
from hrxl.hosts.libreoffice.runtime.document import document_of
from hrxl.hosts.libreoffice.runtime.formulas import SEPARATOR, SheetFormulas
from hrxl.hosts.libreoffice.runtime.live_book import LiveBook
from hrxl.hosts.libreoffice.runtime.office import Uno, area_of, cell_at, range_at, service
from hrxl.hosts.libreoffice.runtime.own_commands import new_campaign, save_handout, upgrade
from hrxl.hosts.libreoffice.runtime.steps import carry_out
from hrxl.hosts.libreoffice.runtime.template import put_back
from hrxl.live.context import Context
from hrxl.live.declare import Command
from hrxl.live.menu import COMMANDS
from hrxl.live.steps import Step
from hrxl.tables.cells import Cell, CellError
from hrxl.tables.grid import Area, Position

# A GM's own toolbar or shortcut may hold an address from an earlier release.
_EARLIER_NAMES = {"upgrade_campaign": "upgrade"}


class _OpenDocument(LiveBook):
    """A document as a command reads it, with nothing kept from before."""

    def __init__(self, model: Uno) -> None:
        super().__init__(model)
        self._all_sheets = model.getSheets()
        self.campaign = Campaign(self)

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        formulas = SheetFormulas(self._all_sheets.getByName(sheet))
        formulas.scan()
        return formulas.texts()

    def has_formula(self, sheet: str, at: Position) -> bool:
        return bool(cell_at(self._all_sheets.getByName(sheet), at).getType().value == "FORMULA")

    def shown(self, sheet: str, at: Position) -> Cell:
        value: Cell = range_at(self._all_sheets.getByName(sheet), Area(*at, *at)).getDataArray()[0][0]
        return CellError() if value is None else value

    def refresh_all(self) -> list[Step]:
        """None are needed, since the add-in hears of every edit."""
        return []


def run(name: str) -> None:
    model = service("frame.Desktop").getCurrentComponent()
    if not hasattr(model, "getSheets"):
        return
    notices.clear(model)
    try:
        command = COMMANDS[_EARLIER_NAMES.get(name, name)]
        if command.edits and model.isReadonly():
            raise Refusal("This document is read-only; choose Edit > Edit Mode first")
        document = document_of(model)
        with document.working():
            undo_title = command.label if command.edits else None
            steps = _steps_of(command, model)
            if left_out := [step.sheet for step in steps if step.action == "put back"]:
                put_back(model, left_out)
            carry_out(model, steps, undo_title, document.answers.is_rule)
    except Refusal as refusal:
        notices.say(model, str(refusal))
    except Exception as fault:  # LibreOffice would swallow it, and the menu would seem dead
        traceback.print_exc()
        notices.say(model, f"{MARK} That failed ({type(fault).__name__}: {fault}); please report it")


def _steps_of(command: Command, model: Uno) -> list[Step]:
    """Runs a command. If it refuses what the GM typed, it asks again and says why."""
    if not command.questions:
        return _run(command, model)
    answers, note = [question.default_text for question in command.questions], command.hint
    while answers := dialogs.ask(model, command.label, command.questions, answers, note):
        try:
            return _run(command, model, answers)
        except Refusal as refusal:
            if not command.main_questions:
                raise
            note = refusal.reason
    return []


def _run(command: Command, model: Uno, answers: Sequence[str] = ()) -> list[Step]:
    with notices.progress(model) as show_progress:
        return command.run(_context(model, show_progress), answers)


def _context(model: Uno, show_progress: Callable[[str], None]) -> Context:
    sheets, in_view = model.getSheets(), model.getCurrentController().getActiveSheet()
    return Context(
        book=_OpenDocument(model),
        sheet=in_view.getName(),
        selection=_selection(model, in_view),
        is_protected=lambda name: sheets.getByName(name).isProtected(),
        for_gm_switch='the box "For the GM"',
        show_progress=show_progress,
        can_add_sheets=lambda: not model.isProtected(),
        save_handout=partial(save_handout, model),
        host_commands={"new_campaign": new_campaign, "upgrade": partial(upgrade, model)},
        separator=SEPARATOR,
    )


def _selection(model: Uno, sheet: Uno) -> list[Area]:
    """The areas that are selected on a sheet, and then the whole of each array that they touch."""
    chosen, number = model.getCurrentSelection(), sheet.getRangeAddress().Sheet
    if hasattr(chosen, "getRangeAddress"):
        addresses = [chosen.getRangeAddress()]
    elif hasattr(chosen, "getRangeAddresses"):
        addresses = chosen.getRangeAddresses()
    else:  # a chart or a drawing
        addresses = []
    areas = [area_of(address) for address in addresses if address.Sheet == number]
    formulas = SheetFormulas(sheet)
    formulas.scan()
    touched = [at for area in areas for at in formulas.within(area)]
    return areas + [formulas.arrays[at] for at in touched if at in formulas.arrays]
