"""What a GM can ask of a handout."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hrxl.campaign import Campaign
    from hrxl.handouts.document import Record

KINDS = ("booklet", "screen", "tracker", "cards", "tables", "workbook", "changes")
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}  # millimetres

#: In an .xlsx handout's properties. Only a workbook that bears it is ever written over.
WORKBOOK_MARK = "hrxl handout"


@dataclass(frozen=True)
class HandoutOptions:
    kind: str | None = None  # None: by the other options and the format
    gm: bool = False
    paper: str = "A4"
    pages: int = 2  # the most that a screen may take
    tables: Sequence[str] = ()
    casters: Sequence[str] = ()
    leave_out: Sequence[str] = ()
    since: "Campaign | Record | None" = None  # an earlier workbook, or what an earlier handout printed
    template: Path | None = None
    fonts: Sequence[Path] = ()
