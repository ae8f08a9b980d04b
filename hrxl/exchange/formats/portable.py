"""A roll table as the virtual tabletops can hold one: closed ranges, and one text for each."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from hrxl.dice.expression import MOST_SIDES, Expression, Term, terms
from hrxl.dice.notation import reads_as_digits
from hrxl.dice.wording import spell
from hrxl.exchange.formats.portable_results import Nested, Parts, ResultConverter
from hrxl.functions.results.table_rolls import Roll
from hrxl.names import listing
from hrxl.rules.bracket_words import modifier_words
from hrxl.secrecy import BookBrackets, BookSecrets, BracketSecrets
from hrxl.tables.layout import without_as_written
from hrxl.tables.results import Again, Words, only_order
from hrxl.tables.roll_table import RollEntry, RollTable
from hrxl.tables.table import Row

BLANK = "—"
CERTAIN = Fraction(1)
_MOST_SPELLED_OUT = 20_000


class Outcome(NamedTuple):
    low: int
    high: int
    chance: Fraction
    parts: Parts


@dataclass(eq=False)
class PortableTable:
    """A whole table with its result columns joined, or one `column` of it, perhaps with a `modifier`."""

    table: RollTable
    secrets: BookSecrets
    brackets: BookBrackets
    column: str | None = None
    modifier: Expression = 0
    stem: str = ""  # of its file
    title: str = ""  # its name in Foundry
    slug: str = ""  # its name in Roll20
    block_id: str = ""  # in Obsidian
    remarks: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        name = f"{self.table.name} - {without_as_written(self.column)}" if self.column else self.table.name
        return name if self.modifier == 0 else f"{name} {modifier_words(self.modifier)}"

    def remark(self, words: str) -> None:
        if words not in self.remarks:
            self.remarks.append(words)

    @cached_property
    def _converter(self) -> ResultConverter:
        return ResultConverter(self.table, self.brackets, self.remark)

    @cached_property
    def _entries(self) -> list[tuple[RollEntry, Fraction]]:
        """Each range of rolls with its chance. With a modifier they are only numbered, one for each row."""
        if self.modifier == 0:
            return [(entry, self.table.chance(entry)) for entry in self.table.entries]
        chances = Roll.on(self.table, modifier=self.modifier).chances()
        return [(RollEntry(at, at, row), chances[row]) for at, row in enumerate(chances, 1)]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Each range of rolls, with its chance and its one text."""
        chances = [chance for _, chance in self._entries]
        chances[-1] += 1 - sum(chances)  # all that an exploding die rolls past the last row
        outcomes = [
            Outcome(low, high, chance * share, parts)
            for ((low, high, row), _), chance in zip(self._entries, chances, strict=True)
            for parts, share in self._results(row)
        ]
        if any(isinstance(part, Again) for outcome in outcomes for part in outcome.parts):
            self.remark('"roll again" stays as words; roll again by hand')
        return outcomes

    @property
    def nested(self) -> Iterator[Nested]:
        """Each roll on a table that its results call for."""
        return (part for outcome in self.outcomes for part in outcome.parts if isinstance(part, Nested))

    @property
    def has_secrets(self) -> bool:
        """Whether players may not see all of it, or its words name something that they may not see."""
        if self.secrets[self.table].hides_table or _has_marks(self.table, self.column, self.secrets):
            return True
        judge, table = BracketSecrets(self.brackets, self.secrets.__getitem__), self.table
        met = self._converter.brackets_met if self.outcomes else ()
        return any(
            judge.hides(meaning, table) for text in met for meaning in self.brackets.within(text, table)
        )

    def _results(self, row: Row) -> list[tuple[Parts, Fraction]]:
        """The row's one text; or, where a column says "roll again", each text that it can come to."""
        headings = [self.column] if self.column else row.said_once(self.table.result_columns)
        texts = {heading: text for heading in headings if (text := row.text(heading))}
        orders = {
            heading: None if heading in self.table.as_written else only_order(text)
            for heading, text in texts.items()
        }
        parts_of = self._converter.parts
        if not texts:
            self.remark(f"a blank result is written as {BLANK}")
            return [((Words(BLANK),), CERTAIN)]
        if len(texts) == 1 or (all(orders.values()) and len(set(orders.values())) == 1):
            return [(parts_of(text, heading), CERTAIN) for heading, text in texts.items()][:1]
        results: list[tuple[Parts, Fraction]] = [((), CERTAIN)]
        for heading, text in texts.items():
            order = orders[heading]
            options = (
                self._rerolled(heading, order, len(results))
                if order
                else [(parts_of(text, heading), CERTAIN)]
            )
            results = [
                ((*parts, Words("; "), *more) if parts else more, share * part)
                for parts, share in results
                for more, part in options
            ]
        return results

    def _rerolled(self, heading: str, order: Again, so_far: int) -> list[tuple[Parts, Fraction]]:
        """What a cell that says "roll again" can come to: in a joined text, it would reroll every column."""
        if order.times == 1 and so_far * len(self._entries) ** 2 <= _MOST_SPELLED_OUT:
            texts = [(entry.row.text(heading), chance) for entry, chance in self._entries]
            final = [(text, chance) for text, chance in texts if not only_order(text)]
            is_plain = all(text and (only_order(text) or order).times == 1 for text, _ in texts)
            if is_plain and (total := sum(chance for _, chance in final)):
                return [(self._converter.parts(text, heading), chance / total) for text, chance in final]
        return [((Nested(self.table, heading, self.modifier, order.times),), CERTAIN)]

    def keeps_its_die(self, outcomes: Sequence[Outcome]) -> bool:
        return not self.table.weighted and self.modifier == 0 and len(outcomes) == len(self.table.entries)

    def counts(self, outcomes: Sequence[Outcome]) -> list[int]:
        """Whole numbers in the ratio of the chances: out of 36 for 2d6."""
        dice = self.table.dice
        total = math.prod(len(term.faces) ** (term.count * term.digits) for term in terms(dice))
        least = math.lcm(*{outcome.chance.denominator for outcome in outcomes})
        if total > MOST_SIDES or total % least:
            total = least
        if total <= MOST_SIDES:
            return [int(outcome.chance * total) for outcome in outcomes]
        room = MOST_SIDES - len(outcomes)
        self.remark("its chances are rounded to whole numbers out of about a million")
        return [max(1, round(outcome.chance * room)) for outcome in outcomes]

    def on_one_die(self, outcomes: Sequence[Outcome]) -> tuple[str, list[Outcome]]:
        """The same chances on one plain die, for a tool that cannot roll the table's own."""
        counts = self.counts(outcomes)
        scale = 2 if reads_as_digits(sum(counts)) else 1
        tops = list(accumulate((count * scale for count in counts), initial=0))
        if not self.table.weighted and self.modifier == 0:
            self.remark(f"its die {self.table.die} has become 1d{tops[-1]}, with the same chances")
        ranges = zip(outcomes, pairwise(tops), strict=True)
        return f"1d{tops[-1]}", [each._replace(low=low + 1, high=high) for each, (low, high) in ranges]


