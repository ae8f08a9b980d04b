"""The sheets that a new campaign for LibreOffice does without, since Calc is slow over each that it opens.

They are those that only the games with Workings use. LibreOffice's add-in and the command line can put them
back. Excel cannot, so a campaign for Excel has them all.
"""

from collections.abc import Sequence

from hrxl.registry import FUNCTIONS
from hrxl.rules.sheet_inputs import RowsOf, declared_inputs
from hrxl.tables import catalog
from hrxl.tables.catalog import MODULES, PRESETS, WORKINGS
from hrxl.tables.play_sheets import PLAY_SHEETS
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import bundled_lookup


def sheets_to_leave_out(rules: Rulebook) -> list[str]:
    """The unused ones, but for any that another sheet's dropdown names, as that would not survive."""
    if rules.includes(WORKINGS):
        return []
    games = (row[MODULES] for row in bundled_lookup(PRESETS).rows)
    common = {module for modules in games if WORKINGS not in modules for module in modules}
    sheets = {name: table.module for name, table in catalog.bundled().items()}
    sheets |= {name: sheet.module for name, sheet in PLAY_SHEETS.items()}
    named = _in_dropdowns()
    return [
        name
        for name, module in sheets.items()
        if module not in common and name not in named and not rules.includes(module)
    ]


def _in_dropdowns() -> set[str | None]:
    columns = [
        *catalog.settings().values(),
        *(each for spec in catalog.bundled().values() for each in spec.columns),
    ]
    on_play = (
        wanted.choices for each in declared_inputs(FUNCTIONS) if each.play for wanted in each.play.inputs
    )
    return {
        *(column.choices_from for column in columns),
        *(choices.table for choices in on_play if isinstance(choices, RowsOf)),
        "Metamagic",  # on Castings
    }


def places_among(
    names: Sequence[str], template: Sequence[str], present: Sequence[str]
) -> list[tuple[str, str | None]]:
    """Each of these sheets of a whole campaign, with the present one that it goes before."""
    return [
        (name, next((later for later in template[at:] if later in present), None))
        for at, name in enumerate(template)
        if name in names
    ]
