"""Works one formula out. It may raise `Uncomputable`, or `CellsNotReady` if others must go first."""

import datetime
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Protocol, cast

from hrxl.formula.calls import function_name
from hrxl.formula.host import Host
from hrxl.formula.references import as_reference
from hrxl.hosts.headless.jobs import Job, Shape
from hrxl.hosts.headless.native import NATIVES
from hrxl.hosts.headless.native.declare import Native, cells, for_each, is_several, single
from hrxl.hosts.headless.native.kinds import truth_as_number
from hrxl.hosts.headless.native.operators import BINARY, UNARY
from hrxl.hosts.headless.operands import (
    LEFT_OUT,
    PASSED_BLANK,
    Array,
    Block,
    Comparable,
    Operand,
    Scalar,
    Selection,
    Uncomputable,
    as_result,
    caught,
)
from hrxl.hosts.headless.saved_workbook import SavedWorkbook
from hrxl.hosts.headless.sheets import Range, SheetInProgress
from hrxl.hosts.headless.syntax import Node, parse
from hrxl.names import hint, quoted
from hrxl.registry import FUNCTIONS
from hrxl.tables.cells import CellError
from hrxl.tables.grid import Area
from hrxl.workbook.read.sheet_xml import ERROR_CODES

_STORED_OPERATORS = {"SINGLE": "@", "ANCHORARRAY": "#"}  # as Excel writes them in a file
_FILLED = {bool, int, float, str}


class WorkbookInProgress(Protocol):
    source: SavedWorkbook

    def sheet(self, name: str) -> SheetInProgress: ...


