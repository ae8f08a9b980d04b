"""The main.py that carries hrxl inside a workbook: its scripts, its functions and the packed package."""

import base64
import bz2
import hashlib
import re
import textwrap
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath
from string import Template

from hrxl import __version__
from hrxl.formula.host import Host
from hrxl.hosts import bundle
from hrxl.hosts.excel.build.signatures import parameters
from hrxl.hosts.lite.build.shrinking import small_library_source, small_own_source
from hrxl.live.declare import Command
from hrxl.live.menu import commands_for
from hrxl.registry import FUNCTIONS, Function
from hrxl.resources import TEMPLATES

_PACKAGES = ("hosts/lite/runtime", "secrecy", "handouts")
_LIBRARIES = {*bundle.SCHEMA_LIBRARIES, *bundle.ODDS_LIBRARIES} - {"typing_extensions"}  # see shrinking.py
_WEB_PAGE_MODULES = ("__init__", "html", "jinja", "layout", "links")  # Lite makes no other format of handout
_XML_SIGNS, _STAND_INS = "<>&", ",.:"  # base 85 has three signs that XML would spell at length
_OUR_PART = re.compile(r"\n?^# ==== hrxl \S+ begins.*?^# ==== hrxl ends[^\n]*\n?", re.DOTALL | re.MULTILINE)


@cache
def main_py() -> str:
    packed = _packed(_files())
    text = base64.b85encode(packed).decode().translate(str.maketrans(_XML_SIGNS, _STAND_INS))
    return Template((TEMPLATES / "lite" / "main.py.txt").read_text("utf-8")).substitute(
        version=__version__,
        digest=hashlib.sha256(packed).hexdigest()[:16],
        scripts="\n\n".join(map(_script, commands_for(Host.EXCEL_LITE))),
        functions="\n\n".join(map(_definition, FUNCTIONS.values())),
        packed="\n".join(re.findall(".{1,4000}", text)),
    )


def unpacked(text: str) -> bundle.Files:
    """The files in the packed text at the end of a main.py."""
    packed = base64.b85decode(text.translate(str.maketrans(_STAND_INS, _XML_SIGNS, "\n")))
    pieces = bz2.decompress(packed).split(b"\0")
    return {name.decode(): data for name, data in zip(pieces[::2], pieces[1::2], strict=True)}


def without_hrxl(code: str) -> str:
    """What the GM wrote in a main.py."""
    return _OUR_PART.sub("", code)


def digest_in(code: str) -> str:
    """What tells one build of hrxl in a main.py from another."""
    found = re.search(r'_unpack\("(\w+)"', code)
    return found[1] if found else ""


def _files() -> bundle.Files:
    """What Lite runs, made small: it stores only about 500 KB. The licences stay."""
    files = (
        bundle.core_files()
        | bundle.package_files(*_PACKAGES)
        | bundle.web_handout_files()
        | bundle.library_files(_LIBRARIES)
    )
    return {name: _made_small(name, data) for name, data in files.items() if _is_run(PurePosixPath(name))}


def _is_run(path: PurePosixPath) -> bool:
    if path.match("hrxl/handouts/formats/*"):
        return path.stem in _WEB_PAGE_MODULES
    return str(path) not in ("jsonschema/cli.py", "jsonschema/__main__.py")


def _made_small(name: str, data: bytes) -> bytes:
    if _is_own_code(name):
        return small_own_source(data)
    return small_library_source(data) if name.endswith(".py") else data


def _is_own_code(name: str) -> bool:
    return name.startswith("hrxl/") and name.endswith(".py")


def _packed(files: bundle.Files) -> bytes:
    """Names and contents between NULs, compressed as one: a zip file would be half as large again."""
    # bz2 works in blocks, so like goes with like: hrxl's code, and then the rest by type.
    in_order = sorted(files, key=lambda name: (not _is_own_code(name), name.rpartition(".")[2], name))
    return bz2.compress(b"\0".join(part for name in in_order for part in (name.encode(), files[name])))


def _script(command: Command) -> str:
    """A command as a script, whose parameters Lite asks the GM for."""
    questions = command.main_questions
    declared = [f"{each.name}: str = {each.default_text!r}" for each in questions]
    given = [f'"{command.name}"', *(each.name for each in questions)]
    lines = [
        f"@script(name={command.label!r})",
        f"async def hrxl_{command.name}({', '.join(['book: xw.BookAsync', *declared])}):",
        f"    {command.help!r}",
        f"    await _hrxl.command({', '.join(given)})",
    ]
    return "\n".join(lines) + "\n"


def _definition(function: Function) -> str:
    """A function's wrapper. Its quotes are single, since Lite stores a double one as seven characters."""
    helps = parameters(function)
    required = len(list(takewhile(lambda each: not (each.optional or each.repeats), function.parameters)))
    declared = [name if place < required else f"{name}=None" for place, name in enumerate(helps)]
    lines = [
        "@func",
        *(f"@arg({name!r}, 'raw', doc={text!r})" for name, text in helps.items()),
        f"async def {function.name}({', '.join(declared)}):",
        textwrap.indent(repr(function.summary), "    "),
        f"    return await _hrxl.answer({function.name!r}, [{', '.join(helps)}])",
    ]
    return "\n".join(lines) + "\n"
