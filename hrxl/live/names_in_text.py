"""Follows a renamed sheet where text names it, as in INDIRECT("Log!B2"), ROLLTABLE("Gems") or [[Gems]].

A spreadsheet mends only true references. Text is rewritten where it surely names the sheet; where it only
may, the methods here find it, so that the GM can be told.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hrxl.errors import Refusal
from hrxl.formula.calls import Call, call_target, find_calls
from hrxl.formula.in_text import (
    is_bare_link,
    leading_sheet,
    names_a_workbook,
    renamed_reference,
    settles_its_sheet,
    without_workbook,
)
from hrxl.formula.references import range_signs
from hrxl.formula.tokens import Span, splice, text_literal, text_value, texts_in, tokens
from hrxl.tables.results import bracketed, rename_links, tables_mentioned

Kind = Literal["sheet", "table"]

#: The built-in functions that take a sheet in text, and in which argument.
_BUILT_INS = {"INDIRECT": 0, "HYPERLINK": 0, "SHEET": 0, "ADDRESS": 4}
_TAKE_A_BARE_NAME = ("SHEET", "ADDRESS")


class NamingArgument(NamedTuple):
    call: Call
    number: int
    kind: Kind

    @property
    def opening_text(self) -> tuple[Span, str] | None:
        """The text in quotes that it starts with."""
        start = self.call.arguments[self.number].start
        for token in tokens(self.call.formula[start:]):
            if token.kind == "text":
                start += token.start
                return Span(start, start + len(token.text)), text_value(token.text)
            if token.kind != "space":
                break
        return None

    @property
    def is_worked_out(self) -> bool:
        """Whether the name is known only when the formula is computed."""
        if (text := self.call.literal(self.number)) is not None:
            # Either may mean something else: "[book.xlsx]Log!B2" another workbook, and "#Log" a defined name.
            return self.kind == "sheet" and (names_a_workbook(text) or is_bare_link(text))
        if self.kind == "table":
            written = self.call.argument(self.number)
            return not list(range_signs(written)) or any(part.kind == "function" for part in tokens(written))
        opening = self.opening_text
        return not (opening and settles_its_sheet(opening[1]))


def naming_arguments(formula: str, separator: str) -> Iterator[NamingArgument]:
    """The arguments that take the name of a sheet or a table as text."""
    for call in find_calls(formula, separator, _BUILT_INS):
        if call.argument(_BUILT_INS[call.name]):
            yield NamingArgument(call, _BUILT_INS[call.name], "sheet")
    for call in find_calls(formula, separator):
        number = call_target(call).table
        if number is not None and call.argument(number):
            yield NamingArgument(call, number, "table")


@dataclass
class Renaming:
    """The new names of `sheets`, and the names by which `tables` must now be called, by their old ones."""

    sheets: dict[str, str] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    sheet_for: Callable[[str], str | None] = str  # the sheet that a table's name meant before

    def formula(self, formula: str, separator: str = ",") -> str:
        """The formula with each text that surely names a renamed sheet rewritten."""
        texts = dict(texts_in(formula))
        if not texts:
            return formula
        new = {span: self.links(text) for span, text in texts.items()}
        for argument in naming_arguments(formula, separator):
            if opening := argument.opening_text:
                new[opening[0]] = self._argument(argument, new[opening[0]])
        return splice(formula, [(span, text_literal(new[span])) for span in new if new[span] != texts[span]])

    def _argument(self, argument: NamingArgument, text: str) -> str:
        function, is_whole = argument.call.name, argument.call.literal(argument.number) is not None
        if function == "INDIRECT" or (function == "HYPERLINK" and text.startswith("#")):
            return text if is_bare_link(text) else renamed_reference(text, self.sheets)
        if argument.kind == "table" and is_whole:
            return self.table(text)
        if function in _TAKE_A_BARE_NAME and is_whole:
            return self._sheet(text) or text
        return text

    def _sheet(self, name: str) -> str | None:
        return next((new for old, new in self.sheets.items() if old.casefold() == name.casefold()), None)

    def table(self, reference: str) -> str:
        """The new spelling of "Table", "Table[Column]" or "Table+2"."""
        return self.links(bracketed(reference))[2:-2]

    def _table(self, name: str) -> str:
        new = self.tables.get(self._meant(name))
        return new if new and new.casefold() != name.casefold() else name

    def _is_table(self, name: str) -> bool:
        return bool(self._meant(name))

    def _meant(self, name: str) -> str:
        try:
            return self.sheet_for(name) or ""
        except Refusal:  # it could be either of two sheets, so it meant neither
            return ""

    def links(self, text: str, names: Container[str] = ()) -> str:
        """A result with its [[links]] rewritten. `names` are the keys of those that win over a table."""
        return rename_links(text, self._table, names, self._is_table) if self.tables else text

    def may_name(self, text: str, kind: Kind) -> bool:
        """Whether a formula that is given this text could take it for the old name of a sheet or table."""
        items = [item.strip() for item in {text, *text.split(",")}]  # a dropdown's list is one text
        if kind == "table":
            links = (bracketed(item) for item in items if "[[" not in item)
            names = (name for link in links for name in tables_mentioned(link, self._is_table))
            return any(self._table(name) != name and self._meant(name) in self.sheets for name in names)
        items = [without_workbook(item) for item in items]
        return any(
            self._sheet(leading_sheet(item)) or renamed_reference(item, self.sheets) != item for item in items
        )
