"""One pass over a workbook's formulas, which decides for each whether its stored value stands."""

import datetime
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from hrxl.campaign import Campaign
from hrxl.formula.labels import unlabelled_rolls
from hrxl.hosts.headless.hrxl_calls import HrxlCalls
from hrxl.hosts.headless.interpreter import Interpreter
from hrxl.hosts.headless.jobs import Fate, Job, Outcome, Shape
from hrxl.hosts.headless.operands import Uncomputable
from hrxl.hosts.headless.reads import possible_reads
from hrxl.hosts.headless.results import error_not_to_store, fitted, is_same
from hrxl.hosts.headless.saved_workbook import SavedWorkbook
from hrxl.hosts.headless.sheets import CellsNotReady, SheetInProgress
from hrxl.tables.addresses import WHOLE_SHEET
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import Area

_CIRCULAR = "it depends on itself"


@dataclass(frozen=True)
class CalculationOptions:
    """What to compute and what to leave. `seed` and `now` are the same for every pass, so passes agree."""

    is_for_storing: bool = False
    everything: bool = False  # compute even the formulas whose stored values could stand
    keeps_rolls: bool = True  # an unlabelled roll keeps its stored result
    keeps_uncomputable_calls: bool = False  # so does an hrxl formula that cannot be computed
    edited: Mapping[str, Sequence[Area]] = field(default_factory=dict)  # what the command changed, by sheet
    obstacles: Mapping[Job, str] = field(default_factory=dict)  # formulas not to compute, and why
    seed: str = field(default_factory=lambda: secrets.token_hex(8))
    now: datetime.datetime = field(default_factory=datetime.datetime.now)


@dataclass
class LateFindings:
    """What earlier passes learnt too late to act on, and the next one starts with."""

    obstacles: dict[Job, str] = field(default_factory=dict)
    outdated: set[Job] = field(default_factory=set)  # they could read a cell that has changed
    reaches: dict[Job, Area] = field(default_factory=dict)  # spills that have outgrown their stored range
    left_spills: set[Job] = field(default_factory=set)  # nobody knows how far these reach


