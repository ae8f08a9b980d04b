"""A roll table as the virtual tabletops can hold one: closed ranges, and one text for each."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from hrxl.dice.expression import MOST_SIDES, Expression, Term, terms
from hrxl.dice.notation import reads_as_digits
from hrxl.dice.wording import spell
from hrxl.names import listing
from hrxl.secrecy import BookSecrets
from hrxl.tables.results import Again, Link, Part, Words, link_to, links_in, only_order, split_result
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Row, Table

BLANK = "—"
CERTAIN = Fraction(1)
_MOST_SPELLED_OUT = 20_000
Parts = tuple[Part, ...]


class Outcome(NamedTuple):
    low: int
    high: int
    chance: Fraction
    parts: Parts


@dataclass
class PortableTable:
    """A whole table with its result columns joined, or one `column` of it."""

    table: RollTable
    secrets: BookSecrets
    column: str | None = None
    stem: str = ""  # of its file
    title: str = ""  # its name in Foundry
    slug: str = ""  # its name in Roll20
    block_id: str = ""  # in Obsidian
    remarks: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.table.name} - {self.column}" if self.column else self.table.name

    def remark(self, words: str) -> None:
        if words not in self.remarks:
            self.remarks.append(words)

    def outcomes(self) -> list[Outcome]:
        """Each range of rolls, with its chance and its one text."""
        table = self.table
        chances = [table.chance(entry) for entry in table.entries]
        chances[-1] += 1 - sum(chances)  # all that an exploding die rolls past the last row
        outcomes = [
            Outcome(low, high, chance * share, parts)
            for (low, high, row), chance in zip(table.entries, chances, strict=True)
            for parts, share in self._results(row)
        ]
        if any(isinstance(part, Again) for outcome in outcomes for part in outcome.parts):
            self.remark('"roll again" stays as words; roll again by hand')
        return outcomes

    def _results(self, row: Row) -> list[tuple[Parts, Fraction]]:
        """The row's one text; or, where a column says "roll again", each text that it can come to."""
        headings = [self.column] if self.column else row.said_once(self.table.result_columns)
        texts = {heading: text for heading in headings if (text := row.text(heading))}
        orders = {heading: only_order(text) for heading, text in texts.items()}
        if not texts:
            self.remark(f"a blank result is written as {BLANK}")
            return [((Words(BLANK),), CERTAIN)]
        if len(texts) == 1 or (all(orders.values()) and len(set(orders.values())) == 1):
            return [(split_result(next(iter(texts.values()))), CERTAIN)]
        results: list[tuple[Parts, Fraction]] = [((), CERTAIN)]
        for heading, text in texts.items():
            order = orders[heading]
            options = (
                self._rerolled(heading, order, len(results)) if order else [(split_result(text), CERTAIN)]
            )
            results = [
                ((*parts, Words("; "), *more) if parts else more, share * part)
                for parts, share in results
                for more, part in options
            ]
        return results

    def _rerolled(self, heading: str, order: Again, so_far: int) -> list[tuple[Parts, Fraction]]:
        """What a cell that says "roll again" can come to: in a joined text, it would reroll every column."""
        table = self.table
        if order.times == 1 and so_far * len(table.entries) ** 2 <= _MOST_SPELLED_OUT:
            texts = [(entry.row.text(heading), table.chance(entry)) for entry in table.entries]
            final = [(text, chance) for text, chance in texts if not only_order(text)]
            is_plain = all(text and (only_order(text) or order).times == 1 for text, _ in texts)
            if is_plain and (total := sum(chance for _, chance in final)):
                return [(split_result(text), chance / total) for text, chance in final]
        return [((link_to(table.name, heading, order.times),), CERTAIN)]

    def keeps_its_die(self, outcomes: Sequence[Outcome]) -> bool:
        return not self.table.weighted and len(outcomes) == len(self.table.entries)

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
        if not self.table.weighted:
            self.remark(f"its die {self.table.die} has become 1d{tops[-1]}, with the same chances")
        ranges = zip(outcomes, pairwise(tops), strict=True)
        return f"1d{tops[-1]}", [each._replace(low=low + 1, high=high) for each, (low, high) in ranges]


#: Finds the exported table that a link means.
LinkTarget = Callable[[Link], PortableTable]


def portables(table: RollTable, secrets: BookSecrets) -> Iterator[PortableTable]:
    """The table, then each of its result columns if it has several."""
    whole = PortableTable(table, secrets)
    columns = table.result_columns
    if len(columns) > 1:
        whole.remark(
            "a result is one text there, so its columns are joined, and each is also a table of its own"
        )
    others = [h for h in table.headings if h not in (table.roll_heading, *columns)]
    if left_out := [heading for heading in others if any(row.text(heading) for row in table.rows)]:
        whole.remark(f"only results are exported, not {listing(left_out)}; --to csv keeps every column")
    if _has_secrets(table, None, secrets):
        whole.remark("its GM-only rows and columns are in it; keep it from the players")
    yield whole
    if len(columns) > 1:
        yield from (PortableTable(table, secrets, column) for column in columns)


def _has_secrets(table: RollTable, column: str | None, secrets: BookSecrets) -> bool:
    """Whether a mark hides any of the results, or of a column that is asked for by name."""
    own = secrets[table]
    if own.whole and own.reasons:
        return True
    headings = [*table.result_columns, *filter(None, [column])]
    return any(own.hides_cell(row, heading) for heading in headings for row in table.rows)


def is_open(portable: PortableTable) -> bool:
    """Whether players may see all of an exported table, and of each table or column that it rolls on."""
    secrets = portable.secrets
    parts = [(portable.table, portable.column)]
    for table, column in parts:  # grows as nested tables are met
        if secrets[table].hides_table or _has_secrets(table, column, secrets):
            return False
        for link in links_of(table):
            inner = secrets.rulebook.roll_table(link.table)
            part = inner, inner.heading(link.column) if link.column else None
            if part not in parts:
                parts.append(part)
    return True


def links_of(table: Table) -> Iterator[Link]:
    if isinstance(table, RollTable):
        for heading in table.result_columns:
            for row in table.rows:
                yield from links_in(row.text(heading))


def notation(dice: Expression, spell_term: Callable[[Term], str | None]) -> str | None:
    """The dice in another tool's notation, or None if it has none for them."""
    spelled = {term: spell_term(term) for term in terms(dice)}
    if None in spelled.values():
        return None
    text = spell(dice, lambda term: spelled[term] or "").replace("×", "*")
    return None if "/" in text else text  # the others do not round a division down


def common_term(term: Term) -> str | None:
    """Dice that every tool writes alike: plain ones, Fate dice, and the highest or lowest kept."""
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


def with_count(formula: str) -> str:
    """1d20 for d20, as a table's own die is usually written."""
    return re.sub(r"(?<!\d)d", "1d", formula)
