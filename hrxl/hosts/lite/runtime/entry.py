"""What main.py calls: the functions' answers and the scripts.

Lite gives a function only its arguments, so the sheets are read and watched through Office.js. Where that
is out of reach, functions refuse until the Load tables script has run; CHECKTABLE then says when it did.
"""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hrxl.campaign import Campaign
from hrxl.errors import MARK, Refusal
from hrxl.hosts.lite.runtime import office
from hrxl.hosts.lite.runtime.snapshot import SheetCopy, Snapshot
from hrxl.hosts.lite.runtime.values import arguments
from hrxl.hosts.lite.runtime.watcher import Watcher
from hrxl.live.context import Context, Handout
from hrxl.live.session import Session
from hrxl.live.steps import Step, say
from hrxl.registry import FUNCTIONS
from hrxl.tables.cells import Cell, CellError
from hrxl.tables.grid import Grid

DOWNLOADS = Path("/data")  # Lite lists this folder under Files > Import/Export

_ERROR_TEXTS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!")


class _LoadedTables(NamedTuple):
    """What Load tables read. Later edits go unseen."""

    session: Session
    time: str


_watcher = Watcher()
_loaded: _LoadedTables | None = None


def start() -> None:
    """Starts watching as main.py loads, since a table may be edited before any function is called."""
    if not _loaded:
        _watcher.wake()


def stop() -> None:
    _watcher.stop()


async def answer(name: str, given: Sequence[Any]) -> object:
    """Answers a cell's call. Lite turns an exception into #VALUE!, with its text as the error's tip."""
    try:
        session = _loaded.session if _loaded else await _watcher.session()
    except Refusal as refusal:
        if FUNCTIONS[name].gives == "words":
            return str(refusal)
        raise
    reply = session.campaign.answer(name, arguments(FUNCTIONS[name], given))
    if reply.is_error:
        raise Refusal(reply.refusal)
    if name == "CHECKTABLE" and _loaded:
        return f"{MARK} Edits since {_loaded.time} are not in use; run Load tables. Then: {reply.value}"
    return reply.value


async def command(name: str, *answers: str) -> None:
    """Runs the command behind a script. Its messages go to the pane's output."""
    from hrxl.live.menu import COMMANDS

    chosen = COMMANDS[name]
    try:
        if _loaded:
            raise Refusal("This Excel does not let hrxl's commands reach the sheets")
        await _watcher.carry_out(chosen.run(await _context(chosen.on_selection), answers))
    except Refusal as refusal:
        print(refusal)


async def _context(on_selection: bool) -> Context:
    await _watcher.session()  # it explains an Office.js that is out of reach
    sheet_id, areas = await office.selection()
    protected = await office.protected_sheets()
    session = await (_watcher.session(reread=[sheet_id]) if on_selection else _watcher.fresh_session())
    return Context(
        book=session,
        sheet=_watcher.sheet_name(sheet_id),
        selection=areas,
        is_protected=protected.__contains__,
        save_handout=_save_handout,
        show_progress=print,
        host_commands={"upgrade": _upgrade},
    )


async def load_tables(book: Any) -> None:
    """Tries Office.js again, and failing that reads the sheets the way that Lite documents for scripts."""
    global _loaded
    try:
        session = await _watcher.fresh_session()
    except Refusal:
        _loaded = _LoadedTables(Session(_snapshot_of(book)), f"{datetime.datetime.now():%H:%M}")
        book.app.calculate()
        print(
            "The tables are loaded. hrxl cannot see edits in this Excel, so run Load tables after each one."
        )
    else:
        _loaded = None
        await _watcher.carry_out(session.refresh_all())
        print("The tables are loaded, and hrxl follows your edits by itself.")


def _snapshot_of(book: Any) -> Snapshot:
    snapshot = Snapshot()
    for sheet in book.sheets:
        rows = sheet.range((1, 1), sheet.used_range.last_cell).options(ndim=2, err_to_str=True).value
        snapshot.hidden[sheet.name] = not sheet.visible
        grid = Grid(sheet.name, [[_script_cell(value) for value in row] for row in rows])
        snapshot.copies[sheet.name] = SheetCopy(grid, {})
    return snapshot


def _script_cell(value: Cell) -> Cell:
    return CellError(str(value)) if value in _ERROR_TEXTS else value


def _save_handout(campaign: Campaign, handout: Handout) -> list[Step]:
    """Writes a web page, the one format that Pyodide can make, where the GM can download it."""
    try:
        from hrxl.handouts import earlier_handout, render_handout

        since = earlier_handout(_imported(handout.earlier)) if handout.earlier else None
        page, notes = render_handout(campaign, ".html", since=since, **handout.options)
    except ModuleNotFoundError as error:
        if error.name != "jinja2":
            raise
        raise Refusal("Handouts need jinja2; add a line with that name to requirements.txt") from error
    DOWNLOADS.mkdir(exist_ok=True)
    path = DOWNLOADS / f"{handout.name}.html"
    path.write_bytes(page)
    where = f"Download {path.name} from the xlwings Lite menu, under Files > Import/Export."
    return [say(line) for line in (where, *notes)]


def _imported(name: str) -> Path:
    if not (DOWNLOADS / name).is_file():
        raise Refusal(f"Lite has no file {name}; import it from its menu, under Files > Import/Export")
    return DOWNLOADS / name


def _upgrade(context: Context) -> list[Step]:
    from hrxl.hosts.lite.runtime.upgrade_tables import upgrade_tables

    return upgrade_tables(context.book)
