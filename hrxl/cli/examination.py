"""What `hrxl doctor` looks at."""

import platform
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hrxl import __version__
from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.functions import checks
from hrxl.hosts.attach import host_of, spellings
from hrxl.hosts.excel import diagnose as excel
from hrxl.hosts.finding import Finding
from hrxl.hosts.libreoffice import diagnose as libreoffice
from hrxl.hosts.lite import diagnose as lite
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.version import FORMAT_VERSION
from hrxl.wording import counted
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book
from hrxl.workbook.read.ods import OdsBook
from hrxl.workbook.read.xlsx import XlsxBook

Sections = dict[str, list[Finding]]

_ATTACH = f"run hrxl attach BOOK --for HOST, where HOST is one of {', '.join(Host)}"


def examine_computer() -> Sections:
    python = Finding(f"hrxl {__version__} runs on Python {platform.python_version()} at {sys.executable}")
    return {"hrxl": [python], **{host.label: _computer_for(host) for host in Host}}


def _computer_for(host: Host) -> list[Finding]:
    if host is Host.LIBREOFFICE:
        return libreoffice.diagnose()
    return excel.diagnose(None) if host is Host.EXCEL_WINDOWS else lite.diagnose(None)


def examine_book(path: Path) -> Sections:
    book = read_book(path)
    findings = list(_tables(Rulebook(book)))
    host = Host.LIBREOFFICE if isinstance(book, OdsBook) else None
    if isinstance(book, XlsxBook):
        package = Package.open(path)
        host = host_of(package)
        findings += _host_code(package, host, path)
    elif host is None:
        findings.append(
            Finding("hrxl's functions do not work in an .xls", f"save it as .xlsx, then {_ATTACH}")
        )
    typed = f'"{path}"' if " " in str(path) else str(path)
    sections = {path.name: [replace(each, fix=each.fix.replace("BOOK", typed)) for each in findings]}
    return {**sections, host.label: _computer_for(host)} if host else sections


def _tables(rulebook: Rulebook) -> Iterator[Finding]:
    try:
        rulebook.refuse_newer_format()
    except Refusal:
        yield Finding(
            f"It is of format {rulebook.format_version}, newer than this hrxl", "install a newer hrxl"
        )
        return
    if not rulebook.is_campaign:
        yield Finding("It is not a campaign, so its functions use the bundled tables and any of its own")
    elif rulebook.format_version < FORMAT_VERSION:
        yield Finding("It is a campaign of an earlier release, which works; hrxl upgrade adds the new sheets")
    if problems := checks.problems(rulebook):
        yield Finding(f"Its tables have {counted(len(problems), 'problem')}", "run hrxl check BOOK")
    else:
        yield Finding("Its tables have no problems")


def _host_code(package: Package, host: Host | None, path: Path) -> Iterator[Finding]:
    if host is None:
        yield Finding(
            "It is not attached to a spreadsheet program, so hrxl's functions may show #NAME?", _ATTACH
        )
        return
    yield Finding(f"It is made for {host.label}")
    # LibreOffice's add-in mends other spellings as it opens a workbook.
    if host is not Host.LIBREOFFICE:
        if foreign := sum(count for spelling, count in spellings(package).items() if spelling is not host):
            fix = f"run hrxl attach BOOK --for {host}"
            yield Finding(f"It has {counted(foreign, 'call')} written for another program", fix)
        yield from (excel if host is Host.EXCEL_WINDOWS else lite).diagnose(package)
    if host is Host.EXCEL_WINDOWS:
        yield from excel.downloaded(path)
