"""hrxl attach: make the functions work in a workbook, or move a campaign to another host."""

from pathlib import Path
from typing import Annotated

import typer

from hrxl.cli.output import progress, say, warn
from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.names import listing
from hrxl.tables.grid import Book
from hrxl.wording import counted

NEXT_STEPS = {
    Host.EXCEL_WINDOWS: "Open it in Excel and click Enable Content.",
    Host.EXCEL_LITE: "Open it in Excel, add xlwings Lite under Home > Add-ins, and trust the workbook.",
    Host.LIBREOFFICE: "Open it in LibreOffice Calc, with the add-in installed (hrxl install libreoffice).",
}


def command(
    book: Annotated[Path, typer.Argument(metavar="BOOK", help="Any workbook: .xlsx, .xlsm, .ods or .xls.")],
    host: Annotated[Host, typer.Option("--for", help="Where it will be used.", case_sensitive=False)],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="Write a new workbook, and leave BOOK as it is.")
    ] = None,
    main_py: Annotated[
        Path | None, typer.Option("--main-py", help="Also write the code to paste into xlwings Lite by hand.")
    ] = None,
) -> None:
    """Make the functions work in a workbook, or change its host.

    Every value, roll, chart and macro stays. Excel for Windows needs an .xlsm and the other hosts an .xlsx;
    if that changes BOOK's suffix, the new file is written beside it.
    """
    from hrxl.files import save
    from hrxl.hosts import attach as hosts
    from hrxl.hosts import conversion
    from hrxl.hosts.excel.interpreter import remember_if_unknown
    from hrxl.hosts.lite.build.main_py import main_py as code
    from hrxl.hosts.put_back import make_whole
    from hrxl.workbook.edit.package import Package
    from hrxl.workbook.read.any_format import read_book

    if main_py and host is not Host.EXCEL_LITE:
        raise typer.BadParameter("--main-py goes with --for excel-lite")
    if book.suffix.lower() == ".ods" and host is Host.LIBREOFFICE and out is None:
        read_book(book)
        say(f"{book} needs no change. {NEXT_STEPS[host]}")
        return
    save.refuse_if_open(book)
    if main_py:
        save.refuse_as_output(main_py, code().encode())
    with progress("Attaching"):
        is_foreign = book.suffix.lower() in conversion.SUFFIXES
        package = conversion.converted(book) if is_foreign else Package.open(book)
        _refuse_newer_format(package.book())
        if host is not Host.LIBREOFFICE:
            make_whole(package)
        notes = hosts.attach(package, host)
        suffix = hosts.suffix_for(package)
        target = out or (book if book.suffix.lower() == suffix else book.with_suffix(suffix))
        in_place = target.exists() and target.samefile(book)
        if out is None and not in_place and target.exists():
            raise Refusal(f"{target} already exists; move it away, or name another file with -o")
        backup = package.save(target)
    if host is Host.EXCEL_WINDOWS:
        remember_if_unknown()
    say(f"{target} is ready for {host.label}. {NEXT_STEPS[host]}")
    if backup:
        say(f"The previous file is {backup}.")
    if main_py:
        _write_main_py(main_py, code().encode())
    if is_foreign:
        notes.append(f"LibreOffice converted {book.name}, which is unchanged. Any macros stay behind in it.")
    if loose := hosts.loose_rolls(package):
        notes.append(
            f"{counted(len(loose), 'roll')} with no label kept the stored value, but a recalculation would "
            f"change it: {listing(loose)}. Keep rolls makes it permanent."
        )
    for note in notes:
        warn(note)


def _write_main_py(path: Path, code: bytes) -> None:
    from hrxl.files.save import write_output

    backup = write_output(path, code)
    say(f"Wrote {path}; paste all of it into main.py in the xlwings Lite pane.")
    if backup:
        say(f"The file that was there is now {backup}.")


def _refuse_newer_format(book: Book) -> None:
    """Refuses a workbook of a later release, whose host code ours must not replace."""
    from hrxl.campaign import Campaign

    Campaign(book).rulebook.refuse_newer_format()
