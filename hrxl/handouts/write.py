"""From a campaign to a file. Each format's library is imported only when it is asked for."""

import importlib
import importlib.util
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hrxl.errors import Refusal
from hrxl.handouts.options import KINDS, PAPERS, WORKBOOK_MARK, HandoutOptions
from hrxl.handouts.record import with_record
from hrxl.names import choose, listing
from hrxl.resources import TEMPLATES

if TYPE_CHECKING:
    from hrxl.campaign import Campaign

_MOST_PROPERTY_BYTES = 100_000


class _Format(NamedTuple):
    module: str
    library: str
    template: str  # the suffix of a GM's own


FORMATS = {
    ".pdf": _Format("pdf", "typst", ".typ"),
    ".html": _Format("html", "jinja2", ".html"),
    ".docx": _Format("docx", "docx", ".docx"),
    ".md": _Format("markdown", "jinja2", ".md"),
    ".xlsx": _Format("xlsx", "openpyxl", ""),
}


def can_write(suffix: str) -> bool:
    """Whether this Python has the format's library. A spreadsheet's own Python may not."""
    return importlib.util.find_spec(FORMATS[format_of(suffix)].library) is not None


def format_of(suffix: str) -> str:
    suffix = {".htm": ".html", ".markdown": ".md"}.get(suffix.lower(), suffix.lower())
    if suffix not in FORMATS:
        raise Refusal(f"A handout's format comes from its name; end it with one of {listing(FORMATS)}")
    return suffix


def render_handout(campaign: "Campaign", suffix: str, **options: Any) -> tuple[bytes, list[str]]:
    """The handout, and remarks for the GM. The options are the fields of `HandoutOptions`."""
    from hrxl.handouts.compose import compose

    suffix = format_of(suffix)
    if not can_write(suffix):
        raise Refusal(f"This Python cannot make {suffix} files; use the hrxl handout command, or make .html")
    settled = _checked_options(HandoutOptions(**options), suffix)
    document, notes = compose(campaign, settled, rolls=suffix == ".html")
    renderer = importlib.import_module(f"hrxl.handouts.formats.{FORMATS[suffix].module}")
    data = renderer.render(document, settled, notes)
    return with_record(data, suffix, document.record) if document.record else data, notes


def write_handout(campaign: "Campaign", out_path: str | Path, **options: Any) -> list[str]:
    """Writes the handout in the format that the path's suffix names, and gives remarks for the GM."""
    from hrxl.files.save import write_output

    path = Path(out_path)
    refuse_to_destroy(path, options.get("template"))
    data, notes = render_handout(campaign, path.suffix, **options)
    if backup := write_output(path, data):
        notes.insert(0, f"The file that was there is now {backup.name}.")
    return notes


def refuse_to_destroy(out: Path, *inputs: Path | None) -> None:
    """Refuses to write over what a handout is made from, or over a workbook that is not itself a handout."""
    suffix = format_of(out.suffix)
    if not out.exists():
        return
    if any(path and path.exists() and path.samefile(out) for path in inputs):
        raise Refusal(f"The handout is made from {out.name} and would destroy it; choose another name")
    if suffix == ".xlsx" and not is_handout_workbook(out):
        raise Refusal(f"{out.name} is a workbook that hrxl did not make as a handout; choose another name")


def is_handout_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as package, package.open("docProps/core.xml") as properties:
            return f">{WORKBOOK_MARK}<".encode() in properties.read(_MOST_PROPERTY_BYTES)
    except (zipfile.BadZipFile, KeyError):
        return False


def starter_template(suffix: str, path: Path) -> bytes:
    """The bundled template for a format, for a GM to change and save at `path`."""
    suffix = format_of(suffix)
    _check_template_name(path, suffix)
    if suffix == ".docx":
        from hrxl.handouts.formats.docx_styles import starter_document

        return starter_document()
    folder = TEMPLATES / "handouts"
    template = (folder / f"handout{FORMATS[suffix].template}").read_bytes()
    # The styles are what a GM most wants to change, so they go into the copy.
    styles = b"{% raw %}\n" + (folder / "handout.css").read_bytes() + b"{% endraw %}"
    return template.replace(b'{% include "handout.css" %}', styles)


def _check_template_name(path: Path, suffix: str) -> None:
    wanted = FORMATS[suffix].template
    if not wanted:
        raise Refusal(f"A {suffix} handout takes no template; leave it out")
    if wanted not in [each.lower() for each in path.suffixes]:
        raise Refusal(f"A template for {suffix} is a {wanted} file, and {path.name} is not; name one that is")


def _implied_kind(options: HandoutOptions, suffix: str) -> str:
    if options.tables:
        return "tables"
    if options.casters:
        return "tracker"
    return "workbook" if suffix == ".xlsx" else "booklet"


def _checked_options(options: HandoutOptions, suffix: str) -> HandoutOptions:
    """The options with names in their proper spelling, or a refusal of those that make no sense together."""
    kind = choose(options.kind or _implied_kind(options, suffix), KINDS, "kind")
    if kind == "workbook" and suffix != ".xlsx":
        raise Refusal("A copy of the workbook is an .xlsx file; end its name with .xlsx")
    if kind == "tables" and not options.tables:
        raise Refusal("No tables were chosen; name each with --table")
    if options.tables and kind in ("tracker", "cards"):
        raise Refusal(f"The {kind} handout prints no chosen tables; leave out --table")
    if options.casters and kind != "tracker":
        raise Refusal("Only the tracker is made for a caster; leave out --caster")
    if kind == "changes" and not options.since:
        raise Refusal("A page of changes needs the earlier handout; name it with --since")
    if options.since and kind not in ("booklet", "workbook", "tables", "changes"):
        raise Refusal(f"The {kind} handout has no place for what has changed; leave out --since")
    if options.pages not in (1, 2):
        raise Refusal("A screen has one page or two; give --pages 1 or 2")
    if options.template:
        _check_template_name(options.template, suffix)
        if not options.template.is_file():
            raise Refusal(f"There is no template at {options.template}; start one with --new-template")
    return replace(options, kind=kind, paper=choose(options.paper, PAPERS, "paper size"))
