"""Makes hrxl's functions work in a workbook, under one host or another."""

from collections import Counter
from dataclasses import replace

from hrxl.campaign import Campaign
from hrxl.formula.calls import find_calls, respell
from hrxl.formula.host import Host
from hrxl.formula.labels import unlabelled_rolls
from hrxl.formula.references import range_signs
from hrxl.formula.tokens import tokens
from hrxl.hosts.clashes import check_names
from hrxl.hosts.excel.build import project, ribbon
from hrxl.hosts.lite.build import extension
from hrxl.names import listing
from hrxl.registry import FUNCTIONS
from hrxl.workbook.edit.formula_limits import REMEDY, excess_of
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.saved_formula import SavedFormula

# These read a range whole, so a formula that only hands ranges to them needs no array entry.
_TAKE_RANGES = frozenset(
    {
        *("AND", "AVERAGE", "AVERAGEIF", "AVERAGEIFS", "COLUMNS", "COUNT", "COUNTA", "COUNTBLANK", "COUNTIF"),
        *("COUNTIFS", "HLOOKUP", "INDEX", "LARGE", "LOOKUP", "MATCH", "MAX", "MIN", "OR", "RANK", "ROWS"),
        *("SMALL", "SUM", "SUMIF", "SUMIFS", "SUMPRODUCT", "VLOOKUP"),
    }
)


def attach(package: Package, host: Host) -> list[str]:
    """Respells the formulas and swaps the host's code, keeping every stored value. Returns remarks."""
    notes = check_names(package, host)
    if host is Host.EXCEL_WINDOWS:
        notes += project.add(package)
        ribbon.add(package)
    else:
        notes += project.remove(package)
        ribbon.remove(package)
    if host is Host.EXCEL_LITE:
        extension.add(package)
    else:
        extension.remove(package)
    too_long: list[SavedFormula] = []

    def respelled(formula: SavedFormula) -> SavedFormula | None:
        if host is not Host.LIBREOFFICE and excess_of(formula.text):
            too_long.append(formula)
        return _stored_for(host, formula)

    package.rewrite_formulas(respelled)
    if too_long:
        notes.append(_too_long_for_excel(*too_long))
    return notes


def _too_long_for_excel(first: SavedFormula, *others: SavedFormula) -> str:
    """A remark on formulas that only LibreOffice takes."""
    excess = excess_of(first.text)
    remark = f"{first.where}: its formula has {excess}, so Excel will call the file damaged; {REMEDY}."
    if others:
        remark += f" Likewise {listing(each.where for each in others)}."
    return remark


def host_of(package: Package) -> Host | None:
    """The host that a workbook was last made for, going by its code or else its formulas' spelling."""
    spelled = spellings(package)
    if spelled[Host.LIBREOFFICE] > spelled[Host.EXCEL_WINDOWS]:
        return Host.LIBREOFFICE  # it keeps the macros of an .xlsm that it saves
    if project.is_in(package):
        return Host.EXCEL_WINDOWS
    if spelled[Host.EXCEL_LITE] or extension.is_in(package):
        return Host.EXCEL_LITE
    is_for_libreoffice = spelled[Host.LIBREOFFICE] or (spelled and _saved_by_libreoffice(package))
    return Host.LIBREOFFICE if is_for_libreoffice else None


def _saved_by_libreoffice(package: Package) -> bool:
    """Whether LibreOffice saved it, whose current versions write the functions' names bare like Excel."""
    about = package.related("", "/extended-properties")
    return any(package.xml(part).findtext("{*}Application", "").startswith("LibreOffice") for part in about)


def spellings(package: Package) -> Counter[Host]:
    """How many calls are written each host's way."""
    written = [
        formula.text[slice(*call.name_span)].upper().removesuffix(call.name)
        for formula in package.formulas()
        for call in find_calls(formula.text)
    ]
    hosts = {host.prefix.upper(): host for host in Host}
    return Counter(hosts.get(prefix, Host.EXCEL_WINDOWS) for prefix in written)


def suffix_for(package: Package) -> str:
    return ".xlsm" if package.has_macros else ".xlsx"


def loose_rolls(package: Package) -> list[str]:
    """The cells that show a roll which a recalculation would change."""
    formulas = (each for each in package.formulas() if each.place == "cell" and each.stored)
    is_rule = Campaign(package.book()).is_rule
    return [f"{each.sheet}!{each.cell}" for each in formulas if unlabelled_rolls(each.text, is_rule=is_rule)]


def _stored_for(host: Host, formula: SavedFormula) -> SavedFormula | None:
    """The formula as that host stores it; None if it makes no call of hrxl's."""
    if not find_calls(formula.text):
        return None
    formula = replace(formula, text=respell(formula.text, host))
    if formula.place == "cell" and host is Host.EXCEL_LITE:
        return replace(formula, array=formula.array or formula.cell, dynamic=True)
    if formula.dynamic and host is Host.LIBREOFFICE:  # where nothing spills, and an array is awkward to edit
        is_array = formula.array != formula.cell or _needs_array_entry(formula.text)
        return replace(formula, array=formula.array if is_array else None, dynamic=False)
    return formula


def _needs_array_entry(text: str) -> bool:
    """Whether the formula might work cell by cell through a range or spill, as in SUM(LEN(A1:A9))."""
    calls = find_calls(text, names=_TAKE_RANGES | FUNCTIONS.keys())
    opening = [call.name for call in calls if call.name_span.start == 0 and call.name in FUNCTIONS]
    if any(FUNCTIONS[name].gives_array for name in opening):
        return True
    whole = [span for call in calls for span in call.arguments if _is_reference(text[slice(*span)])]
    return any(not any(span.start <= colon < span.end for span in whole) for colon in range_signs(text))


def _is_reference(text: str) -> bool:
    return all(token.kind in ("reference", "space") or token.text == ":" for token in tokens(text))
