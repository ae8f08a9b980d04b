"""Reading what is typed on Encounter. Its cells are found by their headings, so a copy of it will do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hrxl.rules.fights.fight import TypedFight
from hrxl.rules.fights.fight_table import typed_fight
from hrxl.rules.fights.roster import RosterRow
from hrxl.tables.cells import Cell, is_blank, text_of
from hrxl.tables.grid import Area, Book, Position
from hrxl.tables.play_sheets import ENCOUNTER

PARTY_PLACES, FOE_PLACES, LINE_COUNT = 8, 20, 120
ROSTER_HEADINGS = ("Add foes", "Set AC", "Set HP", "Real init", "Conditions")
LINE_HEADINGS = ("Round", "Who", "Target", "To hit", "Damage", "Traits, or a rule", "Real dice")
FIGHT_NUMBER, INITIATIVE_ROLL = "Fight no.", "Initiative roll no."

_TOP = Area(0, 0, 9, 39)  # where the captions and headings are looked for

CellAt = Callable[[Position], Cell]


@dataclass(frozen=True)
class EncounterSheet:
    """Where the yellow cells are."""

    cell_at: CellAt
    party: Area
    foes: Area
    lines: Area
    fight_number: Position
    initiative_roll: Position

    @classmethod
    def find(cls, cell_at: CellAt) -> "EncounterSheet | None":
        """Gives None for any other sheet, as for format 2's Encounter."""
        words = {at: text_of(cell_at(at)) for at in _TOP.positions()}

        def start_of(headings: Sequence[str]) -> Position | None:
            starts = (at for at, each in words.items() if each == headings[0])
            for row, column in starts:
                if all(words.get((row, at)) == each for at, each in enumerate(headings, column)):
                    return row, column
            return None

        roster, lines = start_of(ROSTER_HEADINGS), start_of(LINE_HEADINGS)
        number, roll = start_of([FIGHT_NUMBER]), start_of([INITIATIVE_ROLL])
        if not (roster and lines and number and roll):
            return None
        (top, left), right = roster, roster[1] + len(ROSTER_HEADINGS) - 1
        return cls(
            cell_at,
            party=Area(top + 1, left + 1, top + PARTY_PLACES, right),
            foes=Area(top + PARTY_PLACES + 1, left, top + PARTY_PLACES + FOE_PLACES, right),
            lines=Area(top + 1, lines[1], top + LINE_COUNT, lines[1] + len(LINE_HEADINGS) - 1),
            fight_number=(number[0], number[1] + 1),
            initiative_roll=(roll[0], roll[1] + 1),
        )

    def typed(self) -> TypedFight:
        """What the sheet's own call of FIGHT is given."""
        party, foes, lines = (self._rows(cells) for cells in (self.party, self.foes, self.lines))
        return typed_fight(
            party, foes, lines, self.cell_at(self.fight_number), self.cell_at(self.initiative_roll)
        )

    def filled_cells(self) -> Iterator[Position]:
        for cells in (self.party, self.foes, self.lines):
            yield from (at for at in cells.positions() if not is_blank(self.cell_at(at)))

    def _rows(self, cells: Area) -> list[list[Cell]]:
        columns = range(cells.left, cells.right + 1)
        return [[self.cell_at((row, at)) for at in columns] for row in range(cells.top, cells.bottom + 1)]


def sides_to_forecast(book: Book, foes: str | None) -> tuple[Sequence[RosterRow], Sequence[RosterRow]]:
    """The party as it is against these foes, or with none, both sides as they are set up on Encounter."""
    if foes:
        return [], [RosterRow(foes)]
    sheet = None
    if ENCOUNTER in book.sheet_names():
        grid = book.grid(ENCOUNTER)
        sheet = EncounterSheet.find(lambda at: grid.cell(*at))
    return sheet.typed()[:2] if sheet else ([], [])
