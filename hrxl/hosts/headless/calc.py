"""Storing the values of a workbook's formulas, as `hrxl calc` does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hrxl.campaign import Campaign
from hrxl.errors import Problem
from hrxl.formula.labels import add_labels, unlabelled_rolls
from hrxl.hosts.headless.calculation import Calculation
from hrxl.hosts.headless.calculation_pass import CalculationOptions
from hrxl.hosts.headless.jobs import Fate, Job, Outcome
from hrxl.hosts.headless.operands import Value, cells_of
from hrxl.hosts.headless.saved_workbook import SavedWorkbook
from hrxl.registry import IsRule
from hrxl.tables.cells import CellError
from hrxl.tables.grid import Area
from hrxl.tables.rulebook import Rulebook
from hrxl.workbook.edit.formula_limits import REMEDY, excess_added
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.cached_book import CachedBook


@dataclass
class CalcReport:
    """How many formulas met each fate, and the cells to tell the GM of."""

    computed: int = 0
    untouched: int = 0
    labelled: int = 0
    kept: int = 0  # unlabelled rolls
    refused: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)  # should have been computed, and could not be
    errors: list[Problem] = field(default_factory=list)

    def note(self, job: Job, outcome: Outcome) -> None:
        if outcome.obstacle:
            self.skipped.append(outcome.problem(job))
            return
        if outcome.fate is Fate.COMPUTED:
            self.computed += 1
        elif outcome.fate is Fate.UNTOUCHED:
            self.untouched += 1
        elif outcome.fate is Fate.KEPT_ROLL:
            self.kept += 1
        first = cells_of(outcome.value)[0]
        if refusal := outcome.refusal():
            self.refused.append(job.problem(refusal))
        elif isinstance(first, CellError):
            self.errors.append(
                job.problem(f"the formula gives {first.code}; look at the cells that it reads")
            )


def compute(package: Package, reroll: bool = False, everything: bool = False) -> CalcReport:
    """Labels new rolls, and stores the values that are due. With `reroll`, every unlabelled roll is new."""
    source = _source_of(package)
    report = CalcReport()
    is_rule = Campaign(source.book).is_rule
    obstacles = _label_rolls(package, _new_rolls(source.jobs(), is_rule, reroll), is_rule, report)
    options = CalculationOptions(
        is_for_storing=True, everything=everything, keeps_rolls=not reroll, obstacles=obstacles
    )
    outcomes = Calculation(source, options).all_outcomes()
    for job, outcome in outcomes.items():
        report.note(job, outcome)
    _store(package, outcomes)
    return report


def compute_after_edit(package: Package, edited: Mapping[str, Sequence[Area]]) -> list[Problem]:
    """Stores the values that are due once these cells have changed, and rolls nothing of the GM's.

    Gives the formulas whose values were taken away.
    """
    source = _source_of(package)
    new_rolls = _new_rolls(source.jobs(), Campaign(source.book).is_rule, reroll=False)
    unrolled = dict.fromkeys(new_rolls, "its roll has no label")
    options = CalculationOptions(
        is_for_storing=True, keeps_uncomputable_calls=True, edited=edited, obstacles=unrolled
    )
    outcomes = Calculation(source, options).all_outcomes()
    changed = {job: outcome for job, outcome in outcomes.items() if outcome.is_changed}
    _store(package, changed)
    return [outcome.problem(job) for job, outcome in changed.items() if outcome.obstacle]


def _source_of(package: Package) -> SavedWorkbook:
    book = CachedBook(package.book())
    Rulebook(book).refuse_newer_format()
    return SavedWorkbook.of_package(package, book)


def _store(package: Package, outcomes: Mapping[Job, Outcome]) -> None:
    """Writes the values that have changed, and takes away those that are left to the spreadsheet."""
    values: dict[str, dict[str, Value]] = {}
    for job, outcome in outcomes.items():
        if outcome.is_changed or outcome.fate is Fate.LEFT:
            values.setdefault(job.sheet, {})[job.cell] = outcome.value
    for sheet, cells in values.items():
        package.store_values(sheet, cells)


def _new_rolls(jobs: Iterable[Job], is_rule: IsRule, reroll: bool) -> list[Job]:
    return [
        job
        for job in jobs
        if (reroll or not job.has_result)
        and job.calls_hrxl
        and unlabelled_rolls(job.formula, is_rule=is_rule)
    ]


def _label_rolls(
    package: Package, jobs: Iterable[Job], is_rule: IsRule, report: CalcReport
) -> dict[Job, str]:
    """Labels these formulas' rolls. Gives those that have no room for their labels, and why."""
    obstacles, labelled = {}, {}
    for job in jobs:
        formula = add_labels(job.formula, is_rule=is_rule)
        if excess := excess_added(job.formula, formula):
            obstacles[job] = f"labels would give it {excess}; {REMEDY}"
            continue
        report.labelled += len(unlabelled_rolls(job.formula, is_rule=is_rule))
        labelled[job.sheet, job.cell] = job.formula = formula
    if labelled:
        package.rewrite_formulas(
            lambda old: labelled.get((old.sheet, old.cell)) if old.place == "cell" else None
        )
    return obstacles
