"""Reads a command line's plain values without pydantic, which typer would take 60 ms to import."""

import os
from enum import Enum
from pathlib import Path
from typing import Any


def read_plainly(parameter: Any) -> None:
    """Has one of a typer command's parameters use `_PlainValues`."""
    converter = _PlainValues(parameter)
    parameter.get_runtime_param = lambda: converter


class _PlainValues:
    """Stands in for one parameter's converter. Whatever could be refused is left to typer's own."""

    def __init__(self, parameter: Any) -> None:
        self._described = parameter.type_descriptor
        self._typers_own = parameter.get_runtime_param

    def coerce(self, value: Any, **context: Any) -> Any:
        kind = self._described.annotation
        if value is None and isinstance(kind, type):
            return None
        if isinstance(value, str) and value.isprintable():
            if kind is str:
                return value
            if kind is Path and not (self._described.parameter_info.exists or os.path.lexists(value)):
                return Path(value)
            if isinstance(kind, type) and issubclass(kind, Enum) and value in [each.value for each in kind]:
                return kind(value)
        return self._typers_own().coerce(value, **context)
