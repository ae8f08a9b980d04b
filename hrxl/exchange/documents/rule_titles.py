"""A title for a rule that has no heading: the one that its paragraph starts with, or its opening words."""

import re

from hrxl.exchange.documents.pieces import Paragraph
from hrxl.exchange.guess.cells import LONGEST_TITLE
from hrxl.exchange.sentences import is_a_title_with_a_die, reads_as_a_title
from hrxl.rules.house_rules import leading_title

_SUBJECT = re.compile(
    r"(?!(?:if|when|while|there|it|this|these|you|we|i|as|to|for|in|at|on|after|before|wh\w+|how)\b)"
    r"(?:(?:the|an?) )?"
    r"(?P<subject>[^,.;:()]{2,40}?)"
    r" (?:is|are|will|may|can|cannot|must|do|does|has|have|gets?|gains?|occurs?|uses?)\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"(?:(?:all|any|each|every|your) ?)?(?:one|players?|characters?|pcs?)|.*\b(?:who|that|which)|.{1,4}",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.!?;:,](?:\s|$)| \(| [-–—] |--|\[\[")
_SMALL_WORDS_AT_THE_END = re.compile(
    r"(?: (?:an?|the|of|to|in|on|at|for|with|and|or|by|from|as"
    r"|is|are|be|that|their|his|her|your|all|may|can|will))+$",
    re.IGNORECASE,
)
_SHORTEST_OPENING, _LONGEST_OPENING = 12, 40


def run_in_title(line: Paragraph, has_a_body: bool) -> tuple[str, str]:
    """The title that starts a paragraph, as in "Flanking: …", and the words after it. It may have none."""
    words = line.unmarked
    if has_a_body and (reads_as_a_title(words) or is_a_title_with_a_die(words)):
        return words.removesuffix(":"), ""
    rest = words.removeprefix(line.bold)
    is_set_off = line.bold.endswith((":", ".", "!", "?")) or re.match(r"\s*[:.]|\s+[-–—]\s|\s+[A-Z]", rest)
    if rest != words and is_set_off and len(line.bold) <= LONGEST_TITLE and (rest := rest.lstrip(":. ")):
        return line.bold.rstrip(":. "), re.sub(r"^[-–—] ", "", rest)
    return leading_title(words)


def subject_of(text: str) -> str:
    """What the first sentence is about; "" if that cannot be told, or says nothing."""
    found = _SUBJECT.match(text)
    if found is None or _SAYS_NOTHING.fullmatch(found["subject"]):
        return ""
    return found["subject"][0].upper() + found["subject"][1:]


def title_from_words(text: str) -> str:
    """What the first sentence is about, or else as much of it as makes a title."""
    if subject := subject_of(text):
        return subject
    text = text.lstrip('[("“').partition("\n")[0]
    end = _CLAUSE_END.search(text, _SHORTEST_OPENING)
    clause = text[: end.start() if end else None].strip(". ")
    if len(clause) <= _LONGEST_OPENING:
        return clause
    return _SMALL_WORDS_AT_THE_END.sub("", clause[: _LONGEST_OPENING + 1].rsplit(" ", 1)[0]) + "…"
