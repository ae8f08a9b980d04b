"""A quick yes for the values that pass their JSON Schema. jsonschema is slow to import and to ask."""

import re
from collections.abc import Callable, Mapping
from typing import Any

_PYTHON_TYPES = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
_ONLY_WORDS = frozenset({"description", "default", "format", "examples"})


def _is_number(value: Any) -> bool:
    return type(value) in _PYTHON_TYPES["number"]


def _lacks_pattern(value: Any, schema: Any) -> bool:
    return isinstance(value, str) and list(schema) == ["pattern"] and not re.search(schema["pattern"], value)


#: For each keyword, whether a value surely passes it.
_PASSES: dict[str, Callable[[Any, Any], object]] = {
    "type": lambda value, name: type(value) in _PYTHON_TYPES.get(str(name), ()),
    "enum": lambda value, choices: isinstance(value, str) and value in choices,
    "minimum": lambda value, least: _is_number(value) and value >= least,
    "exclusiveMinimum": lambda value, below: _is_number(value) and value > below,
    "maximum": lambda value, most: _is_number(value) and value <= most,
    "pattern": lambda value, pattern: isinstance(value, str) and re.search(pattern, value),
    "not": _lacks_pattern,
}


def surely_passes(value: Any, schema: Mapping[str, Any]) -> bool:
    """Whether the value is known to pass. If not, only jsonschema can say whether it fails, and how."""
    return all(
        keyword in _PASSES and _PASSES[keyword](value, wanted)
        for keyword, wanted in schema.items()
        if keyword not in _ONLY_WORDS and not keyword.startswith("x-")
    )
