"""Which of a handout's rules are new, changed or gone."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hrxl.handouts.document import UNTITLED, Rule, Section
from hrxl.names import match_key

#: Whether old text can be quoted without telling what is secret now.
Quotable = Callable[[str], bool]

_LIKE_AN_EDIT = 0.6  # the share of its words that a rule keeps, if it is still that rule
_MOST_PAIRS_TRIED = 10_000  # past this the rules were replaced, not edited
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")


class _Printed(NamedTuple):
    place: int
    topic: str
    rule: Rule

    @property
    def title(self) -> str:
        return "" if self.rule.name == UNTITLED else self.rule.name

    @property
    def label(self) -> str:
        return self.title or self.topic


#: What shows two versions to be one rule, from the surest sign down. None is no sign.
_SIGNS: Sequence[Callable[[_Printed], Hashable]] = (
    lambda each: (each.title, each.rule.text),  # it is untouched
    # It is edited, and then also moved to another topic.
    lambda each: (each.topic, match_key(each.title), each.rule.computed) if each.title else None,
    lambda each: (match_key(each.title), each.rule.computed) if each.title else None,
    lambda each: None if each.rule.workings else each.rule.text,  # it is renamed
)


def rule_changes(old: Sequence[Section], new: Sequence[Section], quotable: Quotable) -> Iterator[Rule]:
    before, now = _rules_in(old), _rules_in(new)
    earlier = _earlier_versions(before, now)
    for each in now:
        was = earlier.get(each.place)
        if words := f"New: {each.rule.text}" if was is None else _edit_in_words(was, each, quotable):
            yield Rule(each.label, words, odds=each.rule.odds)
    kept = {each.place for each in earlier.values()}
    for each in (each for each in before if each.place not in kept):
        if each.rule.computed:
            yield Rule(each.label, "This rule is no longer in these pages.")
        elif quotable(f"{each.title} {each.topic} {each.rule.text}"):
            yield Rule(each.label, f"Dropped: {each.rule.text}")


def _rules_in(sections: Sequence[Section]) -> list[_Printed]:
    rules = [(each.title, block) for each in sections for block in each.blocks if isinstance(block, Rule)]
    return [_Printed(place, *each) for place, each in enumerate(rules)]


def _earlier_versions(before: list[_Printed], now: list[_Printed]) -> dict[int, _Printed]:
    """The earlier version of each rule that has one, by its place now."""
    found: dict[int, _Printed] = {}

    def unmatched() -> tuple[list[_Printed], list[_Printed]]:
        taken = {each.place for each in found.values()}
        return [each for each in before if each.place not in taken], [e for e in now if e.place not in found]

    for sign in _SIGNS:
        olds, news = unmatched()
        waiting = defaultdict(list)
        for each in olds:
            waiting[sign(each)].append(each)
        for each in news:
            if sign(each) is not None and waiting[sign(each)]:
                found[each.place] = waiting[sign(each)].pop(0)
    olds, news = ([each for each in rules if not each.rule.computed] for rules in unmatched())
    for each in news if len(olds) * len(news) <= _MOST_PAIRS_TRIED else ():
        likeness, likest = max(((_likeness(old, each), old.place) for old in olds), default=(0, 0))
        if likeness >= _LIKE_AN_EDIT:
            found[each.place] = before[likest]
            olds.remove(before[likest])
    return found


def _likeness(old: _Printed, new: _Printed) -> float:
    first, second = (re.findall(r"\w+", each.rule.text.casefold()) for each in (old, new))
    return SequenceMatcher(None, first, second).quick_ratio()


def _edit_in_words(was: _Printed, now: _Printed, quotable: Quotable) -> str:
    """How a rule reads now, and what it has lost; "" if it is as it was.

    A computed rule's old wording is never quoted: the variant behind it may be secret now.
    """
    lines = []
    if was.rule.text != now.rule.text:
        lines.append(f"Now: {now.rule.text}")
        kept = set(_AFTER_A_SENTENCE.split(now.rule.text))
        lost = " ".join(each for each in _AFTER_A_SENTENCE.split(was.rule.text) if each not in kept)
        if lost and not was.rule.computed and quotable(lost):
            lines.append(f"Was: {lost}")
    elif (was.rule.workings, was.rule.odds) != (now.rule.workings, now.rule.odds):
        lines.append("Its words are the same, but what it rolls has changed.")
    if lines and was.rule.odds not in ("", now.rule.odds) and quotable(was.rule.odds):
        lines.append(was.rule.odds.replace("Odds", "Old odds", 1))
    if was.title and match_key(was.title) != match_key(now.label) and quotable(was.title):
        lines.append(f"It was called {was.title}.")
    return "\n".join(lines)
