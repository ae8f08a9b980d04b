"""A table as its audience sees it on the page."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from hrxl.functions.results.table_rolls import Roll
from hrxl.handouts.audience import Audience
from hrxl.handouts.document import PART_OF_A_TABLE, Block, Chart, Section
from hrxl.tables.layout import GM_ONLY, is_as_written, without_as_written
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.results import Again, table_rolls_in
from hrxl.tables.roll_table import RollTable
from hrxl.tables.spans import Span
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.table import Row, Table
from hrxl.wording import percent, printable, sentences, span


class TableExcerpt(NamedTuple):
    """A table, or some rows of a look-up table."""

    table: Table
    rows: tuple[Row, ...] | None = None
    in_common: str | None = None  # a column in which the rows agree; its value joins the title


def chart_of(excerpt: TableExcerpt, audience: Audience, typeset: bool = True) -> Chart:
    """Makes the printed form of an excerpt.

    To `typeset` is to tidy a bundled table for print: real dashes, signs, and only the columns in play.
    """
    table, title = excerpt.table, printable(excerpt.table.name)
    # A variant that is not in force may name a table that is gone. Passages check the one that is.
    is_of_variants = bool(table.spec and table.spec.is_of_variants and not table.problems)
    audience.require_sound(table, () if is_of_variants else excerpt.rows)
    if isinstance(table, RollTable):
        return _roll_chart(table, audience)
    assert isinstance(table, LookupTable)
    rows = [row for row in (table.rows if excerpt.rows is None else excerpt.rows) if audience.sees_row(row)]
    columns = {heading: [audience.text(row, heading) for row in rows] for heading in audience.headings(table)}
    if typeset and table.spec and rows:
        columns = {
            heading: _typeset(table, heading, cells)
            for heading, cells in columns.items()
            if any(cells) and _is_in_play(table, heading, audience)
        }
    if rows and excerpt.in_common in columns:
        title += f" ({columns.pop(str(excerpt.in_common))[0]})"
    keys = [heading for heading in table.key if heading in columns]
    headings = keys + [heading for heading in columns if heading not in keys]
    return Chart(
        title=title,
        headings=[_heading(table, heading, audience) for heading in headings],
        rows=list(zip(*(columns[heading] for heading in headings), strict=True)),
        caption=_caption(table, audience),
        keys=max(1, len(keys)),
    )


def _is_in_play(table: Table, heading: str, audience: Audience) -> bool:
    return heading not in table.columns or audience.rulebook.includes(table.columns[heading].module)


def _typeset(table: Table, heading: str, cells: list[str]) -> list[str]:
    """A bundled column's cells with real dashes, signs and times signs."""
    kind = table.columns[heading].type if heading in table.columns else None
    if kind == "range":
        return [re.sub(r"^(\d+)(?: to |-)(\d+)$", r"\1–\2", cell) for cell in cells]
    if kind == "dice":
        return [cell.replace("x", "×") if "max" not in cell else cell for cell in cells]
    if kind == "integer" and (
        table.columns[heading].is_signed or any(cell.startswith("-") for cell in cells)
    ):
        return [re.sub(r"^(?=[1-9])", "+", cell).replace("-", "−") for cell in cells]
    return cells


def die_name(table: RollTable) -> str:
    """The die as a heading. One with 66 faces must not pass for d66, which is two dice read as digits."""
    return f"1–{table.entries[-1].high}" if table.die.startswith("d0") else printable(table.die)


def rows_in_order(table: RollTable) -> list[Row]:
    """A roll table's rows as they are printed: from the lowest roll, and then any with no weight."""
    return list(dict.fromkeys([*(claim.row for claim in table.claims), *table.rows]))


def shown_headings(table: RollTable, audience: Audience) -> list[str]:
    return [heading for heading in audience.headings(table) if heading != table.roll_heading]


def _roll_chart(table: RollTable, audience: Audience) -> Chart:
    headings = shown_headings(table, audience)
    rolls: dict[Row, list[str]] = defaultdict(list)
    for totals, row in table.claims:
        rolls[row].append(_rolls_in_words(totals))
    chances = Roll.on(table).chances()
    seen = [row for row in rows_in_order(table) if audience.sees_row(row)]
    past_the_die = {row for row in seen if row in rolls and row not in chances}
    rows = [
        [
            ", ".join(rolls[row]) or "—",
            *(audience.text(row, heading) for heading in headings),
            "—" if row in past_the_die else percent(chances.get(row, Fraction(0))),
        ]
        for row in seen
    ]
    rolls_again = any(
        isinstance(part, Again) for text in _rolling_cells(table, audience) for part in table_rolls_in(text)
    )
    return Chart(
        title=printable(table.name),
        headings=[die_name(table), *(_heading(table, heading, audience) for heading in headings), "Chance"],
        rows=rows,
        caption=_caption(table, audience),
        footnote=sentences(
            len(rows) < len(table.rows) and "On any other roll, ask the GM",
            rolls_again and "Chances are for one throw of the dice, before rolling again",
            bool(past_the_die) and "Only a roll with a modifier reaches a row that has no chance",
        ),
        rolled=True,
    )


def _rolls_in_words(totals: Span) -> str:
    """Words a row's rolls, with those past the die's ends, since a modifier can carry a roll there."""
    low, high = totals
    if math.isinf(high):
        return "any" if math.isinf(low) else span(int(low), int(low)) + "+"
    return span(int(high), int(high)) + " or less" if math.isinf(low) else span(int(low), int(high))


def _heading(table: Table, heading: str, audience: Audience) -> str:
    """The heading as printed. A bundled column's name has lost its mark, so the GM's copy gets it back."""
    if heading in table.columns and heading != GM_ONLY and audience.secrets[table].hides_column(heading):
        return f"{printable(heading)} (GM)"
    return printable(without_as_written(heading) or heading)


def _caption(table: Table, audience: Audience) -> str:
    return "Hidden from players." if audience.secrets[table].hides_table else ""


def _rolling_cells(table: Table, audience: Audience) -> Iterator[str]:
    """Each visible cell that may call for a roll on a table."""
    if isinstance(table, StepsTable):  # its cells are printed as they were typed
        return
    for heading in audience.headings(table):
        for row in () if is_as_written(heading) else table.rows:
            if audience.sees_cell(row, heading) and table_rolls_in(text := row.text(heading)):
                yield text


def with_nested(tables: Iterable[Table], audience: Audience) -> list[Table]:
    """The tables, then all that they send the audience to."""
    found = list(dict.fromkeys(tables))
    for table in found:  # it grows
        for text in _rolling_cells(table, audience):
            found += [inner for inner in dict.fromkeys(audience.tables_in(text, table)) if inner not in found]
    return found


def with_twins_merged(section: Section) -> Section:
    """The section with one chart for each set that differ only in title: Spell slots (Bard, Cleric)."""
    blocks: list[Block] = []
    places: dict[object, int] = {}
    for block in section.blocks:
        title = PART_OF_A_TABLE.fullmatch(block.title) if isinstance(block, Chart) else None
        if title and isinstance(block, Chart) and not block.rolled:
            content = title["table"], tuple(block.headings), tuple(map(tuple, block.rows)), block.caption
            if (at := places.setdefault(content, len(blocks))) < len(blocks):
                first = blocks[at]
                assert isinstance(first, Chart)
                blocks[at] = replace(first, title=f"{first.title[:-1]}, {title['part']})")
                continue
        blocks.append(block)
    return replace(section, blocks=blocks)
