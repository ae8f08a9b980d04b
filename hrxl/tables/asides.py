"""Leaving out a table's asides: the banners, totals and remarks that are written among and under its rows."""

import re
from typing import NamedTuple

from hrxl.tables.body import Body, Lead, is_words
from hrxl.tables.cells import Cell, is_blank
from hrxl.tables.results import Words, split_result
from hrxl.tables.spans import read_span
from hrxl.tables.total_rows import (
    FEWEST_FOR_A_SUM,
    could_add_up,
    is_heaviest,
    is_total,
    match_total,
    may_be_unlabelled_total,
    results_saying_total,
    total_label,
)

#: A cell that overrules secrecy marks. It is never a result, so that typing one changes no answer.
NOT_SECRET = re.compile(r"\W*not\s+(?:a\s+)?secrets?\s?[:=–—-](?P<words>.+)", re.IGNORECASE | re.DOTALL)
_REMARK_MARK = re.compile(
    r"(\*+|[†‡])[^*]+$|\W*((note|remark|comment|source|tip|to ?do)s? ?:|(notes|remarks)$|n\.?b\b)",
    re.IGNORECASE,
)
_ADVICE = re.compile(r"(\(.*\)|(roll|re-?roll|use|add|see|only|ignore|remember|weights) .*)$", re.IGNORECASE)
_MOST_CLOSING_ASIDES = 30  # rows
# Guesses, in words. "Red dragon" may be a row set apart, and "They all flee." is as short as a result.
_LONGEST_NAME = 2
_SHORTEST_SENTENCE = 4
_LONGEST_KEY = 7

_IS_A_TOTAL = "this row is a total, so it is left out; if it is a result, reword it"
_IS_A_REMARK = "this row is a remark, so it is left out; if it is not, fill in the rest"
_MAY_BE_A_TOTAL = 'this is read as a result; if it is a total, type "Total:" to have it left out'
_MAY_BE_A_REMARK = 'this is read as a result with a weight of 1; if it is a remark, start it with "Note:"'


def leave_out_asides(body: Body, lead: Lead) -> None:
    """Leaves out the rows that are not results, each with a note for the GM."""
    _leave_out_banners(body, lead)
    if lead is Lead.STEPS:
        return
    labels = results_saying_total(body) if lead is Lead.WEIGHTS else {}
    for row, label in labels.items():
        if label.is_sure:
            body.leave_out(row, label.column, _IS_A_TOTAL)
    _ClosingRows(body, lead).leave_out_asides()
    if labels:
        last = max(labels)
        if last not in body.left_out and is_heaviest(body, last):
            body.note(last, labels[last].column, _MAY_BE_A_TOTAL)


def lookup_lead(body: Body) -> Lead:
    """What a GM's look-up table goes by: numbers if it has a range, and no names but those of asides."""
    has_ranges = False
    for row in range(len(body.rows)):
        cell = body.cell(row, body.lead_column)
        if spans := read_span(cell):
            has_ranges = has_ranges or spans[0].low != spans[0].high
        elif not (is_blank(cell) or len(body.filled(row)) == 1 or _labels_an_aside(cell)):
            return Lead.NAMES
    return Lead.NUMBERS if has_ranges else Lead.NAMES


def _labels_an_aside(cell: Cell) -> bool:
    return bool(match_total(cell) or _REMARK_MARK.match(str(cell)))


def _leave_out_banners(body: Body, lead: Lead) -> None:
    """Leaves out words that are alone in a column of numbers or merged across from it, and "Not secret:"."""
    column = body.lead_column
    may_be_merged = bool(body.grid.merged)
    is_numeric = lead.is_numeric
    if not (is_numeric or may_be_merged):
        return
    for row, cells in enumerate(body.rows):
        if is_numeric and column < len(cells):
            cell = cells[column]
            if isinstance(cell, str) and not cell[:1].isdigit() and is_words(cell):
                if len(body.filled(row)) == 1 and not re.match(r"\W*\d", cell):
                    body.leave_out(row, column, _IS_A_REMARK)
                elif match_total(cell):
                    body.leave_out(row, column, _IS_A_TOTAL)
            elif is_blank(cell) and _say_only_not_secret(filled := body.filled(row)):
                body.leave_out(row, min(filled), _IS_A_REMARK)
        if may_be_merged and row not in body.left_out and _is_merged_banner(body, row, lead):
            body.leave_out(row, min(body.filled(row)), _IS_A_REMARK)


def _say_only_not_secret(filled: dict[int, Cell]) -> bool:
    return bool(filled) and all(NOT_SECRET.match(str(cell)) for cell in filled.values())


def _is_merged_banner(body: Body, row: int, lead: Lead) -> bool:
    """Whether all that a row holds is words, merged across from the lead column."""
    area = body.area(row, body.lead_column)
    if area is None:
        return False
    covered = {column for column in body.headings if body.area(row, column) == area}
    filled = body.filled(row)
    if len(covered) < 2 or not filled or not covered.issuperset(filled):
        return False
    if not lead.is_numeric and len(covered) * 2 <= len(body.headings):  # only room for a long name
        return False
    return is_words(filled[min(filled)])


