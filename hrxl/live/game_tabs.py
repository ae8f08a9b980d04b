"""Which tabs to show and to hide when the game changes. A table that the GM hid as a secret stays one."""

from collections.abc import Iterator
from functools import cached_property

from hrxl.functions.in_use import hidden_modules, is_table_used
from hrxl.live.game_view import sheets_used
from hrxl.live.steps import Step
from hrxl.tables import catalog
from hrxl.tables.grid import address
from hrxl.tables.layout import HIDDEN, shown_cells
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import TableStore, is_as_bundled
from hrxl.tables.table import Table
from hrxl.wording import counted, series

_MOST_SHEETS_NAMED = 8


class TabChanges:
    """Settles each of hrxl's sheets. The GM's own are left as they are."""

    def __init__(self, before: Rulebook, after: Rulebook) -> None:
        self._before = before
        self.steps: list[Step] = []
        self.in_sight: list[str] = []
        self._lost: list[str] = []
        store, wanted_before = TableStore(after.book), sheets_used(before)
        for name, is_wanted in sheets_used(after).items():
            sheet = store.sheet_for(name)
            table = after.find_table(name) if name in catalog.bundled() else None
            if sheet is None:
                if is_wanted and name in store.left_out:
                    self.steps += [Step("put back", name), Step("show", name)]
                    self.in_sight.append(name)
                elif is_wanted and not wanted_before[name]:
                    self._lost.append(name)
            elif table and table.spec is None:
                continue  # the GM's own has its name
            elif after.book.grid(sheet).hidden:
                self._settle_hidden(name, sheet, table, is_wanted, wanted_before[name])
            elif is_wanted or _is_edited_and_in_force(table, after):
                self.in_sight.append(name)
            else:
                self.steps.append(Step("hide", sheet))
        self.left_out = [name for name in store.left_out if name not in self.in_sight]

    def _settle_hidden(
        self, name: str, sheet: str, table: Table | None, is_wanted: bool, was_wanted: bool
    ) -> None:
        is_secret = name in catalog.bundled() and (
            (was_wanted and not self._is_left_over(table)) or _is_edited_and_in_force(table, self._before)
        )
        if is_wanted and not is_secret:
            self.steps.append(Step("show", sheet))
            self.in_sight.append(name)
        elif is_secret and table and was_wanted and not is_wanted:
            # It will be shown when a game next uses it, so its sharing cell must keep the secret.
            cells = shown_cells(table.grid, table.header_row)
            self.steps += [Step("text", sheet, address(*at), HIDDEN) for at in cells]

    def _is_left_over(self, table: Table | None) -> bool:
        """Whether hrxl hid it for another game, before the GM typed this one's name or switched a rule on."""
        if table is None or table.spec is None or not is_as_bundled(table):
            return False
        spec = table.spec
        return spec.tucked_away or spec.name == catalog.GAME_RULES or spec.module in self._hidden_modules

    @cached_property
    def _hidden_modules(self) -> dict[str, list[Table]]:
        return hidden_modules(self._before)

    def report(self) -> Iterator[str]:
        for action, words in (
            ("show", "Now in sight"),
            ("hide", "Now hidden, with all that was typed there"),
        ):
            if sheets := [step.sheet for step in self.steps if step.action == action]:
                named = series(sheets) if len(sheets) <= _MOST_SHEETS_NAMED else counted(len(sheets), "sheet")
                yield f"{words}: {named}."
        if self._lost:
            yield f"This campaign has lost {series(self._lost)}; copy each from a new campaign."


def _is_edited_and_in_force(table: Table | None, rules: Rulebook) -> bool:
    """Whether it is one of the workings that hrxl never hides, as the handout would lose its rule."""
    if table is None or table.spec is None or not table.spec.tucked_away:
        return False
    return is_table_used(rules, table.spec) and not is_as_bundled(table)
