"""Telling of the cells of Party and Monsters that a fight could not read, before one is under way.

They are notes and not problems, since a game of the GM's own may mean something else by those columns.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hrxl.errors import Problem, Refusal
from hrxl.functions.checks import NOTES_OF_RULES
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.rules.fights.figures import Figures
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Table

_READINGS: tuple[Callable[[Figures], object], ...] = (
    lambda figures: figures.number("AC"),
    lambda figures: figures.number("Initiative"),
    lambda figures: figures.number("XP"),
    lambda figures: figures.hit_points,
    lambda figures: figures.hp_now,
    lambda figures: figures.skill,
    lambda figures: figures.routines,
    lambda figures: figures.traits,
)


def _unreadable_figures(rules: Rulebook, table: Table) -> Iterator[Problem]:
    found: dict[Problem, None] = {}
    for row in table.rows:
        figures = Figures(rules, row.text("Name"), row)
        for read in _READINGS:
            try:
                read(figures)
            except Refusal as refusal:
                if refusal.problem and refusal.problem not in table.problems:
                    found[refusal.problem] = None
    return (replace(each, message=f"for a fight, {each.message}") for each in found)


NOTES_OF_RULES.update(dict.fromkeys((PARTY, MONSTERS), _unreadable_figures))
