"""The cells of a sheet that call hrxl."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache

from com.sun.star.sheet.CellFlags import FORMULA

from hrxl.dice.automatic_labels import is_automatic_label
from hrxl.errors import MARK
from hrxl.formula.calls import Call, find_calls, may_call, respell, roll_index
from hrxl.formula.host import Host
from hrxl.formula.labels import unlabelled_rolls
from hrxl.formula.references import cell_addresses, with_addresses_numbered
from hrxl.hosts.libreoffice.runtime.branches import Branches
from hrxl.hosts.libreoffice.runtime.lookups import broken_lookups, with_working_lookups
from hrxl.hosts.libreoffice.runtime.office import Uno, area_of, cell_at, range_at
from hrxl.registry import FUNCTIONS, Function, IsRule
from hrxl.tables.addresses import position
from hrxl.tables.grid import Area, Position

#: A rectangle of formulas, and their texts by row.
Block = tuple[Area, tuple[tuple[str, ...], ...]]

SEPARATOR = ";"  # in the API, whatever the GM's language shows
_LARGE_BLOCK = 40  # cells, whose formulas take longer to read than to ask whether they are one array


class Formula:
    """What a formula says, whichever cells it refers to: filling and moving rows leave that as it is."""

    def __init__(self, shape: str) -> None:
        self.shape = shape
        self.is_array = shape.startswith("{")
        self.calls = find_calls(shape, SEPARATOR)
        self.is_misspelled = any(
            shape[slice(*call.name_span)].upper() != Host.LIBREOFFICE.prefix + call.name
            for call in self.calls
        )
        self.needs_repair = self.is_misspelled or bool(broken_lookups(shape))
        rolls = [(call, index) for call in self.calls if (index := roll_index(call)) is not None]
        self._is_unlabelled = any(not call.argument(index) for call, index in rolls)
        #: Whether it has a call such as EXPLAIN("Morale";7), whose roll has another place if that is a rule.
        self.may_explain_a_rule = any(index != roll_index(call, lambda _: True) for call, index in rolls)
        labels = [(call.name, call.literal(index) or "") for call, index in rolls]
        #: Each automatic label, after the function that has it.
        self.labels = [label for label in dict.fromkeys(labels) if is_automatic_label(label[1])]

    def is_unlabelled(self, is_rule: IsRule) -> bool:
        if self.may_explain_a_rule:
            return bool(unlabelled_rolls(self.shape, SEPARATOR, is_rule))
        return self._is_unlabelled

    @cached_property
    def branches(self) -> Branches:
        return Branches(self.shape, SEPARATOR)

    @property
    def whole_function(self) -> Function | None:
        """The function, if the formula is one call and nothing else."""
        call = self.calls[0]
        around = self.shape[: call.name_span.start] + self.shape[call.end :]
        return None if around.strip("{=} ") else FUNCTIONS[call.name]


@lru_cache(maxsize=65_536)
def _formula(written: str) -> Formula | None:
    """What a formula says, if it calls hrxl. In its shape, the references are A1, A2, A3… in turn."""
    return _shaped(with_addresses_numbered(written))


@lru_cache(maxsize=65_536)
def _shaped(shape: str) -> Formula | None:
    formula = Formula(shape)
    return formula if formula.calls else None


@lru_cache(maxsize=65_536)
def _references(written: str) -> list[str]:
    return cell_addresses(written)


def repaired(text: str) -> str:
    return with_working_lookups(respell(text, Host.LIBREOFFICE))


def formula_blocks(sheet: Uno) -> list[Block]:
    """Each rectangle of formulas, with their texts. It computes nothing, so a cell function may call it."""
    areas = map(area_of, sheet.queryContentCells(FORMULA).getRangeAddresses())
    return [(area, range_at(sheet, area).getFormulaArray()) for area in areas]


def _blocks_and_arrays(sheet: Uno) -> list[Block]:
    """The same, but that a large array has only its first cell's text. Calc would spell it out for each."""
    cells = sheet.queryContentCells(FORMULA)
    arrays: list[Block] = []
    while True:
        areas = list(map(area_of, cells.getRangeAddresses()))
        large = [area for area in areas if area.size > _LARGE_BLOCK]
        corners = [at for area in large for at in ((area.top, area.left), (area.bottom, area.right))]
        found = {array_around(sheet, at) for at in corners if cell_at(sheet, at).getArrayFormula()}
        if not found:
            return arrays + [(area, range_at(sheet, area).getFormulaArray()) for area in areas]
        for array in sorted(found):
            arrays.append((array, ((cell_at(sheet, (array.top, array.left)).getFormula(),),)))
            cells.removeRangeAddress(range_at(sheet, array).getRangeAddress())


