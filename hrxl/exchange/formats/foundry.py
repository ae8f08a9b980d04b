"""Foundry VTT's roll tables: read in every shape that they have had, and written for version 13."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hrxl.dice.expression import Expression, Term, replace_leaves
from hrxl.dice.notation import as_dice
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.exchange.block import Block, Line
from hrxl.exchange.formats.portable import LinkTarget, PortableTable, common_term, notation, with_count
from hrxl.exchange.formats.portable_results import Nested, PortablePart, unrolled_words
from hrxl.exchange.limits import check_table_length
from hrxl.exchange.options import TableKind
from hrxl.exchange.tidying import tidy
from hrxl.names import keyboard_form, quoted
from hrxl.tables.results import InlineDice, bracketed, spell_link

_STRING_OR_SLACK = re.compile(r'("(?:[^"\\]|\\.)*+")|^\s*//.*|,(?=\s*[\]}])', re.MULTILINE)
_HIDDEN = re.compile(r"<(script|style)\b[^<]*+(?:<(?!/\1)[^<]*+)*+(?:</\1>)?|<!--[^>]*>", re.IGNORECASE)
_BREAK = re.compile(r"\s*+<(?:br\s*/?|/(?:p|div|li|h\d|tr))>\s*", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][\w-]*(?:\s[^<>]*)?/?>")
_LINK = re.compile(
    r"(?:\[\[(?P<count>[^\[\]]+)\]\] × )?"
    r"[@&](?P<kind>\w+)\[(?P<target>[^\[\]]*)\](?:\{(?P<label>[^{}]*)\})?"
)
_INLINE = re.compile(
    r"\[\[(?:/(?P<command>\w+)\s*)?(?P<body>(?:[^\[\]]|\[[^\[\]]*\])*+)\]\](?:\{(?P<label>[^{}]*)\})?"
)
_ROLL_COMMANDS = {None, "r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr"}
_DIGIT_DICE = {"1d6*10+1d6": "d66", "1d6*100+1d6*10+1d6": "d666"}
_OPTIONS = {"rr": "r", "r": "ro", "x": "!"}
_FLAVOUR = re.compile(r"\[[^\]]*\]|#.*")
# Foundry applies a term's options as they come, and hrxl always counts last.
_COUNTS_TOO_SOON = re.compile(r"cs[<>=]*\d+(?:df[<>=]*\d+)?(?:[!krm]|d[hl\d])", re.IGNORECASE)
_COUNTS = re.compile(r"\d(?:cs|cf|df|sf|ms|even|odd)", re.IGNORECASE)
_DEEPEST_TABLE = 3  # in the lists and objects of a folder's or an adventure's export

# Foundry migrates data with no version as if older than version 10, and refuses a version newer than its
# own. This is the first stable build of 13, and the one whose schema the results follow.
CORE_VERSION = "13.341"

_ENDS_A_LINK = str.maketrans("[]#", "() ")
_LIKE_AN_ID = re.compile(r"[A-Za-z0-9]{16}")


class _Row(NamedTuple):
    roll: str | None
    result: str | None
    description: str | None


def read_foundry(text: str) -> list[Block]:
    tables = [table for document in _documents(text) for table in _tables(document)]
    if not tables:
        raise Refusal(
            'it is JSON but not a Foundry roll table, which has "results"; use Export Data in Foundry'
        )
    return [_block(table) for table in tables]


def _documents(text: str) -> Iterator[object]:
    """The JSON values: one, or one a line as in a .db file. Comments and last commas are forgiven."""
    text = _STRING_OR_SLACK.sub(lambda found: found[1] or "", text)
    decoder, start = json.JSONDecoder(strict=False), re.compile(r"\S")
    at = 0
    while found := start.search(text, at):
        try:
            document, at = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise Refusal(
                f"its JSON is broken at line {error.lineno}; export it from Foundry again"
            ) from None
        except (RecursionError, ValueError):
            raise Refusal("its JSON is not a Foundry roll table; export it from Foundry again") from None
        yield document


def _tables(document: object, depth: int = _DEEPEST_TABLE) -> Iterator[Mapping[str, Any]]:
    if isinstance(document, dict) and isinstance(document.get("results"), list):
        yield document
    elif depth and isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from _tables(part, depth - 1)


def _block(table: Mapping[str, Any]) -> Block:
    check_table_length(len(table["results"]))
    results = [each if isinstance(each, dict) else {"text": each} for each in table["results"]]
    block = Block([], title=_words(table.get("name")), header=True)
    if isinstance(table.get("_id"), str):
        block.aliases.append(table["_id"])
    if any(result.get("range") for result in results):
        block.kind, headings = TableKind.ROLLS, ["Roll", "Result"]
        block.die = _die(_text(table.get("formula")))
        rows = _drawn_together([_row(_range(result), result) for result in results])
    else:
        block.kind, headings = TableKind.WEIGHTS, ["Weight", "Result"]
        rows = [_row(_text(result.get("weight")) or None, result) for result in results]
    if any(row.description for row in rows):
        headings.append("Description")
    if any('[["' in text for row in rows for text in filter(None, row)):
        block.guesses.append("a roll that only Foundry can make is in quotes, and stays as words")
    if len(rows) < len(results):
        block.guesses.append("results with the same range are one row, as Foundry draws them together")
    block.lines = [Line(headings, 0), *(Line(row, number) for number, row in enumerate(rows, 1))]
    return block


def _die(formula: str) -> str | None:
    """A table's formula as its die. Refuses one whose count of successes would come out otherwise here."""
    die = from_foundry(formula)
    if _COUNTS_TOO_SOON.search(die) or (_COUNTS.search(die) and as_dice(die) is None):
        raise Refusal(f"hrxl cannot roll {quoted(formula)} as Foundry does; write its formula like 6d6cs>=5")
    return die or None


