"""Which of a GM's rules an edit has changed. One sheet holds them all, and most edits are to just one."""

from collections.abc import Iterable
from contextlib import suppress

from hrxl.errors import Refusal
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, WHEN
from hrxl.tables.grid import Grid
from hrxl.tables.read import known_by_headings, read_bundled
from hrxl.tables.steps_table import StepsTable

#: The `match_key` of a rule's name, and the cells that it runs.
WrittenRule = tuple[str, tuple[str, ...]]


def rules_that_differ(before: Grid | None, after: Grid | None) -> frozenset[WrittenRule]:
    """The rules that only one of a sheet's two states has."""
    return _written_rules(before) ^ _written_rules(after)


def changed_rules(differences: Iterable[frozenset[WrittenRule]]) -> set[str]:
    """The keys of the rules that differ over all these sheets. One that has only changed sheets does not."""
    left: set[WrittenRule] = set()
    for each in differences:
        left ^= each
    return {key for key, _ in left}


def _written_rules(grid: Grid | None) -> frozenset[WrittenRule]:
    with suppress(Refusal):
        if (
            grid
            and (spec := known_by_headings(grid))
            and isinstance(table := read_bundled(grid, spec), StepsTable)
        ):
            return frozenset(
                (
                    key,
                    tuple(row.text(heading) for row in rule.rows for heading in (INPUTS, LET, WHEN, RESULT)),
                )
                for key, rule in rules_on(table).items()
            )
    return frozenset()
