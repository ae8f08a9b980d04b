"""A handout before it has a format. Everything in it is plain text that its audience may see."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from hrxl.tables.grid import Grid

TICK_BOX = "□"
UNTITLED = "House rule"  # the name of a rule that has none, among rules that do
PART_OF_A_TABLE = re.compile(r"(?P<table>.+) \((?P<part>[^()]+)\)")  # a title such as Spell slots (Bard)

_LETTERS_A_LINE, _LINES_A_PAGE = 90, 50  # roughly, in the booklet
_LINES_OF_A_TITLE, _LINES_OF_A_NARROW_ROW = 3, 0.4  # narrow tables stand side by side
_MOST_PAGES_WITH_NO_COVER = 4
_DIGEST_LENGTH = 8


class Priority(IntEnum):
    """How much a handout wants a rule or a table. Only a screen, being short of room, has degrees."""

    OUT = 0
    ASIDE = 1  # a game's finer points
    IF_ROOM = 2  # the GM's own
    IN = 3


@dataclass(frozen=True)
class Rule:
    """A paragraph, with a name in the margin if it has one."""

    name: str
    text: str
    computed: bool = False  # worded by hrxl, from the tables
    odds: str = ""  # a line of them
    buttons: Sequence[int] = field(default=(), compare=False)  # their places among the document's `rolls`
    priority: Priority = field(default=Priority.IN, compare=False)
    workings: str = field(default="", compare=False)  # for a rule that runs, a digest of its rows


@dataclass(frozen=True)
class Tally:
    """Marks a caster's table of levels. A GM's template may read the pool, and each row's cost."""

    pool: float
    costs: Sequence[float]


@dataclass(frozen=True)
class Chart:
    """A printed table. Its first `keys` columns name the row, and repeat when a wide one is split."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    footnote: str = ""
    keys: int = 1
    rolled: bool = False  # the first column is the roll and the last its chance
    form: bool = False  # ruled lines to write on
    tally: Tally | None = None  # the last column is tick boxes
    priority: Priority = field(default=Priority.IN, compare=False)


@dataclass(frozen=True)
class Cards:
    """A sheet of like cards to cut out. Each of `uses` is a cost and what it buys."""

    title: str
    uses: Sequence[tuple[str, str]]
    count: int = 9


Block = Rule | Chart | Cards


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    new_page: bool = False


@dataclass(frozen=True)
class Record:
    """What a handout printed. It travels in the file, so that a later handout can tell what has changed."""

    kind: str
    gm: bool
    sections: Sequence[Section]
    tables: Sequence[str] = ()  # that were asked for by name
    left_out: Sequence[str] = ()  # a digest of each name, which is itself no business of the reader's


@dataclass(frozen=True)
class Document:
    kind: str
    title: str
    subtitle: str
    sections: Sequence[Section]
    rolls: Mapping[str, object] = field(default_factory=dict)  # what a web page's script needs
    sheets: Sequence[Grid] = ()  # in the GM's copy of the workbook, the sheets that are not tables
    record: Record | None = None

    @property
    def has_contents(self) -> bool:
        """Whether it is long enough for a cover, with a list of contents."""
        lines = sum(map(lines_of, self.blocks())) + _LINES_OF_A_TITLE * len(self.sections)
        return self.kind in ("booklet", "workbook") and lines > _MOST_PAGES_WITH_NO_COVER * _LINES_A_PAGE

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.blocks

    def placed(self) -> Iterator[tuple[Section, list[tuple[int, Block]]]]:
        """Each section with its blocks, and with each block its place among all, by which links know it."""
        start = 0
        for section in self.sections:
            yield section, list(enumerate(section.blocks, start))
            start += len(section.blocks)

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each piece of text, after the name of the place where a GM would look for it."""
        yield "the campaign's name", self.title
        for section in self.sections:
            yield section.title, section.title
            for block in section.blocks:
                if isinstance(block, Rule):
                    yield section.title, f"{block.name} {block.text} {block.odds}".rstrip()
                elif isinstance(block, Cards):
                    yield from ((block.title, text) for _, text in block.uses)
                else:
                    for line in ([block.title, block.caption], block.headings, *block.rows):
                        yield block.title, " ".join(line)


def lines_of(block: Block) -> float:
    """About how many lines of a booklet's page it takes."""
    if isinstance(block, Rule):
        return 1 + len(block.text + block.odds) / _LETTERS_A_LINE
    if isinstance(block, Cards):
        return _LINES_A_PAGE
    rows = (_LINES_OF_A_NARROW_ROW + sum(map(len, row)) / _LETTERS_A_LINE for row in block.rows)
    return _LINES_OF_A_TITLE + sum(rows)


def digest_of(text: str) -> str:
    """Enough to tell later whether a text is the same."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]