#: Finds the exported table that a link means.
LinkTarget = Callable[[Nested], PortableTable]


def portables(table: RollTable, secrets: BookSecrets, brackets: BookBrackets) -> Iterator[PortableTable]:
    """The table, then each of its result columns if it has several."""
    whole = PortableTable(table, secrets, brackets)
    columns = table.result_columns
    if len(columns) > 1:
        whole.remark(
            "a result is one text there, so its columns are joined, and each is also a table of its own"
        )
    others = [h for h in table.headings if h not in (table.roll_heading, *columns)]
    if left_out := [heading for heading in others if any(row.text(heading) for row in table.rows)]:
        whole.remark(f"only results are exported, not {listing(left_out)}; --to csv keeps every column")
    if {claim.row for claim in table.claims} - {entry.row for entry in table.entries}:
        whole.remark("a row that only a modifier reaches is left out of the plain table; --to csv keeps it")
    if _has_marks(table, None, secrets):
        whole.remark("its GM-only rows and columns are in it; keep it from the players")
    yield whole
    if len(columns) > 1:
        yield from (PortableTable(table, secrets, brackets, column) for column in columns)


def _has_marks(table: RollTable, column: str | None, secrets: BookSecrets) -> bool:
    """Whether a mark hides any of the results, or of a column that is asked for by name."""
    own = secrets[table]
    if own.whole and own.reasons:
        return True
    headings = [*table.result_columns, *filter(None, [column])]
    return any(own.hides_cell(row, heading) for heading in headings for row in table.rows)


def is_open(portable: PortableTable, target: LinkTarget) -> bool:
    """Whether players may see all of an exported table, and of each table or column that it rolls on."""
    found = [portable]
    for each in found:  # grows as nested tables are met
        found += [inner for inner in dict.fromkeys(map(target, each.nested)) if inner not in found]
    return not any(each.has_secrets for each in found)


def notation(dice: Expression, spell_term: Callable[[Term], str | None]) -> str | None:
    """The dice in another tool's notation, or None if it has none for them."""
    spelled = {term: spell_term(term) for term in terms(dice)}
    if None in spelled.values():
        return None
    text = spell(dice, lambda term: spelled[term] or "").replace("×", "*")
    return None if "/" in text else text  # the others do not round a division down


def common_term(term: Term) -> str | None:
    """Dice that every tool writes alike: plain ones, Fate dice, and the highest or lowest kept."""
    if term.advantage and term.count == term.kept == 1:
        return common_term(_as_two_dice(term))
    if term.successes or term.advantage:
        return None
    if term.reroll or term.explode or term.floor is not None or term.cap is not None:
        return None
    if term.digits > 1 or reads_as_digits(len(term.faces)) or (term.drop_lowest and term.drop_highest):
        return None
    keep = ""
    if term.drop_lowest:
        keep = f"kh{term.count - term.drop_lowest}"
    elif term.drop_highest:
        keep = f"kl{term.count - term.drop_highest}"
    count = "" if term.text.startswith("d") else term.count
    return f"{count}d{'F' if term.faces[0] < 0 else len(term.faces)}{keep}"


def _as_two_dice(term: Term) -> Term:
    """One die with advantage or disadvantage as two dice, of which one is kept."""
    return replace(
        term,
        text="2",
        count=2,
        advantage=0,
        drop_lowest=int(term.advantage > 0),
        drop_highest=int(term.advantage < 0),
    )


def with_count(formula: str) -> str:
    """1d20 for d20, as a table's own die is usually written."""
    return re.sub(r"(?<!\d)d", "1d", formula)
