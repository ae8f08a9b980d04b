"""The quick look at a value, beside jsonschema."""

from jsonschema import Draft202012Validator

from hrxl.tables import catalog
from hrxl.tables.simple_schemas import surely_passes

VALUES = [
    *(-1001, -1, 0, 1, 2, 20, 101, 10**9),
    0.0,
    0.5,
    3.0,
    True,
    False,
    "",
    "K",
    "D",
    "a, b",
    "yes",
    "DEX",
]


def test_it_passes_nothing_that_jsonschema_fails():
    columns = [column for spec in catalog.bundled().values() for column in spec.columns]
    passed = 0
    for column in (*columns, *catalog.settings().values()):
        validator = Draft202012Validator(column.schema)
        for value in (*VALUES, *column.choices):
            if surely_passes(value, column.schema):
                passed += 1
                assert validator.is_valid(value), (column.heading, value)
    assert passed > len(columns)


def test_a_keyword_that_it_does_not_know_is_left_to_jsonschema():
    assert not surely_passes(4, {"type": "integer", "multipleOf": 2})
