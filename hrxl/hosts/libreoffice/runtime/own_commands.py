"""What only LibreOffice can do for the menu's commands: its dialogs, its files and its template."""

import tempfile
import traceback
from functools import partial
from pathlib import Path

import uno
from com.sun.star.system.SystemShellExecuteFlags import URIS_ONLY

from hrxl.campaign import Campaign
from hrxl.errors import MARK, Refusal
from hrxl.files.save import back_up
from hrxl.files.upgrade_notes import save_notes
from hrxl.hosts.libreoffice.runtime import dialogs, notices
from hrxl.hosts.libreoffice.runtime.apply_upgrade import apply_plan, formulas_of
from hrxl.hosts.libreoffice.runtime.document import document_of
from hrxl.hosts.libreoffice.runtime.live_book import LiveBook
from hrxl.hosts.libreoffice.runtime.office import (
    Uno,
    dispatch,
    named,
    properties,
    service,
    soon,
    unpainted,
    unrecorded,
)
from hrxl.hosts.libreoffice.runtime.steps import carry_out
from hrxl.hosts.libreoffice.runtime.template import hidden_template, open_template
from hrxl.live.commands.upgrade import UP_TO_DATE, abridged
from hrxl.live.context import Context, Handout
from hrxl.live.game_choice import choose_game
from hrxl.live.left_out import sheets_to_leave_out
from hrxl.live.steps import Step, say
from hrxl.live.upgrade_plan import format_of, plan_upgrade
from hrxl.tables.catalog import SETTINGS
from hrxl.tables.games import bundled_games, game_called, new_seed
from hrxl.tables.grid import address
from hrxl.tables.settings import VALUE
from hrxl.tables.store import LEFT_OUT_SETTING
from hrxl.tables.version import FORMAT_VERSION

_LONGEST_REPORT = 1800  # characters, which fill a message box on a laptop's screen


def save_handout(model: Uno, campaign: Campaign, handout: Handout) -> list[Step]:
    """Asks where, and writes a web page: the one format that LibreOffice's Python can make."""
    from hrxl.handouts import earlier_handout, write_handout

    since = earlier_handout(dialogs.picked_path(handout.earlier)) if handout.earlier else None
    saved = dialogs.path_of(model)
    name = f"{saved.stem} {handout.name}" if saved else handout.name
    path = dialogs.ask_where_to_save(model, "Save the handout", f"{name}.html")
    if path is None:
        return []
    notes = write_handout(campaign, path, since=since, **handout.options)
    if handout.opens:
        service("system.SystemShellExecute").execute(uno.systemPathToFileUrl(str(path)), "", URIS_ONLY)
    return [say(f"Wrote {path}."), *map(say, notes)]


def new_campaign(_: Context, name: str) -> list[Step]:
    """Opens the add-in's template in a window of its own, as that game and with a new seed."""
    game = game_called(name, bundled_games())
    model = open_template()
    document = document_of(model)
    with document.working():
        settings = Campaign(LiveBook(model)).rulebook[SETTINGS]
        left_out = sheets_to_leave_out(Campaign(rules=game.preset).rulebook)
        own = {"Seed": new_seed(), LEFT_OUT_SETTING: ", ".join(left_out)}
        edits = [
            Step("text", SETTINGS, address(*settings.find(name).source(VALUE)), own[name]) for name in own
        ]
        edits += [step for step in choose_game(LiveBook(model), game.preset) if step.action != "say"]
        carry_out(model, edits, None, document.answers.is_rule)
        with unrecorded(model):
            for sheet in left_out:
                model.getSheets().removeByName(sheet)
    model.getUndoManager().reset()
    notices.say(model, f"Here is your {game.title} campaign. Save it as Excel (.xlsx), and follow Start.")
    return []


def upgrade(model: Uno, context: Context) -> list[Step]:
    """Shows the plan and, if the GM agrees, keeps a backup, upgrades the document and saves it."""
    if format_of(context.book) == FORMAT_VERSION:
        return [say(UP_TO_DATE)]
    path = dialogs.path_of(model)
    if path is None:
        raise Refusal("Save this campaign on this computer first, so that the upgrade can keep a backup")
    with notices.progress(model) as show_progress, hidden_template() as template:
        show_progress("Upgrading the campaign…")
        plan = plan_upgrade(context.book, LiveBook(template), formulas_of(model), context.separator)
        changes = abridged(plan.lines, _LONGEST_REPORT)
        question = f"Upgrade and save it? Every edit is kept. Afterwards:\n\n{changes}"
        if not dialogs.confirm(model, "Upgrade campaign", question):
            return []
        backup = f"The campaign as it was is in {back_up(path, _contents(model, path)).name}."
        try:
            with unrecorded(model), unpainted(model):
                apply_plan(plan, model, template)
        except Exception:
            traceback.print_exc()
            raise Refusal(f"The upgrade failed half-way; close this without saving. {backup}") from None
    soon(partial(_save_and_reopen, model, f"Upgraded and saved. {backup} {save_notes(plan.lines, path)}"))
    return [Step("select", "Start", "A1")]


def _contents(model: Uno, path: Path) -> bytes:
    """The document as a file, with its unsaved edits."""
    if not model.isModified():
        return path.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        saved_as = properties(FilterName=named(model.getArgs())["FilterName"])
        model.storeToURL(uno.systemPathToFileUrl(str(copy)), saved_as)
        return copy.read_bytes()


def _save_and_reopen(model: Uno, news: str) -> None:
    """Saves and reloads. Calc gets an imported sheet's conditional formats right only from a file."""
    notices.say(model, f"{MARK} Upgraded, but not saved yet; save it, and open it again.")
    model.store()
    notices.WAITING[model.getURL()] = news
    dispatch(model, "Reload")
