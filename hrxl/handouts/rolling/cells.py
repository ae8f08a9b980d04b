"""A result's text as the parts that a web page's script puts together."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hrxl.dice.expression import Constant, Expression, Field, Name, Operation, nodes, terms
from hrxl.dice.totals import odds_of
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.results.brackets import (
    Calculation,
    Choice,
    Grammar,
    Meaning,
    Rolled,
    Setting,
    expressions_in,
)
from hrxl.functions.results.narration import number_held, number_written, shows_dice
from hrxl.functions.results.references import TableReference
from hrxl.functions.results.table_rolls import Roll
from hrxl.handouts.audience import ASK_THE_GM, Audience
from hrxl.handouts.charts import rows_in_order, shown_headings
from hrxl.rules.dice_words import is_dice_alone
from hrxl.secrecy.bracket_secrets import has_column
from hrxl.tables.cells import is_number, text_of
from hrxl.tables.layout import is_as_written
from hrxl.tables.results import Again, InlineDice, Link, Part, only_order, split_result
from hrxl.tables.roll_column import plain_faces
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Row
from hrxl.wording import printable

TableColumn = tuple[RollTable, str]
#: Runs of equally likely numbers, each as its lowest, its highest, and the chance of any of them.
Runs = list[list[float]]

_MOST_TOTALS = 20_000  # of the dice in a result; wilder ones would swell the page
_SECRET_PLACE = -1


class BeyondThePage(Exception):
    """Raised at what only a cell can roll."""


@dataclass
class Needs:
    """What a roll on one column may come to."""

    columns: dict[TableColumn, None] = field(default_factory=dict)  # that it rolls on or reads, in order
    sets: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)  # the names that must have been set
    mentions: set[str] = field(default_factory=set)  # every name that it shows, totals too
    has_secret: bool = False
    uses_a_secret: bool = False  # a name that some secret cell sets too
    is_beyond_the_page: bool = False


def places_of(table: RollTable, audience: Audience) -> dict[Row, int]:
    """Where each row that the audience sees is printed."""
    return {row: at for at, row in enumerate(filter(audience.sees_row, rows_in_order(table)))}


class OddsStore:
    """Keeps each set of odds once. Its parts know them by their places in `runs`."""

    def __init__(self) -> None:
        self.runs: list[Runs] = []
        self._places: dict[str, int] = {}

    def of_dice(self, dice: Expression, is_a_tables_die: bool = False) -> int:
        if (name := spell(dice)) not in self._places:
            runs = _runs_of(dice)
            if len(runs) > _MOST_TOTALS and not is_a_tables_die:
                raise BeyondThePage
            self._add(name, runs)
        return self._places[name]

    def of_rows(self, chances: dict[int, Fraction]) -> int:
        """The odds of the places of a table's rows."""
        runs = [[place, place, float(chance)] for place, chance in chances.items()]
        if (name := str(runs)) not in self._places:
            self._add(name, runs)
        return self._places[name]

    def _add(self, name: str, runs: Runs) -> None:
        self._places[name] = len(self.runs)
        self.runs.append(runs)


def _runs_of(dice: Expression) -> Runs:
    if faces := plain_faces(dice):
        return [[faces[0], faces[-1], 1]]
    odds = odds_of(dice)
    runs: list[list[int]] = []
    for total, weight in sorted(odds.weights.items()):
        if runs and runs[-1][1:] == [total - 1, weight]:
            runs[-1][1] = total
        else:
            runs.append([total, total, weight])
    return [[low, high, (high - low + 1) * weight / odds.denominator] for low, high, weight in runs]


