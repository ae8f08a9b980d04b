"""PDF through typst. The document reaches the template as JSON, so no cell is ever read as markup."""

import ast
import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typst

from hrxl.errors import Refusal
from hrxl.handouts.document import Document
from hrxl.handouts.formats import layout
from hrxl.handouts.formats.pdf_fitting import fitted
from hrxl.handouts.options import HandoutOptions
from hrxl.names import listing
from hrxl.resources import TEMPLATES

_NARROWEST_PROSE = 36  # ems
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_NO_GLYPH = re.compile(r'the text `(".*?")` could not be displayed')
_RUST_ESCAPE = re.compile(r"\\u\{(\w+)\}")


def render(document: Document, options: HandoutOptions, notes: list[str]) -> bytes:
    typesetter = _Typesetter(options)
    if not options.fonts:  # the bundled fonts keep unrelated shapes at the private codes of icon fonts
        typesetter.lacking |= {found for _, text in document.texts() for found in _PRIVATE_USE.findall(text)}
    pdf = fitted(document, options, typesetter.print, notes)
    if typesetter.lacking:
        notes.append(_lacking_note(document, typesetter.lacking))
    return pdf


class _Typesetter:
    """Compiles the template, and remembers the characters that no font has."""

    def __init__(self, options: HandoutOptions) -> None:
        self.template = options.template or TEMPLATES / "handouts" / "handout.typ"
        self.lacking: set[str] = set()
        for path in options.fonts:
            if not typst.Fonts(False, False, [_font_folder(path)]).families():
                raise Refusal(f"There is no font in {path}; name a .ttf or .otf file, or a folder of them")
        fonts = typst.Fonts(False, True, [_font_folder(path) for path in options.fonts])
        self.compiler = typst.Compiler(self.template, font_paths=fonts)

    def print(self, data: dict[str, Any]) -> bytes:
        while True:
            inputs = {"handout": json.dumps(_each_text(data, self._printable))}
            try:
                # Plain PDF prints a box for a missing glyph; PDF/A makes it an error that names it.
                pdf = self.compiler.compile(sys_inputs=inputs, format="pdf", pdf_standards="a-2b")
            except typst.TypstError as error:
                lacking = _undisplayable(error.diagnostic) - self.lacking
                if not lacking:
                    raise Refusal(self._failure(error)) from None
                self.lacking |= lacking
            else:
                assert isinstance(pdf, bytes)
                return pdf

    def _printable(self, text: str) -> str:
        for characters in sorted(self.lacking, key=len, reverse=True):
            text = text.replace(characters, f"[{_code_points(characters)}]")
        return layout.breakable(text, _NARROWEST_PROSE)

    def _failure(self, error: typst.TypstError) -> str:
        if refused := re.search(r"⚠ ([^\"]*)", error.message):
            return refused[1]
        line = re.search(r"\.typ:(\d+):", error.diagnostic)
        place = f"{self.template.name}, line {line[1]}" if line else self.template.name
        return f"The PDF could not be made from {place}: {' '.join(error.message.split())}"


def _font_folder(path: Path) -> Path:
    if not path.exists():
        raise Refusal(f"There is no font at {path}; name a .ttf or .otf file, or a folder of them")
    return path if path.is_dir() else path.parent


def _undisplayable(diagnostic: str) -> set[str]:
    def in_python(escape: re.Match[str]) -> str:
        return f"\\U{int(escape[1], 16):08x}"

    found = [ast.literal_eval(_RUST_ESCAPE.sub(in_python, text)) for text in _NO_GLYPH.findall(diagnostic)]
    return {text.strip("\u200b") for text in found} - {""}


def _code_points(characters: str) -> str:
    return " ".join(f"U+{ord(character):04X}" for character in characters)


def _lacking_note(document: Document, lacking: set[str]) -> str:
    places = dict.fromkeys(
        place for place, text in document.texts() if any(characters in text for characters in lacking)
    )
    shown = [
        f"{each} ({_code_points(each)})" if unicodedata.category(each[0])[0] != "C" else _code_points(each)
        for each in sorted(lacking)
    ]
    return (
        f"⚠ The PDF's fonts lack {listing(shown)}, in {listing(places)}. Each is printed as its code; "
        "add a font that has it with --font, or make the .html or .docx."
    )


def _each_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {name: _each_text(value, change) for name, value in data.items()}
    return [_each_text(value, change) for value in data] if isinstance(data, list | tuple) else data
