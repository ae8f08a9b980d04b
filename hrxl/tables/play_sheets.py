"""A campaign's sheets that are for playing, and are never tables whatever is typed on them."""

import re
from functools import lru_cache
from typing import NamedTuple

BLANK_TABLE = "Blank table"
ENCOUNTER, PAST_FIGHTS, FIGHT_FORECAST = "Encounter", "Past fights", "Fight forecast"
#: How Roll again knows a strip of Play, in every format.
ROLL_NUMBER_CAPTION, REAL_DICE_CAPTION = "Roll no.", "Real dice"


class PlaySheet(NamedTuple):
    """An upgrade replaces a sheet only if the workbook is older than the format that last `changed` it."""

    since: int
    changed: int
    module: str | None = None  # a campaign without it has the sheet hidden
    holds_play: bool = True  # what a GM types there is the game's record, so a replaced copy stays in sight


PLAY_SHEETS = {
    "Start": PlaySheet(since=1, changed=3, holds_play=False),
    "Play": PlaySheet(since=1, changed=3),
    ENCOUNTER: PlaySheet(since=2, changed=3),
    PAST_FIGHTS: PlaySheet(since=3, changed=3),
    FIGHT_FORECAST: PlaySheet(since=3, changed=3, holds_play=False),
    "Log": PlaySheet(since=2, changed=3),
    "Castings": PlaySheet(since=2, changed=3),
    "Battle": PlaySheet(since=2, changed=3, module="Mass combat"),
    "Battle map": PlaySheet(since=2, changed=3, module="Mass combat"),
    "Compare": PlaySheet(since=2, changed=3, module="Critical hits", holds_play=False),
    "Functions": PlaySheet(since=1, changed=3, holds_play=False),
    "Lists": PlaySheet(since=1, changed=3, holds_play=False),
    BLANK_TABLE: PlaySheet(since=1, changed=1, holds_play=False),
}

_NAMES = frozenset(name.casefold() for name in PLAY_SHEETS)
_REPLACED = re.compile(r"Old (.+?)(?: \d+)?")
_COPIED = re.compile(r"(.+?)(?: \(\d+\)|_\d+)")  # as Excel and LibreOffice name a copy


def replaced_name(name: str) -> str:
    """What an upgrade calls the copy that it keeps of a play sheet."""
    return f"Old {name}"


@lru_cache(maxsize=1024)
def is_play_sheet(sheet: str) -> bool:
    """Whether a campaign's sheet is one of these, or a copy that an upgrade or the GM has kept."""
    if (found := _REPLACED.fullmatch(sheet)) and (original := PLAY_SHEETS.get(found[1])):
        return original.changed > original.since
    if (found := _COPIED.fullmatch(sheet)) and (original := PLAY_SHEETS.get(found[1])):
        return original.holds_play
    return sheet.strip().casefold() in _NAMES
