"""Writing a table as a note for Obsidian's Dice Roller. `markdown` reads such notes."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from hrxl.dice.expression import Expression, Term, bounds
from hrxl.dice.wording import spell
from hrxl.exchange.formats.portable import LinkTarget, PortableTable, common_term, notation, with_count
from hrxl.exchange.formats.portable_results import Nested, PortablePart, unrolled_words
from hrxl.tables.results import InlineDice
from hrxl.tables.table import Table

_MARKDOWN = r"[\\`*_\[\]<>|#$~^&]|=(?==)|%(?=%)"
# The Dice Roller finds `dice: behind a backslash too, and puts a nested result in with JavaScript's
# replace(), to which $' means "the rest of the text".
_MARKUP = re.compile(rf"{_MARKDOWN}|(?<=`dice):|(?<=\$)'")
_NEGATIVE_NUMBER = re.compile(r"(^|[*(])-")


def block_id_for(name: str) -> str:
    """The name in small Latin letters, digits and hyphens, which may leave nothing."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9]+", letters)).lower()


def linkable(name: str) -> str:
    """The name without what the Dice Roller changes in a link: round brackets, entities and a suffix."""
    name = re.sub(r"[()]", " ", unicodedata.normalize("NFC", name))
    if html.unescape(name) != name:  # "Traps&notes" holds &not
        name = name.replace("&", " & ")
    return re.sub(r"(?i)\.(?=md\b)", " ", name)


def write_obsidian(portable: PortableTable, target: LinkTarget) -> bytes:
    table, outcomes = portable.table, portable.outcomes
    keeps_its_die = portable.keeps_its_die(outcomes) and bounds(table.dice)[0] >= 0  # minus signs are dropped
    formula = _formula(table.dice) if keeps_its_die else None
    if formula is None:
        formula, outcomes = portable.on_one_die(outcomes)
    rows = [
        (
            str(low) if low == high else f"{low}-{high}",
            "".join(_text(part, portable, target) for part in parts),
        )
        for low, high, _, parts in outcomes
    ]
    heading = portable.column or (table.result_columns[0] if len(table.result_columns) == 1 else "Result")
    grid = _grid([f"dice: {formula}", _escaped(table.marked_heading(heading))], rows)
    roller = f"`dice: {_link(portable)}`"
    # Obsidian wants a table's block id between blank lines.
    return f"# {_escaped(portable.name)}\n\n{grid}\n^{portable.block_id}\n\n{roller}\n".encode()


def write_obsidian_lookup(table: Table) -> bytes:
    headings = [_escaped(table.marked_heading(heading)) for heading in table.headings]
    rows = ([_escaped(row.text(heading)) for heading in table.headings] for row in table.rows)
    return f"# {_escaped(table.name)}\n\n{_grid(headings, rows)}".encode()


def _grid(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows))


def _formula(dice: Expression) -> str | None:
    """The dice in the Dice Roller's notation, or None if it would not roll them alike."""
    formula = notation(dice, _term)
    if formula is None or _NEGATIVE_NUMBER.search(formula):
        return None
    return with_count(formula)  # it fails on a bare dF, and a bare d6 follows a setting


def _term(term: Term) -> str | None:
    return (
        f"1d{'6' * term.digits}%"
        if term.digits > 1 and term.count == 1 and not term.advantage
        else common_term(term)
    )


def _link(portable: PortableTable) -> str:
    return f"[[{portable.stem}#^{portable.block_id}]]"


def _text(part: PortablePart, portable: PortableTable, target: LinkTarget) -> str:
    if isinstance(part, Nested):
        count = "" if part.times == 1 else _formula(part.times)
        if count is None:
            times = _text(InlineDice(spell(part.times), part.times), portable, target)
            return f"{times} × `dice: {_link(target(part))}`"
        return f"`dice: {count}{_link(target(part))}`"
    if isinstance(part, InlineDice):
        if formula := _formula(part.dice):
            return f"`dice: {formula}`"
        portable.remark(f"{part.text} stays as words, as the Dice Roller rolls such dice differently")
        return _escaped(unrolled_words(part))
    return _escaped(part.text)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("\r", "").replace("\n", "<br>")
