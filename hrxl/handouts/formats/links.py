"""Finding where a rule's words name a table or a rule of the same handout, so that they can be links."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hrxl.handouts.document import PART_OF_A_TABLE, Chart, Document, Rule, Section


class Span(NamedTuple):
    """Some of a rule's words, and the place among the document's blocks that they lead to, if any."""

    text: str
    target: int | None = None


class Links:
    """A name is a link in "the Gems table", "roll on Gems", "see Gems" and "follow the rule Falling"."""

    def __init__(self, document: Document) -> None:
        self._tables: dict[str, list[tuple[Section, int]]] = {}
        self._rules: dict[str, int] = {}
        blocks = [(section, *each) for section, placed in document.placed() for each in placed]
        for section, place, block in blocks:
            if isinstance(block, Rule) and block.name:
                self._rules[block.name.lower()] = place
            for name in _names_of(block) if isinstance(block, Chart) else ():
                self._tables.setdefault(name.lower(), []).append((section, place))
        tables, rules = (_any_of(names) for names in (self._tables, self._rules))
        self._mention = re.compile(
            rf"(?<!\w)(?P<titled>{tables}) table\b"
            rf"|(?:(?<=\bon )|(?<=\bon the )|(?<=\bsee )|(?<=\bconsult ))"
            rf"(?!(?-i:[a-z]))(?P<table>{tables})(?!\w)"
            rf"|(?:(?<=\[roll on )|(?<=\[see ))(?P<bracketed>{tables})(?!\w)"
            rf"|(?<=\bthe rule )(?P<rule>{rules})(?!\w)",
            re.IGNORECASE,
        )

    def spans(self, text: str, section: Section) -> list[Span]:
        """The words of a rule in that section, cut at each link."""
        spans, done = [], 0
        for found in self._mention.finditer(text):
            name = found[str(found.lastgroup)].lower()
            target = self._rules.get(name) if found["rule"] else self._nearest_table(name, section)
            spans += [Span(text[done : found.start()]), Span(found[0], target)]
            done = found.end()
        return [span for span in (*spans, Span(text[done:])) if span.text]

    def _nearest_table(self, name: str, section: Section) -> int | None:
        places = self._tables.get(name, [])
        return next((place for where, place in places if where is section), places[0][1] if places else None)


def _names_of(chart: Chart) -> list[str]:
    """Its title, and that of the table which it is a part of."""
    part = PART_OF_A_TABLE.fullmatch(chart.title)
    return [chart.title, part["table"]] if part else [chart.title]


def _any_of(names: Iterable[str]) -> str:
    """A pattern for the longest of the names that fits."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