class CalculationPass:
    """Gives formulas their outcomes, with the tables and `findings` as the last pass left them."""

    def __init__(
        self, source: SavedWorkbook, campaign: Campaign, options: CalculationOptions, findings: LateFindings
    ) -> None:
        self.source = source
        self.outcomes: dict[Job, Outcome] = {}
        self.provisionally_untouched: list[Job] = []  # unless a cell that they could read changes later
        self._campaign = campaign
        self._options = options
        self._findings = findings
        self._sheets: dict[str, SheetInProgress] = {}

    def sheet(self, name: str) -> SheetInProgress:
        if name not in self._sheets:
            edited = self._options.edited.get(name, ())
            self._sheets[name] = sheet = SheetInProgress(name, self.source, edited, self._findings.reaches)
            for job in self._findings.left_spills:
                if job.sheet == name:
                    sheet.doubt_blanks_after(job)
        return self._sheets[name]

    def settle(self, jobs: Iterable[Job]) -> None:
        """Gives these formulas their outcomes, and before each, the formulas that it reads."""
        for job in jobs:
            if job not in self.outcomes:
                self._settle_with_its_reads(job)

    def _settle_with_its_reads(self, first: Job) -> None:
        # Each formula, and what it still waits for. A stack, as a long column is too deep for recursion.
        under_way: dict[Job, Iterator[Job]] = {first: iter(())}
        while under_way:
            job = next(reversed(under_way))
            needed = next((each for each in under_way[job] if each not in self.outcomes), None)
            if needed is None:
                try:
                    self._record(job, self._outcome(job))
                    del under_way[job]
                except CellsNotReady as not_ready:
                    under_way[job] = iter(not_ready.jobs)
            elif needed not in under_way:
                under_way[needed] = iter(())
            else:
                stack = list(under_way)
                for each in stack[stack.index(needed) :]:
                    self._findings.obstacles[each] = _CIRCULAR
                    under_way[each] = iter(())

    def _record(self, job: Job, outcome: Outcome) -> None:
        self.outcomes[job] = outcome
        if job.shape is not Shape.IN_NO_CELL:
            self.sheet(job.sheet).put(job, outcome)

    def _outcome(self, job: Job) -> Outcome:
        """Computes the formula if need be, and decides between the new value and the stored one."""
        options = self._options
        if job.is_stored and not options.everything and self._plainly_stands(job):
            return Outcome(Fate.UNTOUCHED, job.stored)
        label = f"#{options.seed}-{job.sheet}-{job.cell}"
        calls = HrxlCalls(
            self._campaign, None if job.shape is Shape.IN_NO_CELL else label, options.is_for_storing
        )
        for sheet in self._sheets.values():
            sheet.change_was_read = False
        try:
            if obstacle := self._findings.obstacles.get(job):
                raise Uncomputable(obstacle)
            result = Interpreter(job, self, calls.answer, options.now, label).result()
            value = fitted(result, job, self.sheet(job.sheet), self.source)
        except Uncomputable as doubt:
            return self._uncomputed(job, str(doubt), calls)
        except (RecursionError, OverflowError):
            return self._uncomputed(job, "its numbers are too large, or its names go too deep", calls)
        if options.keeps_rolls and calls.rolled_afresh and job.has_result:
            return Outcome(Fate.KEPT_ROLL, job.stored, refusals=calls.refusals)
        is_due = not job.is_stored or job.calls_hrxl or calls.count or self._met_a_change(job)
        if is_same(value, job.stored):  # the computed number has digits that the file may have dropped
            fate = Fate.COMPUTED if is_due or options.everything else Fate.UNTOUCHED
            return Outcome(fate, value, refusals=calls.refusals)
        if not (is_due or options.everything):
            return Outcome(Fate.UNTOUCHED, job.stored)
        if not calls.refusals and (error := error_not_to_store(value, job)):
            reason = f"it gives {error.code} here"
            return (
                _left_to_the_spreadsheet(job, reason)
                if is_due
                else Outcome(Fate.UNTOUCHED, job.stored, obstacle=reason)
            )
        return Outcome(Fate.COMPUTED, value, is_changed=True, refusals=calls.refusals)

    def _plainly_stands(self, job: Job) -> bool:
        """Whether a stored value stands without computing: all that it could read is known to be the same."""
        if not self.source.can_be_recomputed:
            return True
        if job.calls_hrxl or self.source.names_call_hrxl or self._was_rewritten(job):
            return False
        if job.stored == 0:  # which may be a blank that it passes on
            return False
        return all(self.sheet(sheet).is_as_stored(area) for sheet, area in possible_reads(job, self.source))

    def _uncomputed(self, job: Job, reason: str, calls: HrxlCalls) -> Outcome:
        """Decides whether a formula that cannot be computed may keep its stored value."""
        options = self._options
        met_a_roll_to_keep = options.keeps_rolls and calls.rolled_afresh
        if job.has_result and (
            met_a_roll_to_keep or unlabelled_rolls(job.formula, is_rule=self._campaign.is_rule)
        ):
            return Outcome(Fate.KEPT_ROLL, job.stored, obstacle=options.obstacles.get(job))
        calls_hrxl = job.calls_hrxl or bool(calls.count)
        if not job.is_stored or (calls_hrxl and not options.keeps_uncomputable_calls):
            return _left_to_the_spreadsheet(job, reason)
        if job in self._findings.outdated or self._met_a_change(job) or self.could_read_a_change(job):
            return _left_to_the_spreadsheet(job, reason)
        self.provisionally_untouched.append(job)
        was_due = calls_hrxl or options.everything
        return Outcome(Fate.UNTOUCHED, job.stored, obstacle=reason if was_due else None)

    def _met_a_change(self, job: Job) -> bool:
        """Whether the command rewrote the formula, or it has just read a cell that changed."""
        return self._was_rewritten(job) or any(sheet.change_was_read for sheet in self._sheets.values())

    def _was_rewritten(self, job: Job) -> bool:
        return job.sheet in self._options.edited and self.sheet(job.sheet).has_changed(job.area)

    def could_read_a_change(self, job: Job) -> bool:
        reads = possible_reads(job, self.source) if self.has_changes() else ()
        known = {*self._sheets, *self._options.edited}
        return any(sheet in known and self.sheet(sheet).has_changed(area) for sheet, area in reads)

    def has_changes(self) -> bool:
        if self._options.edited:
            return True
        return any(sheet.has_changed(WHOLE_SHEET) for sheet in self._sheets.values())


def _left_to_the_spreadsheet(job: Job, reason: str) -> Outcome:
    return Outcome(Fate.LEFT, Uncomputed(), is_changed=job.is_stored, obstacle=reason)
