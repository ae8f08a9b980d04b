"""What the workbook's VBA calls, through xlwings. Saved workbooks depend on these names and replies."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import xlwings as xw

from hrxl.campaign import Campaign
from hrxl.errors import MARK, Refusal
from hrxl.hosts.excel.runtime import com
from hrxl.hosts.excel.runtime.save_dialog import chosen_path, path_to_read
from hrxl.live.context import Context, Handout
from hrxl.live.menu import COMMANDS
from hrxl.live.session import Session
from hrxl.live.steps import Step, say
from hrxl.tables.grid import Area

_ERROR_MARK = chr(21)  # as in HrxlCells.bas
_ACTIONS_OF_FORMAT_2 = ("say", "add", "recalculate", "select", "formula", "text", "keep")


class _ComSession(Session):
    def __init__(self, workbook: Any) -> None:
        self.com_workbook = com.ComWorkbook(workbook)
        super().__init__(self.com_workbook)


_sessions: dict[str, _ComSession] = {}


def _request(handler: Callable[..., object]) -> Any:
    """Makes a handler an xlwings function of (workbook, visit, details).

    The details come as one array that xlwings leaves raw: its own conversion would make an error cell,
    a blank cell and a left-out argument all None.
    """

    def function(workbook, visit, details):  # type: ignore[no-untyped-def]  # xlwings reads hints as converters
        if visit not in _sessions:
            _sessions[visit] = _ComSession(workbook)
        return handler(_sessions[visit], *details)

    return xw.func(xw.arg("workbook", "raw")(xw.arg("details", "raw")(function)))


def _giving_steps(handler: Callable[..., Sequence[Step]]) -> Any:
    """Makes a request whose reply is steps: four texts each, in one flat array."""

    def reply(session: Session, *details: str) -> object:
        try:
            steps = handler(session, *details)
        except Refusal as refusal:
            steps = [say(refusal.reason)]
        return [text for step in map(_for_message_box, steps) for text in step] or ""

    return _request(reply)


def _for_message_box(step: Step) -> Step:
    """Takes the warning sign off a message, since VBA would show a question mark for it."""
    return step._replace(words=step.words.removeprefix(f"{MARK} ")) if step.action == "say" else step


@_request
def answer(session: _ComSession, name: str, *given: Any) -> object:
    with session.com_workbook.calculating():
        reply = session.campaign.answer(name, [com.argument(value) for value in given])
    if reply.is_error:
        return f"{_ERROR_MARK}{reply.refusal}"
    if isinstance(reply.value, list):
        return [[_for_excel(value) for value in row] for row in reply.value] or ""
    return _for_excel(reply.value)


def _for_excel(value: object) -> object:
    """Makes a whole number a float, since 32-bit VBA has no type for one past two billion."""
    return float(value) if isinstance(value, int) and not isinstance(value, bool) else value


@_giving_steps
def opened(session: Session, listing: str) -> list[Step]:
    """`listing` is as for `changed`. Format 2's macros leave it empty."""
    return session.opened(sheets=_sheets_in(listing))


@_giving_steps
def changed(session: Session, listing: str, edited: str, calculated: str) -> list[Step]:
    """Each is a list with a slash after every item. `listing` has each sheet's name and visibility."""
    return session.changed(edited.split("/")[:-1], calculated.split("/")[:-1], _sheets_in(listing))


@_giving_steps
def command(session: _ComSession, name: str, sheet: str, places: str, path: str, *answers: str) -> list[Step]:
    """Runs any command, given the sheet in view, its selection, the file to save and what the GM typed."""
    if name not in COMMANDS:
        raise Refusal(
            "The installed hrxl is older than this workbook and lacks that command; install a newer one"
        )
    return _run(session, name, sheet, _areas(places), path, answers)


# Format 2's macros have a request for each command.


@_giving_steps
def check_tables(session: _ComSession, _: str) -> list[Step]:
    return _run(session, "check_tables", *session.com_workbook.active_cell())


@_giving_steps
def roll_again(session: _ComSession, sheet: str, places: str) -> list[Step]:
    return _run(session, "roll_again", sheet, _areas(places))


@_giving_steps
def keep_rolls(session: _ComSession, sheet: str, places: str) -> list[Step]:
    return _run(session, "keep_rolls", sheet, _areas(places))


@_giving_steps
def new_table(session: _ComSession, name: str) -> list[Step]:
    steps = _run(session, "new_table", answers=[name])
    return [step for step in steps if step.action in _ACTIONS_OF_FORMAT_2]  # the others only format it


@_giving_steps
def handout(session: _ComSession, path: str, kind: str) -> list[Step]:
    return _run(session, "handout" if kind == "booklet" else kind, path=path)


def _run(
    session: _ComSession,
    name: str,
    sheet: str = "",
    selection: Sequence[Area] = (),
    path: str = "",
    answers: Sequence[str] = (),
) -> list[Step]:
    chosen, catching_up = COMMANDS[name], []
    if not chosen.on_selection:
        catching_up = session.look_again()
    elif sheet:
        catching_up = session.changed([sheet])
    context = Context(
        book=session,
        sheet=sheet,
        selection=selection,
        is_protected=session.com_workbook.is_protected,
        can_add_sheets=session.com_workbook.can_add_sheets,
        save_handout=partial(_save_handout, path),
        array_start=session.com_workbook.array_start,
        show_progress=session.com_workbook.show_progress,
    )
    try:
        return catching_up + chosen.run(context, answers)
    except Refusal as refusal:  # the session has seen those edits, and will not ask for them again
        return [*catching_up, say(refusal.reason)]
    finally:
        session.com_workbook.end_progress()


def _save_handout(path: str, campaign: Campaign, handout: Handout) -> list[Step]:
    from hrxl.handouts import earlier_handout, write_handout

    since = earlier_handout(path_to_read(handout.earlier)) if handout.earlier else None
    notes = write_handout(campaign, chosen_path(path), since=since, **handout.options)
    return [say("\n\n".join([f"Wrote {path}", *notes]))]


def _sheets_in(listing: str) -> dict[str, bool]:
    """Each sheet's name, and whether it is hidden."""
    items = listing.split("/")[:-1]
    return {name: int(shown) != com.VISIBLE for name, shown in zip(items[::2], items[1::2], strict=True)}


def _areas(places: str) -> list[Area]:
    """Reads areas from four numbers each: its first row and column, from 1, then its height and width."""
    numbers = [int(each) for each in places.split()]
    fours = (numbers[first : first + 4] for first in range(0, len(numbers), 4))
    return [Area(row - 1, column - 1, row + high - 2, column + wide - 2) for row, column, high, wide in fours]
