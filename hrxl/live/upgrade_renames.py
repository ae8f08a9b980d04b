"""The text in a workbook that names a sheet which an upgrade renames: what to mend, and what to point out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hrxl.formula.tokens import texts_in
from hrxl.functions.my_rules.reading import rules_on
from hrxl.live.names_in_text import Kind, Renaming, naming_arguments
from hrxl.live.steps import Place
from hrxl.tables.addresses import column_runs
from hrxl.tables.grid import Area, Book, Position
from hrxl.tables.results import first_arguments
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.store import TableStore, bundled_table


class SheetFormula(NamedTuple):
    """A formula of the workbook: either it fills `cells`, or it belongs to something such as a dropdown."""

    sheet: str  # blank for a name of the whole workbook
    text: str
    cells: Area | None = None
    owner: str = ""  # such as "the data validation at A1"
    is_rewritten: bool = True  # whether the host will put it through `Renaming.formula`


@dataclass
class OldNames:
    """Finds the old names of renamed sheets in a workbook's cells and formulas, before the upgrade."""

    book: Book
    store: TableStore
    formulas: Sequence[SheetFormula]
    separator: str
    renaming: Renaming
    retired: Collection[str]  # the play sheets that are replaced, by their old names
    hidden: Collection[str]  # the sheets that the upgrade hides, by their new names
    new_place: Callable[[str, Position], Place]  # where a cell is after the upgrade

    @cached_property
    def mended_cells(self) -> dict[Place, str]:
        """The new text of typed [[links]], and of the cells of rules that name a table."""
        if not self.renaming.tables:
            return {}
        naming, mended = self._cells_that_name_tables(), {}
        computed = {(each.sheet, at) for each in self.formulas if each.cells for at in each.cells.positions()}
        for sheet, at, text in self._texts():
            new = (
                self.renaming.table(text) if (sheet, at) in naming else self._with_new_links(sheet, at, text)
            )
            if new != text and (sheet, at) not in computed:
                mended[self.new_place(sheet, at)] = new
        return mended

    def doubts(self) -> Iterator[str]:
        """Names the texts that may be an old name, and the formulas that work a name out."""
        at_risk: set[Kind] = {"sheet"}
        if self.renaming.tables.keys() & self.renaming.sheets.keys():
            at_risk.add("table")
        kinds, working_out = at_risk - {"sheet"}, []  # any cell may be what a rule takes its table from
        for formula in self.formulas:
            arguments = naming_arguments(formula.text, self.separator)
            if worked_out := {each.kind for each in arguments if each.is_worked_out} & at_risk:
                kinds |= worked_out
                if formula.sheet not in self.retired:
                    working_out.append(formula)
        holding = [
            each
            for each in self._holding_old_names(kinds)
            if self.renaming.sheets.get(each.sheet) not in self.hidden
        ]
        if holding:
            yield (
                f"{self._places(holding)}: text there has the old name of a renamed sheet. "
                "If it means that sheet, type the new name."
            )
        if working_out and (holding or len(self.renaming.sheets) > len(self.retired)):
            yield (
                f"{self._places(working_out)}: a formula there works out the name of a sheet or "
                "table. If that can be a renamed sheet, make it give the new name."
            )

    def _with_new_links(self, sheet: str, at: Position, text: str) -> str:
        return self.renaming.links(text, self._names_of_rules.get((sheet, at), ()))

    @cached_property
    def _names_of_rules(self) -> dict[Place, frozenset[str]]:
        """For each cell of a GM's rule, the keys of the inputs and Lets that win over a table there."""
        return {
            (table.name, step.row.source(step.heading)): frozenset(step.known)
            for table in self.store.survey()[0]
            if isinstance(table, StepsTable)
            for rule in rules_on(table).values()
            for step in rule.steps
        }

    def _cells_that_name_tables(self) -> set[Place]:
        return {
            (table.name, (row.number, column))
            for table in self.store.survey()[0]
            if table.spec and table is not bundled_table(table.spec)
            for heading, column in table.positions.items()
            if heading in table.columns and table.columns[heading].names_table
            for row in table.rows
        }

    def _holding_old_names(self, kinds: set[Kind]) -> Iterator[SheetFormula]:
        """The formulas and cells that will still have what may be an old name of one of those kinds."""

        def may_be_old(text: str) -> bool:
            return any(self.renaming.may_name(text, kind) for kind in kinds) or gives_old_name(text)

        def gives_old_name(text: str) -> bool:
            """Whether a function in it is given one, as in a rule's cell: RULE("Gems",level)."""
            return any(self.renaming.may_name(name, "table") for name in first_arguments(text))

        mended = set(self.mended_cells)
        for formula in self.formulas:
            new = self.renaming.formula(formula.text, self.separator)
            is_left_behind = new != formula.text and not formula.is_rewritten
            if is_left_behind or any(may_be_old(text) for _, text in texts_in(new)):
                yield formula
            elif new != formula.text and formula.cells:
                mended.update(self.new_place(formula.sheet, at) for at in formula.cells.positions())
        for sheet, at, text in self._texts() if kinds else ():
            if sheet in self.retired and text.strip() == sheet:
                continue  # its title
            is_old = may_be_old(text) or self._with_new_links(sheet, at, text) != text
            if gives_old_name(text) or (is_old and self.new_place(sheet, at) not in mended):
                yield SheetFormula(sheet, text, Area(*at, *at))

    def _texts(self) -> Iterator[tuple[str, Position, str]]:
        for sheet in self.book.sheet_names():
            for row, cells in enumerate(self.book.grid(sheet).rows):
                for column, cell in enumerate(cells):
                    if cell and isinstance(cell, str):
                        yield sheet, (row, column), cell

    def _places(self, formulas: Sequence[SheetFormula]) -> str:
        """Where these are after the upgrade, in words."""
        cells: dict[str, set[Position]] = {}
        others = []
        for formula in formulas:
            if formula.cells:
                sheet, at = self.new_place(formula.sheet, (formula.cells.top, formula.cells.left))
                cells.setdefault(sheet, set()).add(at)
            elif formula.sheet:
                others.append(f"{formula.owner} on {self.renaming.sheets.get(formula.sheet, formula.sheet)}")
            else:
                others.append(formula.owner)
        runs = [f"{sheet}!{run}" for sheet, positions in cells.items() for run in column_runs(positions)]
        return ", ".join([*runs, *dict.fromkeys(others)])