class _LoneWords(NamedTuple):
    column: int
    text: str


def _lone_words(body: Body, row: int) -> _LoneWords | None:
    """The words of a row that has nothing else, or that starts with a label such as Note:."""
    filled = body.filled(row)
    column = min(filled, default=0)
    text = filled.get(column)
    if not isinstance(text, str) or not is_words(text):
        return None
    is_one_cell = len({body.first_cell(row, each) for each in filled}) == 1
    is_label = column == body.lead_column and text.rstrip().endswith(":") and _REMARK_MARK.match(text)
    return _LoneWords(column, text.strip()) if is_one_cell or is_label else None


class _ClosingRows:
    """Parts a table's results from the totals and remarks that close it.

    The last rows that could be asides start as `_suspects`. While any of them proves to be a result, the
    first joins `_results`, and the rest are judged again.
    """

    def __init__(self, body: Body, lead: Lead) -> None:
        self._body, self._lead = body, lead
        rows = body.kept()
        start = self._first_suspect(rows)
        self._results, self._suspects = rows[:start], rows[start:]

    def _first_suspect(self, rows: list[int]) -> int:
        body, start = self._body, len(rows)
        while start > max(1, len(rows) - _MOST_CLOSING_ASIDES) and self._may_be_aside(rows[start - 1]):
            start -= 1
        if self._lead is not Lead.WEIGHTS or any(total_label(body, row) for row in rows[start:]):
            return start
        last = start - 1  # it may be a total with no label
        return last if last >= FEWEST_FOR_A_SUM and could_add_up(body, rows[last], rows[:last]) else start

    def _may_be_aside(self, row: int) -> bool:
        body, filled = self._body, self._body.filled(row)
        if self._lead is Lead.RESULTS:
            return bool(total_label(body, row)) and len(filled) > 1
        if self._lead is Lead.WEIGHTS and list(filled) == [body.lead_column]:
            return True
        return bool(total_label(body, row) or _lone_words(body, row))

    def leave_out_asides(self) -> None:
        """Leaves out the longest run of asides that ends the table."""
        while self._suspects:
            if asides := self._suspects_as_asides():
                for row, column, message in asides:
                    self._body.leave_out(row, column, message)
                return
            row = self._suspects.pop(0)
            self._note_doubt(row)
            self._results.append(row)

    def _suspects_as_asides(self) -> list[tuple[int, int, str]]:
        """Each suspect's row, column and reason to be left out; or nothing, if one of them is a result."""
        body, before = self._body, self._suspects[0] - 1
        label = total_label(body, before) if before in body.left_out else None
        is_past_the_end = label is not None and not label.is_subtotal
        asides = []
        for row in self._suspects:
            is_apart = body.has_gap(before, row)
            words = _lone_words(body, row)
            if is_total(body, self._lead, row, self._results):
                asides.append((row, body.first_words_column(row), _IS_A_TOTAL))
                is_past_the_end = True
            elif words and (is_past_the_end or self._is_remark(words, is_apart)):
                asides.append((row, words.column, _IS_A_REMARK))
                is_past_the_end = is_past_the_end or (is_apart and self._lead.is_numeric)
            else:
                return []
        return asides

    def _is_remark(self, words: _LoneWords, is_apart: bool) -> bool:
        """Whether lone words are no result. `is_apart` says that a blank row parts them from the results."""
        body, (column, text) = self._body, words
        if _REMARK_MARK.match(text) or NOT_SECRET.match(text):
            return True
        length = len(text.split())
        is_wordy = length >= _SHORTEST_SENTENCE
        is_odd_sentence = is_wordy and _has_full_stop(text.rstrip(")")) and not self._has_sentences(column)
        if not self._lead.is_numeric:
            is_too_long_for_a_key = column == body.lead_column and length > _LONGEST_KEY
            return is_odd_sentence or (is_apart and is_too_long_for_a_key)
        if column == body.lead_column:
            return is_apart or is_wordy
        if body.has_blank_lead(self._results):  # then a row needs no roll or weight here
            return is_apart and is_odd_sentence
        calls_for_rolls = any(not isinstance(part, Words) for part in split_result(text))
        if is_odd_sentence or (is_wordy and _ADVICE.match(text) and not calls_for_rolls):
            return True
        if self._lead is Lead.WEIGHTS:
            return is_apart and length > _LONGEST_NAME and not body.has_gap(0, self._results[-1])
        return is_apart

    def _has_sentences(self, column: int) -> bool:
        return any(_has_full_stop(str(self._body.cell(row, column))) for row in self._results)

    def _note_doubt(self, row: int) -> None:
        """Tells of a last row that is kept, though it may be a total or has no weight."""
        body = self._body
        if self._lead is not Lead.WEIGHTS:
            return
        filled = body.filled(row)
        if body.weight(row, body.lead_column):
            if may_be_unlabelled_total(body, row, self._results):
                body.note(row, body.first_words_column(row), _MAY_BE_A_TOTAL)
        elif body.lead_column not in filled and not body.has_blank_lead(self._results):
            body.note(row, min(filled), _MAY_BE_A_REMARK)


def _has_full_stop(text: str) -> bool:
    return text.endswith((".", "!"))
