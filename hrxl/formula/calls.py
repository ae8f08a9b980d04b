"""Finding hrxl's calls in a formula's text, and spelling them as each host does."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from hrxl.formula.host import Host
from hrxl.formula.tokens import (
    EXCEL,
    FUNCTION_SCAN,
    PUNCTUATION_SCAN,
    Span,
    is_closed_text,
    splice,
    text_value,
)
from hrxl.registry import FUNCTIONS, IsRule, Target, no_rules, target_of

# Excel writes _xludf. before a function that it could not find when it saved.
_HOST_PREFIXES = ("HRXL.", "_XLDUDF_", "_XLUDF.")
_STORAGE_PREFIXES = ("_XLFN.", "_XLWS.")  # before Excel's own newer functions
_DIGITS_TO_ONES = bytes.maketrans(b"0123456789", b"1111111111")  # no function of hrxl's has one in its name


@dataclass(frozen=True)
class Call:
    """One call of a function. A left-out argument has an empty span."""

    formula: str
    name: str
    name_span: Span
    arguments: tuple[Span, ...]
    end: int

    @property
    def is_whole_formula(self) -> bool:
        """Whether nothing stands before or after it."""
        return self.name_span.start == 0 and self.end == len(self.formula)

    def argument(self, index: int) -> str:
        """An argument as it is written; "" if it is left out."""
        if index >= len(self.arguments):
            return ""
        return self.formula[slice(*self.arguments[index])].strip()

    def literal(self, index: int) -> str | None:
        """An argument's value, if it is one text in quotes."""
        written = self.argument(index)
        return text_value(written) if is_closed_text(written) else None


@lru_cache(maxsize=1024)
def plain_name(spelling: str) -> str:
    """CRIT, for any host's spelling of it."""
    return _without(_HOST_PREFIXES, spelling.upper())


@lru_cache(maxsize=1024)
def function_name(spelling: str) -> str:
    """The name of any function as a GM knows it: LET for _xlfn.LET, as well as CRIT for HRXL.CRIT."""
    return plain_name(_without(_STORAGE_PREFIXES, spelling.upper()))


def _without(prefixes: tuple[str, ...], name: str) -> str:
    while name.startswith(prefixes):
        name = next(name.removeprefix(prefix) for prefix in prefixes if name.startswith(prefix))
    return name


def may_call(text: str) -> bool:
    """A quick look for one of hrxl's functions, in one formula or in many joined by line breaks."""
    return any(plain_name(name) in FUNCTIONS for name in set(FUNCTION_SCAN.findall(text)))


def find_calls(formula: str, separator: str = EXCEL, names: Collection[str] | None = None) -> list[Call]:
    """The calls of hrxl's functions (or of `names`), left to right. An unclosed call is not one."""
    if names is None:
        return list(_own_calls(formula, separator))
    return _calls_of(names, formula, separator)


@lru_cache(maxsize=1 << 15)  # a command asks several times of each formula, and a refresh after every edit
def _own_calls(formula: str, separator: str) -> list[Call]:
    shape = formula.encode(errors="surrogatepass").translate(_DIGITS_TO_ONES)
    return [
        Call(formula, call.name, call.name_span, call.arguments, call.end)
        for call in _calls_in_shape(shape, separator)
    ]


@lru_cache(maxsize=1024)
def _calls_in_shape(shape: bytes, separator: str) -> list[Call]:
    """The calls of all formulas that differ only in their digits, as those filled down a column do."""
    return _calls_of(FUNCTIONS, shape.decode(errors="surrogatepass"), separator)


def _calls_of(wanted: Collection[str], formula: str, separator: str) -> list[Call]:
    functions = {
        match.end() - 1: Span(*match.span(1))
        for match in FUNCTION_SCAN.finditer(formula)
        if plain_name(match[1]) in wanted
    }
    if not functions:
        return []
    calls = []
    open_brackets: list[list[int]] = []  # for each, where it and its separators stand
    for match in PUNCTUATION_SCAN.finditer(formula):
        mark = match[0]
        if mark in "({":
            open_brackets.append([match.start()])
        elif mark == separator and open_brackets:
            open_brackets[-1].append(match.start())
        elif mark in ")}" and open_brackets:
            marks = open_brackets.pop()
            if marks[0] in functions:
                calls.append(_call(formula, functions[marks[0]], [*marks, match.start()]))
    return sorted(calls, key=lambda call: call.name_span)


def _call(formula: str, name: Span, marks: list[int]) -> Call:
    arguments = tuple(Span(before + 1, after) for before, after in pairwise(marks))
    if len(arguments) == 1 and not formula[slice(*arguments[0])].strip():
        arguments = ()
    return Call(formula, plain_name(formula[slice(*name)]), name, arguments, marks[-1] + 1)


def respell(formula: str, host: Host | None) -> str:
    """The formula as `host` stores it in a file; with None, as a GM types it."""
    prefix = host.prefix if host else ""
    return splice(formula, [(call.name_span, prefix + call.name) for call in find_calls(formula)])


def call_target(call: Call, is_rule: IsRule = no_rules) -> Target:
    """What this call runs, as far as its text in quotes can tell."""
    # Of an argument that is no text in quotes, all that is known is whether it is there.
    known = (
        bool(call.argument(at)) if (text := call.literal(at)) is None else text
        for at in range(len(call.arguments))
    )
    return target_of(call.name, known, is_rule)


def roll_index(call: Call, is_rule: IsRule = no_rules) -> int | None:
    """Which argument of this call is its roll; None if it rolls nothing."""
    return call_target(call, is_rule).roll
