"""Runs a workbook's own VBA in pyopenvba's model of Excel, into xlwings' real call path.

A process of its own, driven by tests.excel.driver. The model cannot call VBA from a cell and lacks a few
of Excel's members, so they are added here, with the habits that Excel is reported to have:

- Range.Dirty acts on the active sheet, whichever sheet its range is on.
- A function is first called with Empty for an argument that is another formula's cell.
- A function may not ask for the value of a formula that it was not given, which risks a circular reference.
"""

import json
import re
import sys
import traceback

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication, _engine_book, _events, _model
from pyopenvba.apps.excel._calc import as_vba
from pyopenvba.formula._calc import evaluator, values
from pyopenvba.formula._calc.nodes import Missing
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member
from pyopenvba.interpreter._values import EMPTY, MISSING, VBAArray, VBAErrorValue

from hrxl.registry import FUNCTIONS
from tests.excel.declared import DECLARED, Declared
from tests.excel.fake_pywin32 import to_python, to_vba
from tests.excel.fake_windows import Windows, here

MANUAL = -4135
ERROR_NAMES = {number: name for name, number in _engine_book.ERROR_NUMBERS.items()}


class Excel:
    def __init__(self, windows):
        self.windows = windows
        self.callers, self.described, self.opened = [], {}, []
        self.first_calculation, self.is_in_python = None, False
        self._complete_the_model()

    def open(self, path, *computer):
        self.app = ExcelApplication.open(path, with_vba=False)
        self.opened.clear()
        with ExcelFile(path) as file:  # one by one, since loading them together hides a syntax error
            for module in file.vba_project().modules:
                is_document = 'VB_Base = "0{000208' in module.source
                kind = "document" if is_document else module.kind.name.replace("other", "class")
                source = re.sub(r"(?m)^([ \t]*#.*?) '.*$", r"\1", module.source)  # it takes no comment there
                self.app.add_module(source, name=module.name, kind=kind)
        self.windows.start_excel(*computer)
        self.declared = Declared(self.windows, self._call_python)
        interpreter = self.app.interpreter
        for module in interpreter.modules.values():
            module.parsed.declares.clear()
            module.declares.clear()
        self.app.add_module(DECLARED, name="DeclaredFunctions")
        interpreter.host.create = self._create_object
        interpreter._intrinsics["strptr"] = lambda _, given, named: given[0]
        self.app.workbook.calculator.build()
        first_calculation, self.first_calculation = self.first_calculation, None
        if first_calculation:
            self._calculate(*first_calculation)
        _events._handle(self.app.workbook, "Workbook_Open", [])

    def calculate_before_opening(self, cells, with_events):
        """Has the next workbook calculate these cells before its Workbook_Open, as Excel may."""
        self.first_calculation = cells, with_events

    def install(self, files):
        self.windows.files |= files

    def set(self, where, value):
        self._range(where).vba_set("Value", to_vba(value))

    def type(self, where, text):
        self._range(where).vba_set("Formula2", text)

    def merge(self, where):
        self._range(where).vba_get("Merge")

    def set_format(self, where, code):
        self._range(where).vba_set("NumberFormat", code)

    def value(self, where):
        return _shown(self._range(where).vba_get("Value2"))

    def spilled(self, where):
        cell = self._range(where)
        return _shown(
            (cell.vba_get("SpillingToRange") if cell.vba_get("HasSpill") else cell).vba_get("Value2")
        )

    def formula(self, where):
        return self._range(where).vba_get("Formula")

    def select(self, where):
        self._range(where).sheet.vba_get("Activate")
        self._range(where).vba_get("Select")

    def selected(self):
        return self.app.evaluate('ActiveSheet.Name & "!" & Selection.Address(False, False)')

    def sheet_names(self):
        return [sheet.name for sheet in self.app.sheets()]

    def is_hidden(self, name, line=None):
        if line is None:
            return self.app.evaluate(f'Worksheets("{name}").Visible <> xlSheetVisible')
        kind, number = line.split()
        return self.app.evaluate(f'Worksheets("{name}").{kind.title()}s({number}).Hidden')

    def rename(self, old, new):
        self.app.workbook.sheet_named(old).vba_set("Name", new)
        self.select(f"{new}!Z98")
        self.select(f"{new}!Z99")

    def protect_sheet(self, name):
        self.app.workbook.sheet_named(name).vba_get("Protect")

    def command(self, name, *answers):
        """Clicks a button of the ribbon, and answers its input boxes or its Save As dialog in turn."""
        self.app.interpreter.answers[:] = answers
        self.app.interpreter.run("HrxlRibbon", [Button("hrxl" + name.title().replace(" ", ""))])

    def run(self, statements):
        self.app.add_module(f"Sub Scratch()\n{statements}\nEnd Sub", name="ScratchPad")
        self.app.run("Scratch")

    def reset_macros(self):
        """Makes the macros forget their visit, as Excel does after an End or an edit of the code."""
        self.app.interpreter.modules["hrxlpython"].variables["visit"].set("")

    def evaluate(self, expression):
        return self.app.evaluate(expression)

    def said(self):
        """The message boxes since this was last asked."""
        shown = [prompt for kind, prompt, _, _ in self.app.dialogs if kind == "MsgBox"]
        self.app.dialogs.clear()
        return "\n".join(shown)

    def reason(self, where):
        """What the status bar says of an error cell, once it is selected."""
        self.select(where)
        return self.app.evaluate("Application.StatusBar")

    def calls(self):
        """The functions that reached Python since this was last asked."""
        made, self.declared.calls = self.declared.calls, []
        return made

    def com_calls(self):
        """How many calls Python has made to Excel since this was last asked."""
        return self.windows.com_calls()

    def facts(self):
        started = {"loaded": self.declared.loaded, "started": self.declared.started}
        return started | {"described": self.described, "opened": self.opened}

    def _calculate(self, cells, with_events):
        areas = [self._range(where) for where in cells]
        for area in areas:
            area.vba_get("Calculate")
        for area in areas if with_events else ():
            _events._both(area.sheet, "Calculate", [])

    def _create_object(self, class_name):
        return self.declared if class_name == "Declared" else self.windows.create_object(class_name)

    def _call_python(self, server, *request):
        """The model computes a stale cell when it is read. Excel never does, so this stops it meanwhile."""
        excel = self.app.application
        mode, excel.calculation = excel.calculation, MANUAL
        self.is_in_python = True
        try:
            return server.vba_get("CallUDF", request)
        finally:
            excel.calculation, self.is_in_python = mode, False

    def _range(self, where):
        sheet, _, cells = where.rpartition("!")
        return self.app.workbook.sheet_named(sheet).vba_get("Range", [cells])

    def _call_from_cell(self, context, node):
        given = [MISSING if isinstance(each, Missing) else context.evaluate(each) for each in node.args]
        self.callers.append(self._area(values.Area(context.sheet, *[context.row, context.column] * 2)))
        arguments = [self._argument(each) for each in given]
        try:
            if any(map(_is_one_formula, arguments)):
                early = [EMPTY if _is_one_formula(each) else each for each in arguments]
                self.app.interpreter.run(node.function, early)
            result = self.app.interpreter.run(node.function, arguments)
        finally:
            self.callers.pop()
        if not isinstance(result, VBAArray):
            return _engine_book.scalar(result)
        rows = [list(result.elements())] if result.dimensions == 1 else _rows(result)
        return values.Array([[_engine_book.scalar(each) for each in row] for row in rows])

    def _area(self, area):
        sheet = self.app.workbook.sheet_named(area.sheet)
        return _model.Range(sheet, [_model.Area(area.top, area.left, area.bottom, area.right, sheet.name)])

    def _argument(self, value):
        if isinstance(value, values.Reference):
            return self._area(value.area)
        if isinstance(value, values.Array):
            rows = [[self._argument(each) for each in row] for row in value.rows]
            return to_vba(rows[0] if len(rows) == 1 else rows)
        return value if value is MISSING else as_vba(_engine_book.model_value(value))

    def _complete_the_model(self):
        def dirty(area):
            book = area.sheet.book
            sheet = book.active_sheet
            for row, column in _model.Range(sheet, area.areas).cell_positions():
                if sheet.cells_[row, column].formula:
                    sheet.cells_[row, column].stale = True
                    book.calculator._spoil({(sheet.name.lower(), row, column)}, set())
            _events.recalculated(book)

        def guarded_get(area, name, *rest, get=_model.Range.vba_get, **named):
            if self.callers and self.is_in_python and name.lower() in ("value", "value2"):
                cells = (area.sheet.cells_[at] for at in area.cell_positions())
                assert not any(cell.formula or cell.spilled_from for cell in cells), "circular reference"
            return get(area, name, *rest, **named)

        def describe(_, macro, category, description, arguments):
            self.described[macro] = [description, *(() if arguments is MISSING else to_python(arguments))]

        def add(owner, name, getter, *parameters):
            owner._vba_members[name.lower()] = MemberSpec(name, "method", getter, parameters=parameters)

        help_parts = ("Macro", "Category", "Description", "ArgumentDescriptions")
        add(_model.Range, "Dirty", dirty)
        add(_model.Application, "Caller", lambda _: self.callers[-1] if self.callers else VBAErrorValue(2023))
        add(_model.Application, "MacroOptions", describe, *help_parts)
        add(_model.Application, "GetSaveAsFilename", lambda *_: self._chosen_path(), *"abcd")
        add(_model.Application, "GetOpenFilename", lambda *_: self._chosen_path(), *"abc")
        add(_model.Workbook, "SaveCopyAs", lambda _, path: self._save_copy(here(path)), "Filename")
        add(_model.Workbooks, "Open", lambda _, path: self.opened.append(path), "Filename")
        _model.Range.vba_get = guarded_get
        built_in = evaluator.Context._call
        evaluator.Context._call = lambda context, node: (
            self._call_from_cell(context, node) if node.function in FUNCTIONS else built_in(context, node)
        )

    def _chosen_path(self):
        answers = self.app.interpreter.answers
        return answers.pop(0) if answers else False

    def _save_copy(self, path):
        from pyopenvba.apps.excel._io import save_workbook

        save_workbook(self.app.workbook, path)


class Button(VBAObject):
    def __init__(self, identity):
        self.identity = identity

    @member
    def ID(self):
        return self.identity


def _is_one_formula(argument):
    is_range = isinstance(argument, _model.Range)
    return is_range and argument.vba_get("CountLarge") == 1 and argument.vba_get("HasFormula")


def _rows(array):
    rows, columns = (range(low, high + 1) for low, high in array.bounds)
    return [[array.get([row, column]) for column in columns] for row in rows]


def _shown(value):
    if isinstance(value, VBAArray):
        return [[_shown(each) for each in row] for row in _rows(value)]
    return {"error": ERROR_NAMES[value.number]} if isinstance(value, VBAErrorValue) else to_python(value)


def serve(excel):
    """Answers the driver's requests, a line of JSON each."""
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            reply = {"value": getattr(excel, name)(*arguments)}
        except Exception:
            reply = {"failure": traceback.format_exc(-4)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(Excel(Windows()))
