"""What a host gives a command to work with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from hrxl.campaign import Campaign
from hrxl.live.steps import Step
from hrxl.tables.cells import Cell
from hrxl.tables.grid import Area, Book, Position


class OpenWorkbook(Book, Protocol):
    """A workbook as it stands in its host. A command only reads it, and changes it by steps."""

    @property
    def campaign(self) -> Campaign: ...

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        """The formulas that call hrxl, as the host spells them."""

    def has_formula(self, sheet: str, at: Position) -> bool:
        """Whether a cell has any formula, hrxl's or not."""

    def shown(self, sheet: str, at: Position) -> Cell:
        """A cell's value."""

    def refresh_all(self) -> list[Step]:
        """The steps that bring up to date any cell which may have missed an edit."""


class Handout(NamedTuple):
    """A handout that the GM has asked for."""

    name: str  # for its file, without a suffix
    options: Mapping[str, object]  # the fields of hrxl.handouts.options.HandoutOptions
    opens: bool  # whether to show it afterwards, in a host that can
    earlier: str = ""  # the file of a handout to tell the changes since


@dataclass(frozen=True)
class Context:
    """An open workbook, where the GM is in it, and what only its host can do."""

    book: OpenWorkbook
    sheet: str  # the one in view; "" if that is not known, or is a chart
    selection: Sequence[Area]  # on that sheet
    is_protected: Callable[[str], bool]
    save_handout: Callable[[Campaign, Handout], list[Step]]
    #: What carries out each command that `declare_for_hosts` leaves to the host, by its name. It is given
    #: the context, and then the answers.
    host_commands: Mapping[str, Callable[..., list[Step]]] = field(default_factory=dict)
    separator: str = ","  # between a formula's arguments, both as read and as written
    for_gm_switch: str = "the command hrxl handout --gm"  # how to ask for a handout that keeps secrets
    show_progress: Callable[[str], None] = lambda words: None  # the host takes it away afterwards
    can_add_sheets: Callable[[], bool] = lambda: True  # Lite leaves the refusal to Excel
    #: The first cell of the array that holds a cell, for a host that lists its formula in every one of them.
    array_start: Callable[[str, Position], Position] = lambda sheet, at: at
