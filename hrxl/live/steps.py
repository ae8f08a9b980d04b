"""What a command or a refresh asks a host to do to its workbook."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from hrxl.tables.addresses import column_runs
from hrxl.tables.grid import Position

Place = tuple[str, Position]

_LONGEST_ADDRESS = 255  # Excel's limit for a list of areas


Action = Literal[
    "say",  # show `words` to the GM
    "select",  # go to `cells`, showing the sheet if it is hidden
    "recalculate",  # `cells` may be a list of areas, with commas
    "add",  # make `sheet`, as a copy of the sheet `words` if there are any
    "formula",  # enter `words` in one cell: a formula, a number, or nothing to clear it
    "text",  # enter `words` in one cell as text, whatever it looks like
    "keep",  # replace the formula in one cell, with all that it spills, by its result
    "show",  # the sheet; or with `cells`, such as 4:6 or F:F, those rows or columns of it
    "hide",
    "bold",
    "as text",  # format `cells` so that a typed 3-5 does not become a date
    "width",  # make the columns of `cells` as wide as `words` characters
    "put back",  # `sheet`, hidden, from a whole campaign. Excel never needs it: see `left_out`.
    # Only Lite has these two, for its own upgrade.
    "insert",  # insert the columns `cells`
    "values",  # enter `words`, which are rows in JSON
]


class Step(NamedTuple):
    """One thing for a host to do. It is four texts, since that is what VBA can take."""

    action: Action
    sheet: str = ""
    cells: str = ""
    words: str = ""


def say(words: object) -> Step:
    return Step("say", words=str(words))


def recalculations(places: Iterable[Place]) -> list[Step]:
    """Steps that recalculate these cells: as few as can be, since each may set off a calculation."""
    by_sheet = defaultdict(set)
    for sheet, position in places:
        by_sheet[sheet].add(position)
    steps: list[Step] = []
    for sheet, positions in by_sheet.items():
        lists = [""]
        for run in map(str, column_runs(positions)):
            if len(lists[-1]) + len(run) >= _LONGEST_ADDRESS:
                lists.append("")
            lists[-1] += f",{run}" if lists[-1] else run
        steps += [Step("recalculate", sheet, cells) for cells in lists]
    return steps
