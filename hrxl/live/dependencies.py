"""Which tables the answers in an open workbook rest on, and so which of them an edit makes stale.

A spreadsheet knows only a function's arguments, so it cannot tell that FUMBLE reads a sheet. Nor does a
function learn which cell is calling. So the tables that an answer read are kept under its `Question`, which
can also be told from a formula's text.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from hrxl.campaign import Answer, Campaign
from hrxl.errors import Refusal
from hrxl.functions.arguments import BLANK, Argument
from hrxl.functions.name_functions import ROLLABLE_NAMES, RollableNames, rollable_names
from hrxl.names import key, match_key
from hrxl.registry import FUNCTIONS, IsRule, Target, no_rules, target_of
from hrxl.tables.catalog import SETTINGS, spec_for
from hrxl.tables.cells import is_blank
from hrxl.tables.grid import Book
from hrxl.tables.play_sheets import PLAY_SHEETS, is_play_sheet
from hrxl.tables.sheet_reads import GLANCED, OWN_RULE

#: Past this many, a function's further questions share one record. That only makes more cells stale.
MOST_QUESTIONS = 10_000


class Unknown:
    """An argument in a formula whose value only the spreadsheet could work out."""


UNKNOWN = Unknown()


class Question(NamedTuple):
    """Calls that are alike enough to share one record, such as every labelled FUMBLE("melee")."""

    function: str
    #: The first argument, after any that name a rule to run. It is None where it is not text.
    #: A formula's subject stops short of an unknown argument, and stands for all that start that way.
    subject: tuple[str | None, ...]
    is_fresh: bool | None  # whether it rolls new dice each time; None if that is not known


def question_of(name: str, arguments: Sequence[Argument | Unknown], is_rule: IsRule = no_rules) -> Question:
    target = target_of(name, arguments, is_rule)
    subject: list[str | None] = []
    for position in range(target.first + 1):
        argument = arguments[position] if position < len(arguments) and position != target.roll else None
        if argument is UNKNOWN:
            break
        text = argument.strip() if isinstance(argument, str) else ""
        subject.append(text or None)
    return Question(name, tuple(subject), _is_fresh(target, arguments))


def _is_fresh(target: Target, arguments: Sequence[Argument | Unknown]) -> bool | None:
    if target.function is None:
        return None
    if target.roll is None:
        return False
    roll = arguments[target.roll] if target.roll < len(arguments) else None
    if isinstance(roll, str):
        return not roll.strip()
    if isinstance(roll, list):  # a range for real dice
        return all(is_blank(cell) for row in roll for cell in row)
    if roll is UNKNOWN:
        return None
    return roll is None or roll is BLANK or (roll == 0 and not target.function.typed_totals)


class _QuestionSet:
    """Questions that were asked. A formula's question is `in` it if it could stand for one of them."""

    def __init__(self, asked: Iterable[Question]) -> None:
        self._starts: set[Question] = set()
        self._any_subject: set[tuple[str, bool | None]] = set()
        for function, subject, is_fresh in asked:
            for freshness in (is_fresh, None):
                self._starts.update(
                    Question(function, subject[:n], freshness) for n in range(len(subject) + 1)
                )
                if not subject:
                    self._any_subject.add((function, freshness))

    def __contains__(self, question: Question) -> bool:
        return question in self._starts or (question.function, question.is_fresh) in self._any_subject


class ChangedSheets:
    """A table's name is `in` it if that name can lead to a sheet that has changed.

    `rules` are the keys of the GM's rules that have changed with the sheets.
    """

    def __init__(
        self,
        edited: Collection[str],
        came_or_went: Collection[str],
        present: Sequence[str],
        rules: Collection[str],
    ) -> None:
        self._rules = rules
        self._keys_that_came_or_went = {key(sheet) for sheet in came_or_went}
        self._keys_that_came_or_went |= {key(sheet) for sheet in edited if sheet not in present}
        self._edited_keys = set(map(key, edited))
        self._untouched = set(map(_exact, present)) - set(map(_exact, edited))

    def __contains__(self, table: str) -> bool:
        if key(table) in self._keys_that_came_or_went:
            return True
        # Encounters and Encounter have one key, but a name that is exactly a sheet's means that sheet.
        return key(table) in self._edited_keys and _exact(table) not in self._untouched

    def was_read(self, name: str) -> bool:
        """Whether one of an answer's `tables` is a changed table or rule that it did more than glance at."""
        if name.startswith(OWN_RULE):
            return match_key(name.removeprefix(OWN_RULE)) in self._rules
        return not name.startswith(GLANCED) and name in self

    def was_glanced_at(self, name: str) -> bool:
        return name.startswith(GLANCED) and name.removeprefix(GLANCED) in self


def _exact(name: str) -> str:
    return name.strip().casefold()


