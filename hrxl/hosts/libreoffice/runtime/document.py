"""One open document: its campaign, and keeping its cells true to its tables.

Calc knows only a formula's arguments. So the add-in listens to each sheet, and when one that a function has
read turns out to differ, enters again the formulas that rest on it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import starmap

from hrxl.errors import MARK, Refusal
from hrxl.formula.calls import Call
from hrxl.hosts.libreoffice.runtime import notices
from hrxl.hosts.libreoffice.runtime.answers import Answers
from hrxl.hosts.libreoffice.runtime.entry import Label, finish_entry, finished, labels_in
from hrxl.hosts.libreoffice.runtime.formulas import Formula, SheetFormulas
from hrxl.hosts.libreoffice.runtime.live_book import LiveBook, cells_about_the_table
from hrxl.hosts.libreoffice.runtime.office import Listener, Uno, area_of, soon, unpainted, unrecorded
from hrxl.hosts.libreoffice.runtime.reasons import Reasons
from hrxl.hosts.libreoffice.runtime.watched_sheets import WatchedSheets
from hrxl.live.dependencies import Edit
from hrxl.live.known_calls import known_call
from hrxl.live.rule_changes import changed_rules, rules_that_differ
from hrxl.tables.grid import Position
from hrxl.tables.play_sheets import is_play_sheet
from hrxl.wording import counted

FormulaCell = tuple[SheetFormulas, Position]

# Tables whose cells call functions that read other tables settle in a few rounds; one with RAND() never does.
_MOST_ROUNDS = 7
# Typing on one sheet makes the formulas of others change value. Larger ones are looked through only at need.
_QUICK_TO_SCAN = 200

#: By the object that Calc hands over, which differs between a cell function and an event.
OPEN: dict[Uno, "Document"] = {}


_left_alone = False


@contextmanager
def left_alone() -> Iterator[None]:
    """Keeps the add-in out of a document that is loaded only to be copied from."""
    global _left_alone
    _left_alone = True
    try:
        yield
    finally:
        _left_alone = False


def document_of(model: Uno) -> "Document":
    if model not in OPEN:
        same = (document for document in OPEN.values() if document.model == model)
        OPEN[model] = next(same, None) or Document(model)
    return OPEN[model]


def _has_calls_in_its_rows(name: str, formulas: SheetFormulas) -> bool:
    """Whether it may be a table with cells that call hrxl. Those beside the headings are no part of it."""
    if is_play_sheet(name):
        return False
    return any(row > 0 for row, _ in formulas.cells.keys() - cells_about_the_table(name, formulas))


class Document:
    """Follows one spreadsheet's events. It listens to no sheet until the spreadsheet calls a function."""

    def __init__(self, model: Uno) -> None:
        self.model = model
        self._book = LiveBook(model, in_a_call=True)
        self.answers = Answers(self._book, on_work=self._after_a_call)
        self._sheets = WatchedSheets(model, heard=self._sheet_changed)
        self._reasons = Reasons(model, self.answers)
        self._touched: set[str] = set()  # the sheets that may have changed since the cells last caught up
        self._edited: str | None = None  # the sheet in view at the last edit; a recalculation is none
        self._is_open = False  # not while it is loading
        self._is_busy = False  # with edits of our own, whose events must wait
        self._is_look_due = False
        self._is_change_unplaced = False  # the document has changed, and no sheet has said that it did
        model.addModifyListener(Listener(self._document_changed, self._closed))

    def loaded(self) -> None:
        """Computes a file's calls again: its values may be from other tables, and its names from Excel."""
        if _left_alone:
            return
        self._is_open = True
        with unrecorded(self.model), self.working():
            read_early = set(self._book.grids)  # while loading, before any repair
            self._touched.update(read_early)
            self._sheets.start(scan=True)
            if not any(sheet.cells for sheet in self._sheets.values()):
                self._sheets.stop()
                return
            self._repair_formulas()
            self._compute_what_cannot_wait(self._recompute(lambda formula: formula.calls))
            # Entering a formula again touches its sheet, but can change only a table with formulas in it.
            self._touched &= read_early | self._book.computed

    def _compute_what_cannot_wait(self, stale: list[FormulaCell]) -> None:
        """Calc computes a stale cell when it is first shown, read or saved, which is mostly soon enough.

        But a table with calls in it must be settled before a conversion writes the cells that read it, and a
        chart whose cells are computed later counts as an edit.
        """
        has_table_to_settle = any(starmap(_has_calls_in_its_rows, self._sheets.items()))
        sheets = {sheet for sheet, _ in stale}
        urgent = {each for each in sheets if has_table_to_settle or each.sheet.getCharts().hasElements()}
        for sheet, at in stale:
            if sheet in urgent:
                sheet.compute(at)

    def _repair_formulas(self) -> None:
        """Respells the formulas that Calc cannot compute as they came."""
        sheets = self._sheets.values()
        broken = [(sheet, at) for sheet in sheets for at, each in sheet.cells.items() if each.needs_repair]
        if count := sum(sheet.cells[at].is_unlabelled(self.answers.is_rule) for sheet, at in broken):
            notices.WAITING[self.model.getURL()] = (
                f"{MARK} {counted(count, 'roll')} from Excel had no label, and rolled again. To keep the "
                "old results, close this without saving and use Keep rolls in Excel."
            )
        self._enter_again(broken)
        for sheet in {sheet for sheet, _ in broken}:
            sheet.scan()

    def created(self) -> None:
        self._is_open = True

    def shown(self) -> None:
        """Listens to a new window's selection, and says what had to wait for a window."""
        view = self.model.getCurrentController()
        if hasattr(view, "addSelectionChangeListener"):
            view.addSelectionChangeListener(Listener(self._selection_changed))
        if news := notices.WAITING.pop(self.model.getURL(), None):
            notices.say(self.model, news, done=True)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks edits as the add-in's own, which need no labels. The cells catch up with them at the end."""
        self._is_busy = True
        try:
            yield
        finally:
            self._is_busy = False
            self._catch_up(by_hand=False)

    def _selected_cells(self) -> list[FormulaCell]:
        """The selected cells that call hrxl."""
        chosen = self.model.getCurrentSelection()
        if hasattr(chosen, "getRangeAddress"):
            addresses = [chosen.getRangeAddress()]
        else:
            addresses = chosen.getRangeAddresses() if hasattr(chosen, "getRangeAddresses") else []
        names = dict(enumerate(self._sheets))
        areas = [
            (self._sheets.scanned(names[each.Sheet]), area_of(each))
            for each in addresses
            if each.Sheet in names
        ]
        return [(sheet, at) for sheet, area in areas for at in sheet.within(area)]

    def _after_a_call(self) -> None:
        """Starts listening at the first call, and has anything that a call left undone seen to."""
        if not self._is_open:
            return
        if not self._sheets:
            self._sheets.start(scan=False)
            self._touched.update(self._sheets)
        if (self._touched or self._book.unsettled or self.answers.last_error) and not self._is_busy:
            self._look_soon()

    def _active_sheet(self) -> str:
        view = self.model.getCurrentController()
        return str(view.getActiveSheet().getName()) if hasattr(view, "getActiveSheet") else ""

    def _document_changed(self) -> None:
        if self._sheets and not self._is_busy:
            self._edited = self._active_sheet()
            if self._book.is_reformatted(self._edited):  # a sheet's own listener hears only of values
                self._touched.add(self._edited)
            elif not self._is_change_unplaced:
                self._is_change_unplaced = True
                soon(self._find_reformatted)
            self._catch_up(by_hand=True)
            if self._sheets.may_have_missed_a_change(self._active_sheet()):
                self._sheet_changed(self._active_sheet())

    def _find_reformatted(self) -> None:
        """Looks through every sheet after a change that none told of. Too slow to do after each entry."""
        if self._is_change_unplaced and self._is_open:
            self._is_change_unplaced = False
            if reformatted := set(filter(self._book.is_reformatted, self._book.grids)):
                self._touched |= reformatted
                self._catch_up(by_hand=False)

    def _sheet_changed(self, name: str) -> None:
        self._is_change_unplaced = False
        self._touched.add(name)
        self._catch_up(by_hand=True)

    def _selection_changed(self) -> None:
        """Has the reason shown once a cell with an error is selected."""
        selected = self.model.getCurrentSelection() if self._sheets else None
        if selected is not None and hasattr(selected, "getError") and selected.getError():
            self._look_soon()

    def _closed(self) -> None:
        self._is_open = False
        for model in [model for model, document in OPEN.items() if document is self]:
            del OPEN[model]

    def _catch_up(self, by_hand: bool) -> None:
        """Brings the cells up to date with the touched sheets. Only formulas entered by hand get labels."""
        if self._is_busy or not self._is_open or not self._sheets:
            return
        self._is_busy = True
        try:
            came_or_went = self._follow_sheet_names()
            edits = [self.answers.forget((), came_or_went)] if came_or_went else []
            touched, self._touched = self._touched & self._sheets.keys(), set()
            is_entry = by_hand and not self.model.getUndoManager().isLocked()  # it is, while undoing
            if any(edits) or (touched and by_hand):
                self._reasons.asked.clear()
            for name in touched:
                self._sheets.note_change(name)
                if self._sheets[name].count < _QUICK_TO_SCAN or name == self._edited:
                    self._follow_formulas(name, is_entry)
            if self._edited in touched:
                self._edited = None
            self._refresh(touched, edits)
        finally:
            self._is_busy = False
        if self.answers.last_error or (touched and self._reasons.shown):
            self._look_soon()

    def _follow_sheet_names(self) -> set[str]:
        """Starts listening anew if the list of sheets has changed. Gives the names that came or went."""
        if self._book.sheet_names() == list(self._sheets):
            return set()
        came_or_went = self._sheets.keys() ^ set(self._book.sheet_names())
        self._sheets.start(scan=True)  # listeners do not always follow a sheet to its new place
        self._touched.update(self._book.grids)  # a name may have passed to another sheet
        for name in came_or_went:
            self._book.drop(name)
        return came_or_went

    def _follow_formulas(self, name: str, is_entry: bool) -> None:
        """Scans a sheet again, and finishes the formulas that the GM has just entered on it."""
        before = self._sheets[name].cells
        sheet = self._sheets.scanned(name)
        if is_entry and sheet.cells is not before:
            try:
                finish_entry(self.model, sheet, before, self.answers, partial(self._labels_beside, sheet))
            except Refusal as refusal:
                notices.say(self.model, str(refusal))
            for at in sheet.cells.keys() - before.keys():
                sheet.compute(at)  # it may read a table that needs settling

    def _labels_beside(self, sheet: SheetFormulas) -> set[Label]:
        """The labels that are in use on the other sheets."""
        others = [other for other in self._sheets.values() if other is not sheet]
        labelled = [other for other in others if labels_in(other.cells.values())]
        for other in labelled:
            other.scan()  # the cell may have been dragged from there
        return {label for other in labelled for label in labels_in(other.cells.values())}

    def _refresh(self, touched: set[str], edits: list[Edit]) -> None:
        """Enters the stale formulas again, and then those that read a table which changed with them."""
        for _ in range(_MOST_ROUNDS):
            before = dict(self._book.grids)
            if changed := self._read_again(touched):
                rules = changed_rules(
                    rules_that_differ(before[name], self._book.grids[name]) for name in changed
                )
                edits.append(self.answers.forget(changed, rules=rules))
            if not any(edits):
                return
            stale_calls = partial(self._stale_calls, edits)
            self._label_new_rules(stale_calls)
            self._recompute(stale_calls)
            touched, edits = set(self._book.computed), []
        self._read_again(touched)  # so that the events of our own edits find nothing new

    def _stale_calls(self, edits: list[Edit], formula: Formula) -> list[Call]:
        """A formula's calls whose answers these edits may have changed."""
        is_rule = self.answers.is_rule
        return [
            call
            for call in formula.calls
            for edit in edits
            if edit.concerns(call.name) and edit.may_change(known_call(call, is_rule=is_rule).question)
        ]

    def _label_new_rules(self, wanted: Callable[[Formula], list[Call]]) -> None:
        """Labels each EXPLAIN("Morale";7) that was refused, and has now turned out to be a rule's roll."""
        is_rule = self.answers.is_rule

        def unlabelled(formula: Formula) -> list[Call]:
            return wanted(formula) if formula.may_explain_a_rule and formula.is_unlabelled(is_rule) else []

        for sheet in map(self._sheets.scanned, self._sheets):
            if refused := list(filter(sheet.shows_a_fault, sheet.reaching(unlabelled))):
                with unrecorded(self.model):
                    for at in refused:
                        sheet.write(at, finished(sheet.text(at), is_rule))
                sheet.scan()

    def _read_again(self, touched: set[str]) -> list[str]:
        """Gives the sheets that turn out to differ."""
        return [name for name in touched | self._book.unsettled if self._book.reread(name)]

    def _recompute(self, wanted: Callable[[Formula], list[Call]]) -> list[FormulaCell]:
        """Enters again each formula that makes a wanted call. An unlabelled roll is left as it fell."""
        is_rule = self.answers.is_rule
        places = [
            (sheet, at)
            for sheet in map(self._sheets.scanned, self._sheets)
            for at in sheet.reaching(
                lambda formula: [] if formula.is_unlabelled(is_rule) else wanted(formula)
            )
        ]
        self._enter_again(places)
        return places

    def _enter_again(self, places: list[FormulaCell]) -> None:
        with unrecorded(self.model), unpainted(self.model):
            for sheet, at in places:
                sheet.recompute(at)
        if any(at in sheet.arrays and sheet.sheet.isProtected() for sheet, at in places):
            warning = "Array formulas on a protected sheet cannot be refreshed; press Ctrl+Shift+F9."
            notices.say(self.model, f"{MARK} {warning}")

    def _look_soon(self) -> None:
        if not self._is_look_due:
            self._is_look_due = True
            soon(self._look)

    def _look(self) -> None:
        """Does what could not be done while Calc was computing: catching up, and giving an error's reason."""
        try:
            self._catch_up(by_hand=True)
            if self._is_open and not self._is_busy and self._active_sheet() in self._sheets:
                with self.working():
                    chosen = [at for _, at in self._selected_cells()[:1]]
                    self._reasons.show(self._sheets.scanned(self._active_sheet()), chosen)
        finally:
            self.answers.last_error, self._is_look_due = None, False
