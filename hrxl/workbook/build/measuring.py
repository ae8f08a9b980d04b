"""How much room text needs, so that rows and columns are sized without a spreadsheet program."""

from functools import cache

_NARROW, _WIDE = frozenset(" .,:;!|'\"()[]-/ijlftrI"), frozenset("mwMW%@—…")
_PADDING = 10


def text_width(words: str, size: float = 10, bold: bool = False) -> int:
    """Pixels across, in Arial. It errs on the wide side."""
    return _pixels(_length(words), size, bold)


def text_height(words: str, width: int, size: float = 10, bold: bool = False) -> int:
    """Pixels down, once wrapped in a cell of that width."""
    if "\n" not in words and text_width(words, size, bold) <= width:
        return _height(1, size)
    lines = 0
    for paragraph in words.split("\n"):
        line, lines = 0, lines + 1
        for word in map(_length, paragraph.split()):
            line += word + (_length(" ") if line else 0)
            if line > word and _pixels(line, size, bold) > width:
                line, lines = word, lines + 1
            lines += (_pixels(word, size, bold) - 1) // width  # a word too long for the cell is broken
    return _height(lines, size)


def _height(lines: int, size: float) -> int:
    return round(lines * size * 1.6) + 6


def _pixels(length: int, size: float, bold: bool) -> int:
    return round(length / 100 * size * 4 / 3 * (1.08 if bold else 1)) + _PADDING


def _length(words: str) -> int:
    """In hundredths of an em."""
    return sum(map(_letter_length, words))


@cache
def _letter_length(letter: str) -> int:
    if letter in _NARROW:
        return 32
    if letter in _WIDE:
        return 92
    return 72 if letter.isupper() else 57