def _row(roll: str | None, result: Mapping[str, Any]) -> _Row:
    name, description = _texts(result)
    if not name:
        name, description = description, ""
    return _Row(roll, name or None, description or None)


def _drawn_together(rows: list[_Row]) -> list[_Row]:
    """The rows, with those of one range joined."""
    together: dict[object, list[_Row]] = {}
    for index, row in enumerate(rows):
        together.setdefault(row.roll or index, []).append(row)
    if len(together) == 1:  # every range is the same: they were never set
        return rows
    return [
        _Row(same[0].roll, _joined(row.result for row in same), _joined(row.description for row in same))
        for same in together.values()
    ]


def _joined(texts: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, texts)) or None


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _range(result: Mapping[str, Any]) -> str | None:
    ends = result.get("range")
    if not isinstance(ends, list) or not 1 <= len(ends) <= 2:
        return _text(ends) or None
    low, high = _text(ends[0]) or "?", _text(ends[-1]) or "?"
    if low == high:
        return low
    return f"{low} to {high}" if low.startswith("-") else f"{low}-{high}"


def _texts(result: Mapping[str, Any]) -> tuple[str, str]:
    """A result's name and description."""
    name, more = _text(result.get("name")), _words(result.get("description") or result.get("text"))
    target = _text(result.get("documentUuid") or result.get("documentCollection") or result.get("collection"))
    is_text = result.get("type") in (None, 0, "0", "text")
    if not is_text and re.search(r"RollTable|tables?$", target, re.IGNORECASE):
        return spell_link(name or more), more if name and more != name else ""
    return name, more if more != name else ""


def _words(value: object) -> str:
    """Foundry's HTML as a result: no tags, and its links and rolls as hrxl writes them."""
    text = _text(value)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _HIDDEN.sub("", text)))
    text = _INLINE.sub(_inline_roll, _LINK.sub(_link, text))
    return tidy(html.unescape(text))


def _link(found: re.Match[str]) -> str:
    kind, target = found["kind"], found["target"]
    name = found["label"] or (target if kind == "RollTable" else target.rpartition(".")[2])
    count = found["count"] or ""
    if kind == "RollTable" or "RollTable." in target or re.search(r"tables\.\w+$", target):
        return spell_link(name, times=from_foundry(count))
    return f"[[{count}]] × {name}" if count else name  # still Foundry's inline roll, which is read next


def _inline_roll(found: re.Match[str]) -> str:
    body = found["body"]
    if found["command"] not in _ROLL_COMMANDS:  # a game system's button, such as [[/save dex 12]]
        return found["label"] or body
    dice, label = from_foundry(body), html.unescape(found["label"] or "")
    # Another table's name, or a roll that only Foundry can make.
    if as_dice(dice) is None or _COUNTS_TOO_SOON.search(dice):
        is_name = found["command"] is None and not re.match(r"\W*\d*d\d+(?! ?[x×] [^\W\d])", body)
        return found[0] if is_name else label or _not_rolled(body)
    return bracketed(label if _are_same_dice(label, dice) else dice)


