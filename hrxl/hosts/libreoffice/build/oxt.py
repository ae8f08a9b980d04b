"""The add-in as one file, which needs no Python but LibreOffice's own."""

from hrxl import resources
from hrxl.hosts import bundle
from hrxl.hosts.libreoffice.build.manifests import manifest_files
from hrxl.hosts.libreoffice.runtime.identity import CAMPAIGN_TEMPLATE
from hrxl.registry import FUNCTIONS

_PACKAGES = ("hosts/libreoffice/runtime", "files", "secrecy", "handouts")


def build_oxt() -> bytes:
    """The add-in's file. The same sources and libraries always give the same bytes."""
    library = (
        bundle.core_files()
        | bundle.package_files(*_PACKAGES)
        | bundle.library_files([*bundle.SCHEMA_LIBRARIES, *bundle.ODDS_LIBRARIES, *bundle.HANDOUT_LIBRARIES])
        | bundle.web_handout_files()
        | {f"hrxl/_data/templates/{CAMPAIGN_TEMPLATE}": _campaign()}
    )
    files = {name if name.startswith("licenses/") else f"lib/{name}": data for name, data in library.items()}
    for name in ("component.py", "about.txt"):
        files |= bundle.files_under(resources.TEMPLATES / "libreoffice" / name, name)
    return bundle.zipped(files | manifest_files(FUNCTIONS.values()))


def _campaign() -> bytes:
    """What New campaign opens. The add-in computes it and gives it a seed."""
    from hrxl.formula.host import Host
    from hrxl.workbook.build import build_campaign

    return build_campaign(Host.LIBREOFFICE.value, seed="change me", spelling=Host.LIBREOFFICE).to_bytes()
