"""Computing formulas in passes, until the tables that hrxl's functions read have settled.

A function names its table in text, so nothing says beforehand which of a table's formulas it needs.
"""

from collections.abc import Callable, Sequence

from hrxl.campaign import Campaign
from hrxl.formula.calls import find_calls
from hrxl.hosts.headless.calculation_pass import CalculationOptions, CalculationPass, LateFindings
from hrxl.hosts.headless.jobs import Fate, Job, Outcome, Shape
from hrxl.hosts.headless.operands import PASSED_BLANK, Value, blank_or_zero
from hrxl.hosts.headless.results import is_same
from hrxl.hosts.headless.saved_workbook import SavedWorkbook
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import Area, Book, Grid
from hrxl.tables.play_sheets import is_play_sheet

_MOST_PASSES = 20  # after which what still changes is taken to go round in a circle
_FEEDS_ITSELF = "it feeds the table that it reads"
_PASSES_A_BLANK = "it passes on a blank cell"


class Calculation:
    """Computes a workbook's formulas.

    `campaign_over` makes the campaign for hrxl's functions, from the tables as computed so far.
    """

    def __init__(
        self,
        source: SavedWorkbook,
        options: CalculationOptions,
        campaign_over: Callable[[Book], Campaign] = Campaign,
    ) -> None:
        self._source = source
        self._options = options
        self._tables = _ComputedBook(source.book)
        self._campaign = campaign_over(self._tables)

    @property
    def book(self) -> Book:
        """The workbook's cells, with the values that have been computed."""
        return self._tables

    def outcomes(self, jobs: Sequence[Job]) -> dict[Job, Outcome]:
        """What comes of these formulas, and of all that they read."""
        return self._run_until_settled(lambda this_pass: this_pass.settle(jobs))

    def all_outcomes(self) -> dict[Job, Outcome]:
        """What comes of every formula, in the workbook's order."""
        jobs = self._source.jobs()

        def run(this_pass: CalculationPass) -> None:
            this_pass.settle(job for job in jobs if job.calls_hrxl or not job.is_stored)
            if this_pass.has_changes() or self._source.names_call_hrxl or self._options.everything:
                this_pass.settle(jobs)

        # A campaign's few formulas in tables go first, so that the thousands in play take only one pass.
        if any(is_play_sheet(job.sheet) for job in jobs):
            in_tables = (job for job in jobs if not is_play_sheet(job.sheet) and not _is_table_check(job))
            self.outcomes([job for job in in_tables if not job.is_stored])
        outcomes = self._run_until_settled(run)
        _leave_passed_blanks(outcomes)
        return {job: outcomes.get(job) or Outcome(Fate.UNTOUCHED, job.stored) for job in jobs}

    def _run_until_settled(self, run: Callable[[CalculationPass], None]) -> dict[Job, Outcome]:
        """Runs passes until one changes nothing that was read, and gives its outcomes."""
        findings, passes = LateFindings(dict(self._options.obstacles)), 0
        while True:
            this_pass = CalculationPass(self._source, self._campaign, self._options, findings)
            run(this_pass)
            self._settle_tables(this_pass)
            unsettled = [*self._update_tables(this_pass), *_note_spills(this_pass, findings)]
            outdated = [
                job for job in this_pass.provisionally_untouched if this_pass.could_read_a_change(job)
            ]
            if not (unsettled or outdated):
                return this_pass.outcomes
            findings.outdated.update(outdated)
            passes += 1
            if passes % _MOST_PASSES == 0:
                findings.outdated.update(this_pass.provisionally_untouched if outdated else ())
                findings.obstacles.update(dict.fromkeys(unsettled, _FEEDS_ITSELF))

    def _settle_tables(self, this_pass: CalculationPass) -> None:
        """Computes the formulas on the sheets that were read as tables, which may read further tables."""
        done: set[str] = set()
        while sheets := sorted(self._tables.read - done):
            done.update(sheets)
            this_pass.settle(job for job in self._source.jobs(sheets) if not _is_table_check(job))

    def _update_tables(self, this_pass: CalculationPass) -> list[Job]:
        """Puts the new values into the tables. Gives the formulas whose old ones may have been read."""
        values = {
            job: outcome.value
            for job, outcome in this_pass.outcomes.items()
            if job.shape is not Shape.IN_NO_CELL
        }
        changed = [job for job, value in values.items() if not is_same(value, self._tables.value_of(job))]
        seen = [job for job in changed if job.sheet in self._tables.read and not _is_table_check(job)]
        self._tables.update({job: values[job] for job in changed})
        if seen:
            self._campaign.forget()
        return seen


def _leave_passed_blanks(outcomes: dict[Job, Outcome]) -> None:
    """Takes away the 0 of each formula that passes on a blank, if another was left for reading one.

    A stored 0 would mislead LibreOffice when it computes that other formula.
    """
    if any(outcome.obstacle == str(blank_or_zero()) for outcome in outcomes.values()):
        for job, outcome in outcomes.items():
            if outcome.is_changed and outcome.value is PASSED_BLANK:
                outcomes[job] = Outcome(Fate.LEFT, Uncomputed(), is_changed=True, obstacle=_PASSES_A_BLANK)


def _note_spills(this_pass: CalculationPass, findings: LateFindings) -> list[Job]:
    """Gives the spills that take new cells, or might, which an earlier formula may have read as blank."""
    grown = []
    for job, outcome in this_pass.outcomes.items():
        if job.shape is Shape.SPILLING and outcome.fate is Fate.LEFT and job not in findings.left_spills:
            findings.left_spills.add(job)
            grown.append(job)
        elif job.shape is Shape.SPILLING:
            known, filled = findings.reaches.get(job, job.area), job.area_filled(outcome.value)
            if not known.holds(filled[2:]):
                findings.reaches[job] = Area.around([known[:2], known[2:], filled[2:]])
                grown.append(job)
    return grown


def _is_table_check(job: Job) -> bool:
    """Whether it is a sheet's CHECKTABLE, which stands outside the table and is no reason for a pass."""
    return job.calls_hrxl and any(call.name == "CHECKTABLE" for call in find_calls(job.formula))


class _ComputedBook:
    """A book with computed values in place of stored ones, which notes the sheets that are `read`."""

    def __init__(self, book: Book) -> None:
        self.read: set[str] = set()
        self._book = book
        self._values: dict[str, dict[Job, Value]] = {}

    def sheet_names(self) -> Sequence[str]:
        return self._book.sheet_names()

    def grid(self, name: str) -> Grid:
        self.read.add(name)
        values = self._values.get(name, {})
        return self._book.grid(name).with_cells(cell for job in values for cell in job.placed(values[job]))

    def value_of(self, job: Job) -> Value:
        return self._values.get(job.sheet, {}).get(job, job.stored)

    def update(self, values: dict[Job, Value]) -> None:
        for job, value in values.items():
            self._values.setdefault(job.sheet, {})[job] = value
