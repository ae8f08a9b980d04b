"""hrxl handout: things to print, or to read on a phone."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.cli.options import BookArgument
from hrxl.cli.output import progress, say, say_notes
from hrxl.names import matching

if TYPE_CHECKING:
    from hrxl.campaign import Campaign
    from hrxl.cli.open_file import OpenFile
    from hrxl.handouts.document import Record


def _option(flag: str, metavar: str, words: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar=metavar, help=words, show_default=False)  # type: ignore[no-any-return]


def command(
    book: BookArgument,
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", metavar="OUT", help="The file to write: .pdf, .html, .docx, .md or .xlsx."
        ),
    ],
    kind: Annotated[
        str | None,
        _option(
            "--kind", "KIND", "booklet (the default), screen, tracker, cards, tables, workbook or changes."
        ),
    ] = None,
    gm: Annotated[bool, typer.Option("--gm", help="Keep everything that is hidden from players.")] = False,
    since: Annotated[
        Path | None,
        _option("--since", "EARLIER", "Open with what has changed since an earlier handout or workbook."),
    ] = None,
    table: Annotated[
        list[str] | None, _option("--table", "NAME", "Print this table. Repeat for more.")
    ] = None,
    caster: Annotated[list[str] | None, _option("--caster", "NAME", "Make this character's tracker.")] = None,
    leave_out: Annotated[
        list[str] | None,
        _option("--leave-out", "NAME", "A topic, rule or table not to print. Repeat for more."),
    ] = None,
    paper: Annotated[str, _option("--paper", "SIZE", "A4 (the default) or Letter.")] = "A4",
    pages: Annotated[int, typer.Option("--pages", min=1, max=2, help="The most pages for a PDF screen.")] = 2,
    template: Annotated[Path | None, _option("--template", "FILE", "Use your own template.")] = None,
    new_template: Annotated[
        Path | None,
        _option("--new-template", "FILE", "Also save the template for OUT's format, to make your own."),
    ] = None,
    font: Annotated[
        list[Path] | None, _option("--font", "PATH", "More fonts for a PDF: a file or a folder.")
    ] = None,
) -> None:
    """Make a handout: a rules booklet, a GM screen, spell-point trackers, cards, or tables.

    The format comes from OUT's suffix: .pdf, .html (one file, for phones), .docx, .md (for Homebrewery), or
    .xlsx (a copy of the workbook, values only). Without --gm it holds nothing that is hidden from players.
    """
    from hrxl.cli.open_file import OpenFile
    from hrxl.files.save import create
    from hrxl.handouts.write import refuse_to_destroy, starter_template, write_handout

    record = _record_in(since, book) if since else None
    is_its_next_edition = record is not None and not matching(kind or "", ["changes"])
    refuse_to_destroy(out, book, None if is_its_next_edition else since, template)
    if new_template:
        if new_template.resolve() == out.resolve():
            raise typer.BadParameter(
                "the template needs another name than the handout", param_hint="--new-template"
            )
        create(new_template, starter_template(out.suffix, new_template))
        say(f"Wrote {new_template}. Change it, then use it with --template.")
    with progress(f"Reading {book.name}"):
        opened = OpenFile(book)
    opened.say_guesses()  # a mark may have hidden a table of a file that is not a campaign
    with progress("Making the handout"):
        notes: list[str] = []
        campaign = _with_fresh_values(opened, notes, every_sheet=gm and out.suffix.lower() == ".xlsx")
        notes += write_handout(
            campaign,
            out,
            kind=kind,
            gm=gm,
            since=record or (_with_fresh_values(OpenFile(since), []) if since else None),
            tables=table or (),
            casters=caster or (),
            leave_out=leave_out or (),
            paper=paper,
            pages=pages,
            template=template,
            fonts=font or (),
        )
    say(f"Wrote {out}. It holds the GM's secrets." if gm else f"Wrote {out}.")
    say_notes(notes)


def _record_in(earlier: Path, book: Path) -> "Record | None":
    """What an earlier handout printed; None if the file is an earlier copy of the book instead."""
    from hrxl.handouts.record import no_record, record_in
    from hrxl.handouts.write import FORMATS, is_handout_workbook

    if record := record_in(earlier):
        return record
    suffix = earlier.suffix.lower()
    if is_handout_workbook(earlier) or suffix in FORMATS.keys() - {".xlsx", book.suffix.lower()}:
        raise no_record(earlier)
    return None


def _with_fresh_values(opened: "OpenFile", notes: list[str], every_sheet: bool = False) -> "Campaign":
    """The campaign with the values that `hrxl calc` would store in its tables, in memory only."""
    from hrxl.hosts.headless.calculation import Calculation
    from hrxl.hosts.headless.calculation_pass import CalculationOptions

    campaign = opened.campaign()
    if opened.tables is not opened.cells:
        return campaign
    columns = {table.name: set(table.positions.values()) for table in campaign.rulebook.tables()}
    sheets = [name for name in opened.cells.sheet_names() if name in columns]
    in_tables = [job for job in opened.source.jobs(sheets) if job.area.left in columns[job.sheet]]
    if not (in_tables or every_sheet):
        return campaign
    calculation = Calculation(
        opened.source, CalculationOptions(is_for_storing=True, keeps_uncomputable_calls=True)
    )
    outcomes = calculation.all_outcomes() if every_sheet else calculation.outcomes(in_tables)
    notes += [f"⚠ {outcomes[job].problem(job)}" for job in in_tables if outcomes[job].obstacle]
    return opened.campaign(computed=calculation.book)