class TextPacker:
    """Packs results, which may be cells of a `table`, and notes what it `needs`."""

    def __init__(self, audience: Audience, odds: OddsStore, table: RollTable | None = None) -> None:
        self._audience = audience
        self._odds = odds
        self._table = table
        self._brackets: dict[str, Any] = {}
        self.needs = Needs()

    def cell(self, row: Row, heading: str) -> list[Any]:
        if not self._audience.sees_cell(row, heading):
            return [self._secret()]
        text, cell = printable(row.text(heading)), row.cell(heading)
        if is_number(cell) and text and text != text_of(cell):
            return [{"words": text, "number": number_held(row, heading, cell)}]
        if is_as_written(heading):
            return [text] if text else []
        if order := only_order(text):
            return [{"again": order.times, "ignoring": order.ignoring, "only": True}]
        return self.text(text, may_roll_again=True)

    def text(self, text: str, may_roll_again: bool = False) -> list[Any]:
        try:
            return self._parts(text, may_roll_again)
        except (BeyondThePage, Refusal):  # such as dice whose odds are too much work
            self.needs.is_beyond_the_page = True
            return []

    def _secret(self) -> str:
        self.needs.has_secret = True
        return ASK_THE_GM

    def _parts(self, text: str, may_roll_again: bool = False) -> list[Any]:
        number = number_written(text)
        if number is not None and str(number) != text:
            return [{"words": text, "number": number}]
        return [self._part(part, may_roll_again) for part in split_result(text)]

    def _part(self, part: Part, may_roll_again: bool) -> Any:
        if isinstance(part, Again) and may_roll_again:
            return {"text": part.text, "again": part.times, "ignoring": part.ignoring}
        if isinstance(part, InlineDice) and not isinstance(part.dice, int):
            return self._dice(part.dice, part.text)
        if isinstance(part, Link):
            if part.text not in self._brackets:
                self._brackets[part.text] = self._bracket(part.text)
            return self._brackets[part.text]
        return part.text

    def _dice(self, dice: Expression, notation: str) -> dict[str, Any]:
        """Dice, with their notation if the campaign shows it."""
        is_shown = shows_dice(self._audience.rulebook)
        return {"dice": self._odds.of_dice(dice), "text": notation if is_shown else ""}

    def _bracket(self, text: str) -> Any:
        brackets = self._audience.brackets
        meanings, unset = brackets.within(text, self._table), brackets.with_no_name_set(text)
        if not meanings:
            raise BeyondThePage
        return self._meaning(meanings[0], unset[0] if unset else None)

    def _meaning(self, meaning: Meaning, unset: Meaning | None = None) -> Any:
        """Packs a bracket. It is `unset` instead for as long as its name has not been set."""
        if any(isinstance(node, Operation) for each in expressions_in(meaning) for node in nodes(each)):
            raise BeyondThePage
        if self._audience.hides(meaning, self._table):
            return self._secret()
        match meaning:
            case Setting(name, sign, to):
                self.needs.sets.add(name.key)
                value = self._meaning(to, unset.to if isinstance(unset, Setting) else None)
                return {"set": name.key, "sign": int(f"{sign}1") if sign else 0, "to": value}
            case Calculation(Name() | Field() as named) if isinstance(unset, Rolled):
                # [[gem]] is the name once that is set, and until then the table Gems.
                return self._name(named, is_needed=False) | {"otherwise": self._meaning(unset)}
            case _ if unset not in (None, meaning):
                raise BeyondThePage
            case Grammar(letter):
                return {"letter": letter}
            case Choice(options):
                return {"options": [self._parts(option) for option in options]}
            case Rolled(TableReference() as reference) if is_dice_alone(meaning.times):
                return self._roll(reference, meaning)
            case Calculation(Constant(str(words))):
                return {"words": words}
            case Calculation(Name() | Field() as named):
                return self._name(named)
            case Calculation(dice, text) if is_dice_alone(dice):
                return self._dice(dice, text if terms(dice) else "")
        raise BeyondThePage

    def _name(self, named: Name | Field, is_needed: bool = True) -> dict[str, Any]:
        audience, key = self._audience, (named.name if isinstance(named, Field) else named).key
        setters = audience.brackets.setters(key, self._table)
        seen = [each for each in setters if audience.gm or not audience.bracket_secrets.hides_setter(each)]
        self.needs.uses_a_secret |= len(seen) < len(setters)
        part: dict[str, Any] = {"name": key, "total": audience.brackets.campaign_names.is_total(key)}
        self.needs.mentions.add(key)
        if is_needed and not part["total"]:
            self.needs.uses.add(key)
        if isinstance(named, Field):
            tables = (each for setter in seen for each in setter.tables if has_column(each, named.heading))
            part["columns"] = {
                printable(each.name): self._place_of(each, each.heading(named.heading)) for each in tables
            }
        return part

    def _place_of(self, table: RollTable, heading: str) -> int:
        """The place of a column that the page will now have to read."""
        self._audience.require_sound(table)
        headings = shown_headings(table, self._audience)
        if heading not in headings:  # it is the die's, or empty notes
            raise BeyondThePage
        self.needs.columns[table, heading] = None
        return headings.index(heading)

    def roll(self, roll: Roll) -> dict[str, Any]:
        """One roll on a table. Raises BeyondThePage."""
        table = roll.table
        if not is_dice_alone(roll.modifier):
            raise BeyondThePage
        seen = [heading for heading in roll.columns if self._audience.sees_column(table, heading)]
        self.needs.has_secret |= len(seen) < len(roll.columns)
        part = {"table": printable(table.name), "columns": [self._place_of(table, each) for each in seen]}
        if roll.modifier == 0 and roll.dice is None:
            return part
        return part | {"rows": self._odds.of_rows(self._chances(roll))}

    def _roll(self, reference: TableReference, rolled: Rolled) -> dict[str, Any]:
        roll = Roll.on(reference.table, reference.column, reference.modifier)
        part = self.roll(roll)
        more: dict[str, Any] = {}
        if rolled.times != 1 or rolled.is_different:
            more["times"] = self._dice(
                rolled.times, "" if isinstance(rolled.times, int) else rolled.times_text
            )
        if rolled.is_different:
            more["different"] = self._odds.of_rows(self._chances_of_results(roll))
        return part | more

    def _chances(self, roll: Roll) -> dict[int, Fraction]:
        places, chances = places_of(roll.table, self._audience), defaultdict[int, Fraction](Fraction)
        for row, chance in roll.chances().items():
            chances[places.get(row, _SECRET_PLACE)] += chance
        return chances

    def _chances_of_results(self, roll: Roll) -> dict[int, Fraction]:
        """The chance of each different result, by the place of the first row that has it."""
        places, chances = places_of(roll.table, self._audience), defaultdict[int, Fraction](Fraction)
        firsts: dict[tuple[str, ...], int] = {}
        for row, chance in roll.chances().items():
            if not all(self._audience.sees_cell(row, heading) for heading in roll.columns):
                raise BeyondThePage  # it cannot tell whether two secrets are the same
            if not roll.is_reroll(row):
                chances[firsts.setdefault(tuple(map(row.text, roll.columns)), places[row])] += chance
        return chances
