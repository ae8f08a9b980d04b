"""Carries out in a workbook's file the steps of choosing a game."""

from collections import defaultdict
from collections.abc import Iterable

from hrxl.live.steps import Step
from hrxl.tables.addresses import area
from hrxl.tables.cells import Cell, whole_number_of
from hrxl.tables.grid import Area
from hrxl.workbook.edit.package import Package


def carry_out(package: Package, steps: Iterable[Step]) -> dict[str, list[Area]]:
    """Gives the cells that it typed in, by sheet. What they say or put back is left to the caller."""
    typed: dict[str, dict[str, Cell]] = defaultdict(dict)
    for step in steps:
        if step.action in ("text", "formula"):  # the only formulas are whole numbers
            typed[step.sheet][step.cells] = (
                step.words if step.action == "text" else whole_number_of(step.words)
            )
        elif step.action in ("show", "hide"):
            _set_hidden(package, step, hidden=step.action == "hide")
        elif step.action not in ("say", "put back"):
            raise ValueError(f"A file has no step called {step.action}")
    for sheet, cells in typed.items():
        package.set_cells(sheet, cells)
    return {sheet: list(map(area, cells)) for sheet, cells in typed.items()}


def _set_hidden(package: Package, step: Step, hidden: bool) -> None:
    if not step.cells:
        package.hide_sheet(step.sheet, hidden)
        return
    sheet, lines = package.worksheet(step.sheet), area(step.cells)
    if step.cells[0].isdigit():
        sheet.hide_rows(range(lines.top, lines.bottom + 1), hidden)
    else:
        sheet.hide_column(lines.left, hidden)
