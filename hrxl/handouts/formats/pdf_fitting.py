"""Choosing a PDF's size of print, and what a screen does without, so that it keeps to its pages."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from typing import Any

from hrxl.errors import Refusal
from hrxl.handouts.document import Block, Cards, Chart, Document, Priority, Rule, lines_of
from hrxl.handouts.formats.pdf_data import page_data
from hrxl.handouts.options import HandoutOptions
from hrxl.names import listing
from hrxl.tables.placement import Placement

Typeset = Callable[[dict[str, Any]], bytes]

_TABLE_SIZE = 9.5
_CHANGES_SIZES = (_TABLE_SIZE, 8.5, 7.5)
_SCREEN_SIZES = (12, 11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6)
_EASY_SCREEN_SIZE = 8  # a second page beats smaller print than this
_MORE_LINES_THAN_FIT = 600


class _Printings:
    """One document, typeset at each size that is asked about."""

    def __init__(self, document: Document, paper: str, typeset: Typeset) -> None:
        self._typeset = typeset
        self._data_at = cache(partial(page_data, document, paper))
        self._printed: dict[float, bytes] = {}

    def at(self, size: float) -> bytes:
        if size not in self._printed:
            self._printed[size] = self._typeset(self._data_at(size))
        return self._printed[size]

    def fits(self, size: float, pages: int) -> bool:
        return len(re.findall(rb"/Type ?/Page\b", self.at(size))) <= pages

    def splits(self, size: float) -> int:
        """How many times a table is too wide for its column."""
        sections = self._data_at(size)["sections"]
        blocks = [block for section in sections for block in section["blocks"]]
        return sum(len(block["panels"]) - 1 for block in blocks if "panels" in block and not block["folded"])


def fitted(document: Document, options: HandoutOptions, typeset: Typeset, notes: list[str]) -> bytes:
    if document.kind == "screen":
        return _screen(_with_what_fits(document, options, typeset, notes), options, typeset)
    printings = _Printings(document, options.paper, typeset)
    sizes = _CHANGES_SIZES if document.kind == "changes" else ()
    return printings.at(next((size for size in sizes if printings.fits(size, pages=1)), _TABLE_SIZE))


def _screen(document: Document, options: HandoutOptions, typeset: Typeset) -> bytes:
    """The largest print that fits one page, or else the pages allowed, and splits no table needlessly."""
    printings = _Printings(document, options.paper, typeset)
    pages = 1 if printings.fits(_EASY_SCREEN_SIZE, 1) else options.pages
    if not printings.fits(_SCREEN_SIZES[-1], pages):
        fix = f'set some of it to "{Placement.BOOKLET.value}" or choose fewer tables'
        fix += ", or allow --pages 2" if pages == 1 else ""
        raise Refusal(f"The screen does not fit on {'one page' if pages == 1 else 'two pages'}; {fix}")
    fewest_splits = printings.splits(_EASY_SCREEN_SIZE)
    unsplit = (size for size in _SCREEN_SIZES if printings.splits(size) <= fewest_splits)
    return printings.at(next(size for size in unsplit if printings.fits(size, pages)))


def _with_what_fits(
    document: Document, options: HandoutOptions, typeset: Typeset, notes: list[str]
) -> Document:
    """The screen with as much as leaves it easy to read.

    The GM's own rules and tables go in from the shortest. The game's asides follow, if they cost no page.
    """

    def fits(trial: Document, pages: int = options.pages) -> bool:
        return _Printings(trial, options.paper, typeset).fits(_EASY_SCREEN_SIZE, pages)

    asides, own = (_blocks_of(document, priority) for priority in (Priority.ASIDE, Priority.IF_ROOM))
    own.sort(key=lambda block: (isinstance(block, Chart), lines_of(block)))
    worth_trying = bisect_left(list(accumulate(map(lines_of, own))), _MORE_LINES_THAN_FIT)
    kept = _most(worth_trying, lambda count: fits(_without(document, [*asides, *own[count:]])))
    plain = _without(document, [*asides, *own[kept:]])
    if own[kept:]:
        names = [
            block.name or block.text[:20] if isinstance(block, Rule) else block.title for block in own[kept:]
        ]
        fix = f'To keep one, set it to "{Placement.BOTH.value}".'
        notes.append(f"Left off the screen for want of room: {listing(names)}. {fix}")
    elif asides and fits(document, pages=1 if fits(plain, 1) else options.pages):
        return document
    return plain


def _blocks_of(document: Document, priority: Priority) -> list[Rule | Chart]:
    return [
        block for block in document.blocks() if not isinstance(block, Cards) and block.priority is priority
    ]


def _most(limit: int, will_do: Callable[[int], bool]) -> int:
    """The largest count up to the limit that will do, or else 0. If one will, so will any smaller."""
    if not limit or will_do(limit):
        return limit
    return bisect_left(range(1, limit), True, key=lambda count: not will_do(count))


def _without(document: Document, dropped: Sequence[Block]) -> Document:
    gone = set(map(id, dropped))
    sections = [
        replace(section, blocks=[block for block in section.blocks if id(block) not in gone])
        for section in document.sections
    ]
    return replace(document, sections=[section for section in sections if section.blocks])
