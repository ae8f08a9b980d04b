"""Puts in a campaign's file the sheets that it was made without."""

from collections.abc import Sequence

from hrxl.formula.host import Host
from hrxl.live.left_out import places_among
from hrxl.tables.catalog import SETTINGS
from hrxl.tables.grid import address
from hrxl.tables.settings import VALUE
from hrxl.tables.store import LEFT_OUT_SETTING, TableStore
from hrxl.workbook.edit.package import Package


def put_back(package: Package, names: Sequence[str]) -> None:
    """They come hidden, with their values, and spelled for LibreOffice, as the campaign is."""
    if not names:
        return
    from hrxl.hosts.headless.calc import compute
    from hrxl.workbook.build import build_campaign

    template = build_campaign(spelling=Host.LIBREOFFICE)
    compute(template)
    for name, before in places_among(names, template.sheet_names(), package.sheet_names()):
        package.copy_sheets(template, [name], before=before)
        package.hide_sheet(name)


def make_whole(package: Package) -> None:
    """Puts back every sheet that was left out, for a host that could not do so later."""
    store = TableStore(package.book())
    if store.left_out:
        row = store.lookup(SETTINGS).find(LEFT_OUT_SETTING)
        put_back(package, store.left_out)
        package.set_cells(row.table.name, {address(*row.source(VALUE)): None})