class Interpreter:
    """Walks a formula's tree. `call_hrxl` answers hrxl's own functions, and `seed` settles RAND."""

    def __init__(
        self,
        job: Job,
        workbook: WorkbookInProgress,
        call_hrxl: Callable[[str, Sequence[Operand]], Operand],
        now: datetime.datetime,
        seed: str,
    ) -> None:
        self.now = now
        self.from_1904 = workbook.source.from_1904
        self.in_array_formula = job.shape is not Shape.PLAIN
        self._job = job
        self._workbook = workbook
        self._call_hrxl = call_hrxl
        self._seed = seed
        self._variables: dict[str, Operand] = {}
        self._open_names: list[str] = []

    def result(self) -> Operand:
        return self._value(parse(self._job.formula))

    @cached_property
    def random(self) -> random.Random:
        return random.Random(self._seed)

    def as_the_host_has_it(self, given: Comparable) -> Comparable:
        """The value, with TRUE as the number 1 in LibreOffice. In Excel and `hrxl eval` it stays TRUE."""
        if not isinstance(given, bool) or self._job.shape is Shape.IN_NO_CELL:
            return given
        if self._workbook.source.host is None and not self._job.calls_hrxl:  # bare calls are Excel's
            raise truth_as_number()
        return int(given) if self._workbook.source.host is Host.LIBREOFFICE else given

    def here(self) -> Range:
        return Range(self._workbook.sheet(self._job.sheet), self._job.area)

    def _value(self, node: Node) -> Operand:
        match node["node_type"]:
            case "Literal":
                return self._literal(node["value"])
            case "Reference":
                return self.reference(node["reference"])
            case "Function":
                return self._function(function_name(node["name"]), node["args"])
            case "BinaryOp":
                return self._binary(node["operator"], self._value(node["left"]), self._value(node["right"]))
            case "UnaryOp":
                return self._unary(node["operator"], self._value(node["operand"]))
            case "Array" if len(set(map(len, node["rows"]))) == 1:
                return Array([[self._constant(each) for each in row] for row in node["rows"]])
            case "Omitted":
                return LEFT_OUT
        raise Uncomputable("it is written in a way that only a spreadsheet program reads")

    def _literal(self, value: Any) -> Scalar:
        if isinstance(value, float):
            return as_result(value)
        # The parser gives an error such as #REF! as text.
        is_error = value in ERROR_CODES and f'"{value}"' not in self._job.formula
        return CellError(value) if is_error else value

    def _constant(self, node: Node) -> Scalar:
        found = single(self._value(node))
        return None if found is LEFT_OUT else found

    def reference(self, words: str) -> Operand:
        """What a reference, a defined name or a LET's variable stands for."""
        if words.casefold() in self._variables:
            return self._variables[words.casefold()]
        found = as_reference(words)
        if found is None or not (found.cells or found.name or found.columns):
            return self._name(words, self._job.sheet)
        if found.workbook or found.columns:
            raise Uncomputable("it reads an Excel table by its column names, or another workbook")
        named = found.only_sheet(self._job.sheet)
        if named is None:
            raise Uncomputable("it reads a range across several sheets")
        sheet = self._workbook.source.sheet_called(named)
        if sheet is None:
            raise Uncomputable(f"there is no sheet {quoted(named)} (#REF!)")
        area = found.area
        if area is None:
            return self._name(found.name, sheet)
        if self._open_names and not found.is_fixed:
            raise Uncomputable(f"the name {self._open_names[-1]} means other cells in each place")
        return Range(self._workbook.sheet(sheet), area)

    def _name(self, name: str, sheet: str) -> Operand:
        definition = self._workbook.source.definition(name, sheet)
        if definition is None:
            raise Uncomputable(f"{quoted(name)} is neither a defined name nor in double quotes (#NAME?)")
        if name in self._open_names:
            raise Uncomputable(f"the name {name} is defined by itself")
        self._open_names.append(name)
        meaning = self._value(parse(definition))
        self._open_names.pop()
        return meaning

    def _binary(self, sign: str, left: Operand, right: Operand) -> Operand:
        if sign in BINARY:
            return BINARY[sign].apply([left, right], self)
        if sign == ":":
            return caught(lambda: _spanning(cells(left), cells(right)))
        if sign == ",":
            raise Uncomputable("it has a comma outside a function's brackets")
        raise Uncomputable("it has a space between two ranges")

    def _unary(self, sign: str, given: Operand) -> Operand:
        if sign == "#":
            return self._spill(given)
        return single(given) if sign == "@" else UNARY[sign].apply([given], self)

    def _spill(self, anchor: Operand) -> Operand:
        spill = anchor.sheet.spill_from(anchor.area) if isinstance(anchor, Range) else None
        if spill is None:
            raise Uncomputable("its # follows a cell that does not spill")
        return spill

    def _function(self, name: str, nodes: list[Node]) -> Operand:
        if name in FUNCTIONS:
            return self._call_hrxl(name, [self._value(node) for node in nodes])
        if name == "LET" and len(nodes) % 2 == 1 and len(nodes) > 1:
            return self._let(nodes)
        if name in _STORED_OPERATORS and len(nodes) == 1:
            return self._unary(_STORED_OPERATORS[name], self._value(nodes[0]))
        function = NATIVES.get(name)
        if function is None:
            near = hint(name, FUNCTIONS)
            raise Uncomputable(
                f"hrxl computes no function {name}" + (f" ({near})" if near.endswith("?") else "")
            )
        if not function.takes(len(nodes)):
            raise Uncomputable(f"hrxl computes no {name} with that many arguments")
        if function.is_lazy:
            return self._choice(function, nodes)
        with self._as_array_formula(function.takes_arrays):
            arguments = [self._value(node) for node in nodes]
        return function.apply(arguments, self)

    @contextmanager
    def _as_array_formula(self, wanted: bool) -> Iterator[None]:
        before = self.in_array_formula
        self.in_array_formula = before or wanted
        yield
        self.in_array_formula = before

    def _choice(self, function: Native, nodes: list[Node]) -> Operand:
        """Applies IF or its like. Only the chosen branch is computed, unless an array chooses."""
        chooser = self._value(nodes[0])
        if not is_several(chooser):
            branches: list[Any] = [partial(self._branch, node) for node in nodes[1:]]
            return function.apply([chooser, *branches], self)
        if self._job.shape is Shape.PLAIN:
            raise Uncomputable("it chooses by several values, and is not an array formula")
        if function is NATIVES["IFERROR"] and type(chooser) is Array and chooser.contents().types <= _FILLED:
            return chooser  # as for each of a campaign's hidden answers, which have thousands of cells

        def choose(first: Operand, *results: Operand) -> Operand:
            constants: list[Any] = [lambda result=result: result for result in results]
            return function.apply([first, *constants], self)

        results = list(map(self._branch, nodes[1:]))
        chosen = for_each(choose, [chooser, *results], in_array_formula=True)
        if function is not NATIVES["IF"] or len(results) > 1:
            return chosen
        if _has_truths(results[0]) and not isinstance(results[0], Selection):
            raise Uncomputable("one program gives FALSE where an IF has no third argument, and one does not")
        return Selection(cast(Array, chosen).rows())

    def _branch(self, node: Node) -> Operand:
        found = self._value(node)
        return PASSED_BLANK if found is LEFT_OUT else found

    def _let(self, nodes: list[Node]) -> Operand:
        outer = dict(self._variables)
        for name, definition in zip(nodes[::2], nodes[1::2], strict=False):
            self._variables[name.get("reference", "").casefold()] = self._value(definition)
        result = self._value(nodes[-1])
        self._variables = outer
        return result


def _has_truths(given: Operand) -> bool:
    return bool in (given.contents().types if isinstance(given, Block) else {type(given)})


def _spanning(first: Range, last: Range) -> Range:
    if first.sheet is not last.sheet:
        raise Uncomputable("it reads a range across several sheets")
    return Range(first.sheet, Area.around([first.area[:2], first.area[2:], last.area[:2], last.area[2:]]))
