"""How cells look. One rule holds on every sheet: a yellow cell is the GM's to fill in."""

from functools import cache
from typing import Any, NamedTuple

from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

# Arial, or a font of the same widths, comes with every host, so text fits its cell everywhere.
FONT = "Arial"

INK, GREY, FAINT, WHITE = "1F2933", "5F6B7A", "A5AEB9", "FFFFFF"
NAVY, MIST, RULE, BLUE = "24364B", "EEF2F6", "D5DBE3", "1F5FA8"
YELLOW, GOLD = "FFF9DB", "DCC879"
RED, PALE_RED = "A61B1B", "FDE3E1"
GREEN, PALE_GREEN = "1E6B3A", "E1F3E6"
AMBER, PALE_AMBER = "8A4B00", "FFE2BD"

_TOPIC_COLOURS = {
    "campaign": "5F6B7A",
    "dice and tables": "5F6B7A",
    "combat": "B23A34",
    "wounds": "B85C1E",
    "magic": "6A4A9E",
    "characters": "2E7D4F",
    "mass combat": "7A5C2E",
}
_OWN_TABLE = "13797F"

AS_TEXT = "@"  # what is typed stays as typed: 1-5 does not become a date


def topic_colour(topic: str | None) -> str:
    """The colour of a topic's tabs and headings. A GM's own tables have one of their own."""
    return _TOPIC_COLOURS.get((topic or "").lower(), _OWN_TABLE)


class Look(NamedTuple):
    size: float = 10
    bold: bool = False
    colour: str = INK
    fill: str | None = None
    border: str | None = None
    across: str = "left"
    down: str = "center"
    wrap: bool = False
    shrink: bool = False
    indent: int = 0
    number: str = "General"

    def but(self, **changes: Any) -> "Look":
        return self._replace(**changes)

    @property
    def centred(self) -> "Look":
        return self.but(across="center")

    def apply(self, target: Any) -> None:
        """Dress a cell, or a whole column."""
        target.font, target.fill, target.border, target.alignment = _parts(self)
        target.number_format = self.number


@cache
def _parts(look: Look) -> tuple[Font, PatternFill, Border, Alignment]:
    side = Side("thin", look.border) if look.border else Side()
    return (
        Font(FONT, look.size, bold=look.bold, color=look.colour),
        PatternFill("solid", fgColor=look.fill) if look.fill else PatternFill(),
        Border(side, side, side, side),
        Alignment(look.across, look.down, wrap_text=look.wrap, shrink_to_fit=look.shrink, indent=look.indent),
    )


PLAIN = Look()
TITLE = Look(size=16, bold=True, colour=WHITE, fill=NAVY)
SUBTITLE = Look(size=9, colour=RULE, fill=NAVY, wrap=True)
SECTION = Look(size=11, bold=True, colour=NAVY)
HEADING = Look(size=9, bold=True, colour=NAVY, fill=RULE, wrap=True)
CAPTION = Look(size=8, colour=GREY, down="bottom")
LABEL = Look(size=9, colour=GREY, across="right")
NOTE = Look(size=9, colour=GREY, wrap=True, down="top")
LINK = Look(colour=BLUE)
INPUT = Look(fill=YELLOW, border=GOLD, shrink=True)
NUMBER_INPUT = INPUT.centred
TEXT_INPUT = INPUT.but(number=AS_TEXT)
RESULT = Look(fill=MIST, border=WHITE, shrink=True)
NUMBER_RESULT = RESULT.centred
WORDS_RESULT = RESULT.but(size=9, wrap=True, shrink=False)

Tint = tuple[str, str | None]  # the text's colour and the cell's
BAD: Tint = (RED, PALE_RED)
GOOD: Tint = (GREEN, PALE_GREEN)
WARNING: Tint = (AMBER, PALE_AMBER)
FADED: Tint = (FAINT, None)
SWITCHED_OFF: Tint = ("7B8794", MIST)  # still easy to read, since a GM reads a rule to decide on it


def tint_rule(when: str, tint: Tint) -> Any:
    return Rule("expression", formula=[when], dxf=_tint_style(tint), stopIfTrue=True)


@cache
def _tint_style(tint: Tint) -> DifferentialStyle:
    colour, fill = tint
    background = PatternFill("solid", fgColor=fill, bgColor=fill) if fill else None
    return DifferentialStyle(font=Font(color=colour), fill=background)
