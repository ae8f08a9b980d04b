"""Markdown: the tables and numbered lists of a page, as GitHub, Obsidian and Homebrewery write them."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from hrxl.exchange.block import Block, Line
from hrxl.exchange.formats.lists import BULLET, TextLine, read_list
from hrxl.exchange.formats.obsidian import block_id_for
from hrxl.exchange.guess.cells import LONGEST_TITLE, die_in_title, is_roll
from hrxl.exchange.guess.known_tables import read_known
from hrxl.exchange.guess.pages import cut_at_headings
from hrxl.exchange.limits import check_width
from hrxl.exchange.options import ImportOptions, TableKind
from hrxl.exchange.tidying import tidy
from hrxl.names import key
from hrxl.tables.results import spell_link, ticked

_RULE = re.compile(r"\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?|\|\s*:?-+:?\s*")
_QUOTED = re.compile(r"^(\s*>\s?)+")
_HEADING = re.compile(r"#{1,6}\s+(.*)")
_CAPTION = re.compile(r"(\*\*|__)([^*_]{1,80})\1:?$|\[!\w+\][-+]?\s+(.+)|(Table\b\s*[-:–—].{1,80})")
_BLOCK_ID = re.compile(r"\^([\w-]+)$")
_BLOCK_LINK = re.compile(r"\[\[([^\[\]#^]+)#?\^([\w-]+)\]\]")
_AUTOMATIC_ID = re.compile(r"(?=.*\d)[a-z0-9]{6}|table-\d+")
_ITEM = re.compile(rf"{BULLET.pattern}|(\*\*)?\d+(\s*[-–]\s*\d+|\+)?([.):]|\*\*)+\s")
_BARE_ITEM = re.compile(r"\d+(\s*[-–]\s*\d+|\+)?[.):]?\s")
_FURNITURE = re.compile(r"```|~~~|\\page|\\column|\{\{|\}\}|\{:|</?div|<!--|[-*_=:]{3,}$|:+$")
_BAR = re.compile(r"\\.|\[\[(?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*+\]\]|(\|)")
#: Obsidian's link with other words. With a second bar, or a name that is set, it is hrxl's choice.
ALIAS = re.compile(r"\[\[(?!\s*\w+\s*[-+]?=)[^\[\]|]*\|(?P<alias>[^\[\]|]*)\]\]")
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|`dice(?:-mod|\+|-)?:\s*(?P<count>[^`\[]*)\[\[(?P<note>[^`\]^#]*)#?\^?(?P<id>[^`\]]*)\]\](?:\\?\|(?P<column>[^`]*))?`"
    r"|`dice(?:-mod|\+|-)?:\s*(?P<dice>[^`|\\]*)[^`]*`"
    rf"|{ALIAS.pattern}"
    r"|!?\[(?P<label>[^\[\]]*)\]\((?:[^()\s]|\([^()]*\))*(?: \"[^\"]*\")?\)"
    r"|(?P<break><br\s*/?>)"
    r"|</?(?:b|i|u|em|strong|span|sup|sub|small|center|a|p)(?:\s[^<>]*)?>"
    r"|(?P<entity>&#?\w{1,8};|&#\d{2,6})"
)
_DIGIT_DICE = re.compile(r"\b1?d(666?)%")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1")
_ROLLER_FLAGS = {"nodice", "render", "norender", "form", "noform", "avg", "none", "line", "paragraph"}
_LONGEST_FRONT_MATTER = 200  # lines
_PARAGRAPHS_OF_INTRO = 3


@dataclass
class _Above:
    """What has been read since the last table."""

    heading: str = ""
    caption: str = ""
    prose: list[str] = field(default_factory=list)


def has_a_table(text: str) -> bool:
    return "|" in text and any(_RULE.fullmatch(line.strip()) for line in text.split("\n"))


def read_markdown(lines: Sequence[str], options: ImportOptions, stem: str) -> list[Block]:
    """Every table. A list counts if it has a die or a block id, or if the page has nothing better."""
    texts = [tidy(_QUOTED.sub("", line)) for line in lines]
    sure, unsure = list[Block](), list[Block]()
    above, at = _Above(), _after_front_matter(texts)
    while at < len(texts):
        if end := _end_of_table(texts, at):
            block: Block | None = _table(texts, at, end)
        elif _ITEM.match(texts[at]) or _BARE_ITEM.match(texts[at]):
            items, end = _items(lines, texts, at)
            block = read_list(items, options) if len(items) > 1 else None
        else:
            _remember(above, texts, at)
            at += 1
            continue
        if block and block.lines:
            block_id = _block_id_at(texts, end)
            _name(block, above, block_id)
            if block.kind is None:
                known = read_known(block.lines, block.title or stem, options)
                sure += [replace(block, known=known[0].known)] if len(known) == 1 else cut_at_headings(block)
                above = _Above()
            elif block_id or _has_its_die(block, above):
                sure.append(block)
                above = _Above()
            else:
                unsure.append(block)
                above = _Above(above.heading)
        at = end
    notes = {stem, _own_note(texts, stem, {alias for block in sure for alias in block.aliases})}
    for block in sure:
        block.aliases += [f"{note}#^{block_id}" for block_id in block.aliases for note in notes]
    return sure or [block for block in unsure if block.kind is TableKind.ROLLS] or unsure


def table_for_block_link(name: str) -> str | None:
    """What the table that a link such as [[Note#^gems]] means is likely called; None for any other name."""
    note, is_block, block_id = name.partition("#^")
    if not is_block:
        return None
    return note if key(note) == key(block_id) else f"{note} {block_id}"


def _block_id_at(texts: Sequence[str], at: int) -> str:
    """The id on this line, or after it if it is blank; "" if there is none."""
    found = _BLOCK_ID.match(next(filter(None, texts[at : at + 2]), ""))
    return found[1] if found else ""


def _own_note(texts: Sequence[str], stem: str, block_ids: set[str]) -> str:
    """What the page calls itself in its links, since a copied file has often been renamed."""
    linked: dict[str, list[str]] = defaultdict(list)
    for note, block_id in (link for text in texts for link in _BLOCK_LINK.findall(text)):
        linked[_note_name(note)].append(block_id)
    if key(stem) in map(key, linked):
        return stem
    own = [note for note, ids in linked.items() if set(ids) <= block_ids]
    return own[0] if len(own) == 1 else stem


def _note_name(path: str) -> str:
    return unquote(path).rpartition("/")[2].removesuffix(".md")


def _after_front_matter(texts: Sequence[str]) -> int:
    ends = {"---": "---", "```metadata": "```"}
    if texts[0] in ends and ends[texts[0]] in texts[1:_LONGEST_FRONT_MATTER]:
        return texts.index(ends[texts[0]], 1) + 1
    return 0


def _remember(above: _Above, texts: Sequence[str], at: int) -> None:
    """Keeps a line that is in no table as a heading, a caption or prose."""
    text = texts[at]
    is_underlined = at + 1 < len(texts) and re.fullmatch(r"=+|-{3,}", texts[at + 1])
    if not text or _FURNITURE.match(text) or _BLOCK_ID.match(text):
        return
    if (heading := _HEADING.match(text)) or is_underlined:
        above.heading = _bare(heading[1].rstrip(" #") if heading else text)
        above.caption, above.prose = "", []
    elif caption := _CAPTION.match(text):
        above.caption = re.sub(r"^Table\b\s*[-:–—]\s*", "", _bare(caption[caption.lastindex or 0]))
    else:
        words = _bare(text) if len(text) < LONGEST_TITLE else ""
        is_title = die_in_title(words) and not words.lower().startswith("roll ")
        above.caption = words if is_title else ""
        above.prose.append(text)


def _name(block: Block, above: _Above, block_id: str) -> None:
    block.title = above.caption or above.heading
    block.intro = " ".join([block.title, *above.prose[-_PARAGRAPHS_OF_INTRO:]])
    if block_id:
        block.aliases.append(block_id)
        if block_id_for(block.title) != block_id and not _AUTOMATIC_ID.fullmatch(block_id):
            block.title = block_id


def _has_its_die(block: Block, above: _Above) -> bool:
    nearest = " ".join([block.title, *above.prose[-1:]])
    if block.kind is TableKind.ROLLS:
        return bool(re.search(r"\b\d*d(\d+\b|%)", nearest, re.IGNORECASE))
    return bool(re.search(rf"\b1?d{len(block.lines)}\b", nearest, re.IGNORECASE))


def _end_of_table(texts: Sequence[str], start: int) -> int | None:
    if "|" not in texts[start] or _HEADING.match(texts[start]):
        return None
    is_ruled = any(_RULE.fullmatch(text) for text in texts[start + 1 : start + 2])
    is_boxed = texts[start].startswith("|")
    if not (is_ruled or is_boxed or is_roll(texts[start].partition("|")[0].strip())):
        return None
    end = start + 1
    while end < len(texts):
        if "|" in texts[end] and not _HEADING.match(texts[end]):
            end += 1
        elif not texts[end] and _goes_on(texts, end + 1):
            end += 2
        else:
            break
    return end if end > start + 1 else None


def _goes_on(texts: Sequence[str], at: int) -> bool:
    """Whether a blank line is a stray one, followed by more rows with no heading of their own."""
    ahead = texts[at : at + 2]
    return bool(ahead) and ahead[0].startswith("|") and not any(map(_RULE.fullmatch, ahead[1:]))


def _table(texts: Sequence[str], start: int, end: int) -> Block:
    rows = [at for at in range(start, end) if texts[at] and not _RULE.fullmatch(texts[at])]
    lines = [Line([_cell(text) for text in _split_row(texts[at])], at) for at in rows]
    check_width(lines)
    is_obsidian = any("dice:" in texts[at] for at in rows)
    filled = [line for line in lines if line.filled()]
    # Under an empty heading row, real headings are bold.
    is_headed = bool(filled) and (filled[0].row == start or "**" in texts[filled[0].row])
    return Block(filled, links_to_notes=is_obsidian, seems_headed=is_headed)


def _split_row(text: str) -> list[str]:
    bars = [found.start() for found in _BAR.finditer(text) if found[1]]
    cells = [text[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(text)], strict=True)]
    start = 0 if cells[0] else 1  # the bars at a row's ends are optional
    stop = len(cells) if cells[-1] else len(cells) - 1
    return cells[start:stop]


def _cell(text: str) -> str | None:
    text = tidy(_inline(text))
    emphasised = _EMPHASIS.fullmatch(text)
    return (emphasised[2] if emphasised and is_roll(emphasised[2]) else text) or None


def _items(lines: Sequence[str], texts: Sequence[str], start: int) -> tuple[list[TextLine], int]:
    """A list's items, each with its wrapped lines and inner lists, and the line after the list."""

    def indent(at: int) -> int:
        line = _QUOTED.sub("", lines[at]).expandtabs(4)
        return len(line) - len(line.lstrip())

    items: list[tuple[list[str], int]] = []
    end, marker = start, _ITEM if _ITEM.match(texts[start]) else _BARE_ITEM
    for at in range(start, len(texts)):
        text = texts[at]
        if not text:
            continue
        is_item, is_inner = marker.match(text), indent(at) > indent(start) + 1
        is_alike = bool(BULLET.match(text)) == bool(BULLET.match(texts[start]))
        if is_item and not is_inner and is_alike and not (at > end and text.startswith(("1.", "1)"))):
            items.append(([text], at))
        elif _HEADING.match(text) or _FURNITURE.match(text) or _BLOCK_ID.match(text) or text[0] == "|":
            break
        elif is_inner or (at == end and not _CAPTION.match(text)):
            items[-1][0].append(text)
        else:
            break
        end = at + 1
    words = [TextLine(tidy(_inline(" ".join(parts))), row) for parts, row in items]
    if all(text.words.startswith("1. ") for text in words):  # Markdown counts for those who do not
        words = [TextLine(f"{number}{text.words[1:]}", text.row) for number, text in enumerate(words, 1)]
    return words, end


def _bare(text: str) -> str:
    return _EMPHASIS.sub(r"\2", _inline(text)).strip()


def _inline(text: str) -> str:
    """Escapes, links and tags as their words; the Dice Roller's rolls as hrxl writes them."""
    return _DIGIT_DICE.sub(r"d\1", _INLINE.sub(_as_words, text))


def _as_words(found: re.Match[str]) -> str:
    if found["note"] is not None:
        count = found["count"].strip().removesuffix("d")
        column = (found["column"] or "").strip()
        name = "#^".join(filter(None, (_note_name(found["note"]), found["id"])))
        return spell_link(name, None if column in _ROLLER_FLAGS else column, count)
    if found["dice"] is not None:
        return ticked(found["dice"].strip())
    if found["entity"]:
        return html.unescape(found["entity"])
    if found["break"]:
        return "\n"
    return found["escaped"] or found["alias"] or found["label"] or ""


def without_aliases(text: str) -> str:
    """The text with each [[Note|words]] as its words."""
    return ALIAS.sub(r"\g<alias>", text)


def is_prose(lines: Sequence[str]) -> bool:
    """Whether a page with no table or list is paragraphs, rather than one run of bare lines."""
    rows = [at for at, line in enumerate(lines) if line.strip() and not _HEADING.match(line)]
    return len(rows) < 2 or rows[-1] - rows[0] >= len(rows) or lines[0].strip() == "---"