class Edit:
    """What a change to some sheets means for the answers that were given before it."""

    def __init__(
        self,
        sheets: ChangedSheets,
        read: Collection[Question],
        doubted: Collection[Question],
        shakes_all: bool,
    ) -> None:
        self.sheets = sheets
        self._read = _QuestionSet(read)
        self._doubted = _QuestionSet(doubted)
        self._shakes_all = shakes_all
        self._functions = {question.function for question in (*read, *doubted)}

    def __bool__(self) -> bool:
        """Whether any answer can have changed."""
        return self._shakes_all or bool(self._functions)

    def concerns(self, function: str) -> bool:
        """Whether any answer of this function can have changed."""
        return self._shakes_all or function in self._functions

    def was_read_by(self, question: Question) -> bool:
        """Whether an answer read a changed sheet. Only that is reason enough to lose an unlabelled roll."""
        return question in self._read

    def may_change(self, question: Question) -> bool:
        """Whether an answer read a changed sheet, or may rest on one in a way that leaves no record."""
        return (
            question in self._read
            or question in self._doubted
            or (self._shakes_all and not question.is_fresh)
        )


class RecordingCampaign(Campaign):
    """A campaign that remembers which tables its answers read."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self._tables: dict[Question, set[str]] = {}
        self._refused: set[Question] = set()
        # An outdated record is kept until its question is asked again, in case its cells are never reached.
        self._outdated: set[Question] = set()
        self._listed: RollableNames | None = None  # the names that cells show, if that is known

    def answer(self, name: str, arguments: Sequence[Argument]) -> Answer:
        answer = self.rehearse(name, arguments)
        if self._listed is None and ROLLABLE_NAMES in answer.tables:
            self._listed = self._names_now()
        return answer

    def rehearse(self, name: str, arguments: Sequence[Argument]) -> Answer:
        """Answers a call for the record, with no cell to show the answer."""
        answer = super().answer(name, arguments)
        if answer.tables:
            question = question_of(name, arguments, self.is_rule)
            self.record(question, answer.tables, is_refused=answer.refusal is not None)
        return answer

    def record(self, question: Question, tables: Iterable[str], is_refused: bool = False) -> None:
        """Adds to a question's record, since other arguments and other dice lead to other tables."""
        if question not in self._tables and len(self._tables) >= MOST_QUESTIONS:
            question = question._replace(subject=())
        if question in self._outdated:
            self._outdated.remove(question)
            self._refused.discard(question)
            self._tables[question].clear()
        self._tables.setdefault(question, set()).update(tables)
        if is_refused:
            self._refused.add(question)

    def has_record_of(self, question: Question) -> bool:
        return question in self._tables

    def edit_of(
        self, sheets: Collection[str], came_or_went: Collection[str] = (), rules: Collection[str] = ()
    ) -> Edit:
        """What is stale now that these sheets have changed, and some have been added, renamed or removed.

        `rules` are the keys of the GM's rules that changed with them. The caller must have the stale cells
        calculated again, for their records start anew.
        """
        changed = ChangedSheets(sheets, came_or_went, self.rulebook.book.sheet_names(), rules)
        read = [asked for asked, tables in self._tables.items() if any(map(changed.was_read, tables))]
        listing = [asked for asked, tables in self._tables.items() if ROLLABLE_NAMES in tables]
        if listing and self._have_names_changed([*sheets, *came_or_went]):
            read += listing
        self._outdated.update(read)
        doubted = [
            asked for asked, tables in self._tables.items() if any(map(changed.was_glanced_at, tables))
        ]
        if came_or_went:  # the refusal of a missing table suggests the sheet with the nearest name
            doubted += self._refused
        # EXPLAIN("Morale",7) has its dice if that is a table, and not if it is a rule.
        if came_or_went or rules:
            explaining = [asked for asked in (*read, *doubted) if FUNCTIONS[asked.function].explains]
            doubted += [asked._replace(is_fresh=not asked.is_fresh) for asked in explaining]
        # Settings states the format. With hrxl's other sheets, it also makes a workbook a campaign.
        shakes_all = SETTINGS in changed or any(
            spec_for(name) or name in PLAY_SHEETS for name in came_or_went
        )
        return Edit(changed, read, doubted, shakes_all)

    def _have_names_changed(self, sheets: Collection[str]) -> bool:
        """Whether a change to these sheets has added, renamed or removed something to roll.

        Any sheet can become a table. To recalculate for every entry would cost the GM Excel's undo list.
        """
        with suppress(Refusal):
            if all(map(is_play_sheet, sheets)) and self.rulebook.is_campaign:
                return False
        before, self._listed = self._listed, self._names_now()
        return before is None or before != self._listed

    def _names_now(self) -> RollableNames | None:
        try:
            return rollable_names(self.rulebook)
        except Refusal:
            return None
