"""Calling one of formualizer's functions, on arguments that have been checked."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import formualizer

from hrxl.formula.tokens import text_literal
from hrxl.hosts.headless.operands import (
    BAD_NUMBER,
    DIVISION_BY_ZERO,
    NOT_FOUND,
    WRONG_TYPE,
    Array,
    Rows,
    Scalar,
    Uncomputable,
    as_result,
)
from hrxl.tables.grid import address

Argument = bool | float | str | Rows

_ERRORS = {"Div": DIVISION_BY_ZERO, "Na": NOT_FOUND, "Num": BAD_NUMBER, "Value": WRONG_TYPE}
_RESULT_SHEET = "Result"


class _Formualizer:
    """A scratch workbook in formualizer, in which one function at a time is called."""

    def __init__(self, from_1904: bool) -> None:
        config = formualizer.EvaluationConfig()
        config.enable_parallel = False
        config.date_system = "1904" if from_1904 else "1900"
        self._workbook = formualizer.Workbook(config=formualizer.WorkbookConfig(eval_config=config))
        self._workbook.set_temporal_egress("serial")
        self._workbook.set_changelog_enabled(False)
        self._workbook.add_sheet(_RESULT_SHEET)
        # An array comes back through a callback, as in a cell it would spill.
        self._results: list[Any] = []
        self._workbook.register_function("KEEP", self._results.append, max_args=1)

    def call(self, name: str, arguments: Sequence[Argument]) -> Any:
        written = ",".join(self._written(argument, place) for place, argument in enumerate(arguments))
        self._workbook.set_formula(_RESULT_SHEET, 1, 1, f"=KEEP({name}({written}))")
        in_cell = self._workbook.evaluate_cell(_RESULT_SHEET, 1, 1)
        result = self._results[-1] if self._results else in_cell  # some errors pass the callback by
        self._results.clear()
        return result

    def _written(self, argument: Argument, place: int) -> str:
        if isinstance(argument, list):
            sheet = f"Argument{place}"
            if sheet not in self._workbook.sheet_names:
                self._workbook.add_sheet(sheet)
            self._workbook.set_values_batch(sheet, 1, 1, argument)
            return f"{sheet}!A1:{address(len(argument) - 1, len(argument[0]) - 1)}"
        return text_literal(argument) if isinstance(argument, str) else str(argument).upper()


_formualizer = cache(_Formualizer)


def call(name: str, *arguments: Argument, from_1904: bool = False) -> Scalar | Array:
    has_array = any(isinstance(each, list) for each in arguments)
    return (_answer if has_array else _remembered_answer)(name, from_1904, *arguments)


def _answer(name: str, from_1904: bool, *arguments: Argument) -> Scalar | Array:
    try:
        result = _formualizer(from_1904).call(name, arguments)
    except (formualizer.ExcelEvaluationError, RuntimeError):
        raise _cannot(name) from None
    if isinstance(result, list):
        return Array([[_scalar(each, name) for each in row] for row in result])
    return _scalar(result, name)


# A column of idle lines asks the same again and again.
_remembered_answer: Callable[..., Scalar | Array] = lru_cache(maxsize=256, typed=True)(_answer)


def _scalar(result: Any, name: str) -> Scalar:
    if isinstance(result, bool | str):
        return result
    if isinstance(result, int | float):
        return as_result(result)
    if isinstance(result, dict) and result["kind"] in _ERRORS:
        return _ERRORS[result["kind"]]
    raise _cannot(name)


def _cannot(name: str) -> Uncomputable:
    return Uncomputable(f"this use of {name} works only in a spreadsheet program")
