"""What differs between two versions of a handout.

Each version holds only what its audience could see then. But something public then may be secret now,
so old text is quoted only if it shares no word with what is now secret alone.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience
from hrxl.handouts.document import Block, Chart, Rule, Section
from hrxl.handouts.left_out import cells_outside, filled_tables, unread_sheets
from hrxl.handouts.rule_changes import Quotable, rule_changes
from hrxl.names import match_key
from hrxl.wording import printable, sentences, series

_MOST_LISTED = 60  # changed cells of one table
_SHORTEST_SECRET = 3  # characters; anything shorter turns up in public text by chance
_UNQUOTED = "(something else)"


def changes(old: Sequence[Section], new: Sequence[Section], audience: Audience) -> Section:
    """The section that tells what has changed between two versions' sections."""
    quotable = _quotable(audience)
    blocks: list[Block] = [*rule_changes(old, new, quotable)]
    lists = []
    old_charts, new_charts = charts_in(old), charts_in(new)
    for name, chart in new_charts.items():
        if name not in old_charts:
            blocks.append(Rule(chart.title, "This table is new."))
            continue
        summary, cells = _chart_changes(old_charts[name], chart, quotable)
        if summary:
            blocks.append(Rule(chart.title, summary))
        if cells:
            lists.append(cells)
    gone = [chart.title for name, chart in old_charts.items() if name not in new_charts]
    blocks += [Rule(title, "This table is no longer in these pages.") for title in gone if quotable(title)]
    return Section("What has changed", [*blocks, *lists] or [Rule("", "Nothing in these pages has changed.")])


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", printable(text).casefold()))


def _quotable(audience: Audience) -> Quotable:
    """Gives the test of whether old text can be quoted without telling what is secret now."""
    if audience.gm:
        return lambda text: True
    public: set[str] = set()
    secret: set[str] = set()
    for table in filled_tables(audience.rulebook):
        is_seen = audience.sees(table)
        (public if is_seen else secret).add(table.name)
        for heading in table.headings:
            is_open = is_seen and audience.sees_column(table, heading)
            (public if is_open else secret).add(heading)
            for row in table.rows:
                if is_open and audience.sees_cell(row, heading):
                    with suppress(Refusal):  # a broken cell, in a table that is not printed
                        public.add(audience.text(row, heading))
                else:
                    secret.update([row.text(heading), audience.words(row.text(heading))])
    secret.update(_outside_tables(audience))
    secret_words = _words(" ".join(secret)) - _words(" ".join(public))
    secret_texts = {text for text in secret - public if len(text) >= _SHORTEST_SECRET}

    def quotable(text: str) -> bool:
        return not (_words(text) & secret_words or any(each in text for each in secret_texts))

    return quotable


def _outside_tables(audience: Audience) -> Iterator[str]:
    """The GM's text that is in no table, such as notes and a second table on a sheet."""
    rulebook = audience.rulebook
    for table in filled_tables(rulebook):
        if not table.spec or audience.secrets[table].reasons:
            yield from (table.grid.shown(*at) for at in cells_outside(table))
    for name in unread_sheets(rulebook):
        yield name
        yield from (cell for row in rulebook.book.grid(name).rows for cell in row if isinstance(cell, str))


def charts_in(sections: Iterable[Section]) -> dict[str, Chart]:
    return {
        match_key(block.title): block
        for each in sections
        for block in each.blocks
        if isinstance(block, Chart)
    }


def _rows_by_name(chart: Chart) -> dict[tuple[str, int], dict[str, str]]:
    """Each row's cells by heading, under its name and its count among rows of that name."""
    seen: Counter[str] = Counter()
    rows = {}
    columns = slice(chart.keys, -1 if chart.rolled else None)  # a rolled table's last is its chance
    for row in chart.rows:
        name = " ".join(row[: chart.keys])
        seen[name] += 1
        rows[name, seen[name]] = dict(zip(chart.headings[columns], row[columns], strict=True))
    return rows


def _chart_changes(old: Chart, new: Chart, quotable: Quotable) -> tuple[str, Chart | None]:
    """What to say of the table as a whole, and a list of the cells that differ."""
    before, now = _rows_by_name(old), _rows_by_name(new)
    old_headings, new_headings = (list(next(iter(rows.values()), ())) for rows in (before, now))
    shared = [heading for heading in new_headings if heading in old_headings]

    def whole(cells: dict[str, str], headings: list[str]) -> str:
        return "; ".join(filter(None, (cells[heading] for heading in headings)))

    lines = []
    for name, cells in now.items():
        if name not in before:
            lines.append([name[0], "—", whole(cells, new_headings)])
            continue
        for heading in (heading for heading in shared if before[name][heading] != cells[heading]):
            place = name[0] if len(new_headings) == 1 else f"{name[0]}: {heading}"
            lines.append([place, before[name][heading] or "—", cells[heading] or "—"])
    gone = [[name[0], whole(cells, shared), "—"] for name, cells in before.items() if name not in now]
    is_rewritten = len(lines) + len(gone) > _MOST_LISTED
    added = [heading for heading in new_headings if heading not in old_headings] if before else []
    dropped = [each for each in old_headings if each not in new_headings and quotable(each)] if now else []
    summary = sentences(
        new.rolled and new.headings[0] != old.headings[0] and f"It is now rolled with {new.headings[0]}",
        added and f"New columns: {series(added)}",
        dropped and f"Columns dropped: {series(dropped)}",
        is_rewritten and "Much of it has changed; read it afresh",
    )
    if is_rewritten:
        return summary, None
    lines = [[place, was if quotable(was) else _UNQUOTED, text] for place, was, text in lines]
    lines += [line for line in gone if quotable(line[0]) and quotable(line[1])]
    if not lines:
        return summary, None
    return summary, Chart(
        f"Changes to {new.title}", [" ".join(new.headings[: new.keys]), "Was", "Now"], lines
    )