def _not_rolled(formula: str) -> str:
    """A roll as words: in quotes, since its plain dice would otherwise be rolled without the rest."""
    words = _FLAVOUR.sub("", formula).strip().replace('"', '""')
    return bracketed(f'"{words}"') if words else ""


def _are_same_dice(first: str, second: str) -> bool:
    one, other = as_dice(first), as_dice(second)
    return one is not None and other is not None and _unspelled(one) == _unspelled(other)


def _unspelled(dice: Expression) -> Expression:
    return replace_leaves(dice, lambda leaf: replace(leaf, text="") if isinstance(leaf, Term) else leaf)


def from_foundry(formula: str) -> str:
    """Foundry's dice as hrxl writes them. Its `r` rerolls once and its `x` explodes."""
    formula = re.sub(r"floor(?=\()", "", _FLAVOUR.sub("", keyboard_form(formula))).strip()
    spaceless = re.sub(r"[\s()]", "", formula.lower())
    if digit_dice := _DIGIT_DICE.get(re.sub(r"(?<!\d)d", "1d", spaceless)):
        return digit_dice
    formula = re.sub(r"(?<=\d)(rr|r(?=[<>=\d])|x(?!\s*\d))", lambda option: _OPTIONS[option[0]], formula)
    return re.sub(r"\b1?d(666?)\b", lambda die: f"1d0{die[1]}", formula)


def linkable(name: str) -> str:
    """The name in a form that @RollTable[name] finds."""
    name = " ".join(name.translate(_ENDS_A_LINK).split()) or "Table"
    return f"{name}." if _LIKE_AN_ID.fullmatch(name) else name


def write_foundry(portable: PortableTable, target: LinkTarget) -> bytes:
    table, outcomes = portable.table, portable.outcomes
    formula = notation(table.dice, _term) if portable.keeps_its_die(outcomes) else None
    if formula is None:
        formula, outcomes = portable.on_one_die(outcomes)
    if portable.title != portable.name:
        portable.remark(f"it is called {portable.title} there, so that a link can find it")
    results = [
        {
            "type": "text",
            "name": "",
            "description": "".join(_html(part, portable, target) for part in parts),
            "range": [low, high],
            "weight": high - low + 1,  # Normalize rebuilds the ranges from these
            "drawn": False,
        }
        for low, high, _, parts in outcomes
    ]
    document = {
        "name": portable.title,
        "formula": re.sub(r"^\(([^()]*)\)$", r"\1", with_count(formula)),
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "_stats": {"coreVersion": CORE_VERSION},
    }
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()


def _term(term: Term) -> str | None:
    if term.digits > 1 and term.count == 1 and not term.advantage:
        return "(1d6*10+1d6)" if term.digits == 2 else "(1d6*100+1d6*10+1d6)"
    test = term.successes
    if test and test.sign != "<>" and test.number >= 0 and not (term.failures or term.advantage):
        dice = common_term(replace(term, successes=None))
        return dice and f"{dice}cs{test.sign}{test.number}"
    return common_term(term)


def _html(part: PortablePart, portable: PortableTable, target: LinkTarget) -> str:
    if isinstance(part, Nested):
        portable.remark(
            "a nested table is a link to click, not a roll; import that table under the same name"
        )
        name = html.escape(target(part).title, quote=False)
        link = f"@RollTable[{name}]{{{name.replace('{', '(').replace('}', ')')}}}"
        if count := notation(part.times, _term):
            return link if part.times == 1 else f"[[{count}]] × {link}"
        return f"{_html(InlineDice(spell(part.times), part.times), portable, target)} × {link}"
    text = part.text
    if isinstance(part, InlineDice):
        if formula := notation(part.dice, _term):
            # The label keeps the GM's own spelling, such as 2d6 x 100, in sight.
            return f"[[{formula}]]" + (f"{{{html.escape(part.text)}}}" if formula != part.text else "")
        portable.remark(f"{part.text} stays as words, as Foundry rolls such dice differently")
        text = unrolled_words(part)
    text = html.escape(text, quote=False).replace("\n", "<br>")
    return re.sub(r"\[(?=\[)|(?<=\w)\[|^\{", lambda sign: f"&#{ord(sign[0])};", text)