def array_around(sheet: Uno, at: Position) -> Area:
    cursor = sheet.createCursorByRange(cell_at(sheet, at))
    cursor.collapseToCurrentArray()
    return area_of(cursor.getRangeAddress())


class SheetFormulas:
    """A sheet's formulas that call hrxl, as of the last scan. An array is listed once, at its first cell."""

    def __init__(self, sheet: Uno) -> None:
        self.sheet = sheet
        self.cells: dict[Position, Formula] = {}
        self.arrays: dict[Position, Area] = {}
        self.count = 0  # of all its formulas, hrxl's or not
        self._written: dict[Position, str] = {}
        self._blocks: list[Block] = []

    def scan(self) -> bool:
        """Reads the formulas again. Gives whether any has changed."""
        blocks = _blocks_and_arrays(self.sheet)
        if blocks == self._blocks:
            return False
        self._blocks, self.cells, self.arrays, self._written = blocks, {}, {}, {}
        self.count = sum(area.size for area, _ in blocks)
        in_arrays: set[Position] = set()
        for at, written in self._mentions():
            if at not in in_arrays and (formula := _formula(written)):
                if formula.is_array:
                    array = array_around(self.sheet, at)
                    at = array.top, array.left
                    self.arrays[at] = array
                    in_arrays.update(array.positions())
                self.cells[at], self._written[at] = formula, written
        return True

    def _mentions(self) -> Iterator[tuple[Position, str]]:
        """The cells of each column of a block that names a function. Most name none."""
        for area, rows in self._blocks:
            for column, texts in enumerate(zip(*rows, strict=True), area.left):
                if _mentions_a_function(texts):
                    yield from (((row, column), text) for row, text in enumerate(texts, area.top))

    def area(self, at: Position) -> Area:
        return self.arrays.get(at) or Area(*at, *at)

    def within(self, area: Area) -> list[Position]:
        """Those with a cell in `area`, in reading order."""
        return sorted(at for at in self.cells if _overlap(self.area(at), area))

    def reaching(self, wanted: Callable[[Formula], list[Call]]) -> list[Position]:
        """The cells that may be making one of the calls that are `wanted` of their formulas."""
        calls = {formula: wanted(formula) for formula in set(self.cells.values())}
        bottom = max((row for row, _ in self.cells), default=0)

        @cache
        def column_values(column: int) -> tuple[tuple[object], ...]:
            return tuple(range_at(self.sheet, Area(0, column, bottom, column)).getDataArray())

        def is_live(at: Position, formula: Formula) -> bool:
            def value(reference: str) -> object:
                row, column = position(_references(self._written[at])[int(reference[1:]) - 1])
                return column_values(column)[row][0] if row <= bottom else None

            return formula.branches.reach(calls[formula], value)

        return [at for at, formula in self.cells.items() if calls[formula] and is_live(at, formula)]

    def text(self, at: Position) -> str:
        """The formula as it is now, without the braces of an array formula."""
        return _without_braces(cell_at(self.sheet, at).getFormula())

    def texts(self) -> dict[Position, str]:
        """Each formula as of the last scan, without the braces of an array formula."""
        return {at: _without_braces(written) for at, written in self._written.items()}

    def write(self, at: Position, text: str) -> None:
        if at in self.arrays:
            range_at(self.sheet, self.arrays[at]).setArrayFormula(text)
        else:
            cell_at(self.sheet, at).setFormula(text)

    def recompute(self, at: Position) -> None:
        """Enters a cell's formula again, since Calc has no way to mark one cell stale."""
        text = self.text(at)
        if text.startswith("="):
            self.write(at, repaired(text) if self.cells[at].needs_repair else text)

    def shows_a_fault(self, at: Position) -> bool:
        return self.compute(at) or str(cell_at(self.sheet, at).getString()).startswith(MARK)

    def compute(self, at: Position) -> bool:
        """Has a cell computed now, where Calc would wait until it is needed. Gives whether it is an error."""
        return bool(cell_at(self.sheet, at).getError())


@lru_cache(maxsize=1024)
def _mentions_a_function(texts: tuple[str, ...]) -> bool:
    return may_call("\n".join(texts))


def _without_braces(written: str) -> str:
    return written[1:-1] if written.startswith("{") else written


def _overlap(one: Area, other: Area) -> bool:
    rows = one.top <= other.bottom and other.top <= one.bottom
    return rows and one.left <= other.right and other.left <= one.right
