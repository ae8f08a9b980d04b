"""Microsoft's validator finds no error in any file that hrxl builds, and each keeps Excel's limits."""

import docx
import openpyxl
import pytest
from docx.oxml.ns import qn
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from hrxl.campaign import Campaign
from hrxl.formula.host import Host
from hrxl.handouts import write_handout
from hrxl.handouts.options import KINDS
from hrxl.handouts.write import starter_template
from hrxl.tables import catalog
from hrxl.workbook.build import build_campaign
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book
from tests.handouts.samples import Book
from tests.libreoffice.office import addin, files_of
from tests.libreoffice.remote import properties
from tests.validity.conftest import NEW_CAMPAIGNS
from tests.validity.validator import assert_valid, errors_in
from tests.workbook.books import parts_of, zipped

AWKWARD = 'Jo\'s <b> & "co" \x07\x0b\x1b\uffff\ud83d _x0041_ 🐉'
WORDS_MOST_COLUMNS = 63


def test_a_new_campaign_for_each_host_and_the_demo(new_campaigns, demo):
    assert set(new_campaigns) == set(map(str, Host))
    assert_valid(demo, *new_campaigns.values())


def test_the_other_presets_and_the_add_ins_own_campaign(tmp_path):
    presets = {row[0] for row in catalog.bundled()[catalog.PRESETS].grid().rows[1:]}
    for preset in presets - {*NEW_CAMPAIGNS.values(), "mixed"}:  # the demo is mixed
        build_campaign(rules=preset, name=AWKWARD).create(tmp_path / f"{preset}.xlsx")
    (carried,) = (data for name, data in files_of(addin()).items() if name.endswith(".xlsx"))
    (tmp_path / "add-in.xlsx").write_bytes(carried)
    assert_valid(*tmp_path.iterdir())


@pytest.mark.parametrize(
    ("host", "faults"),
    [
        ("excel-windows", {"xl/styles.xml": b"<font", "customUI/customUI14.xml": b"<button"}),
        (
            "excel-lite",
            {"xl/worksheets/sheet1.xml": b"<row", "xl/webextensions/webextension1.xml": b"<we:bindings"},
        ),
    ],
)
def test_a_planted_error_is_found_even_in_the_ribbon_and_the_web_extension(
    new_campaigns, tmp_path, host, faults
):
    parts = parts_of(new_campaigns[host].read_bytes())
    for name, tag in faults.items():
        parts[name] = parts[name].replace(tag, b"<planted/>" + tag, 1)
    (path := tmp_path / new_campaigns[host].name).write_bytes(zipped(parts))
    with pytest.raises(AssertionError, match="planted") as failure:
        assert_valid(path)
    assert all(name in str(failure.value) for name in faults)


def test_the_fonts_of_cells_conditional_formats_and_rich_text(tmp_path):
    workbook = openpyxl.Workbook()
    look = {"b": True, "i": True, "strike": True, "u": "single", "sz": 9, "color": "C00000", "family": 2}
    sheet = workbook.active
    sheet["A1"] = CellRichText("A ", TextBlock(InlineFont("Arial", **look), "cursed ring"))
    sheet["A1"].font = Font("Arial", **look)
    sheet.conditional_formatting.add("A1", FormulaRule(["TRUE"], font=Font(**look)))
    workbook.save(theirs := tmp_path / "theirs.xlsx")
    Package.from_openpyxl(workbook).create(ours := tmp_path / "ours.xlsx")

    their_errors, our_errors = errors_in(theirs, ours)

    assert their_errors.total() == 3  # the default font, the cell's and the rule's; rich text has no order
    assert not our_errors
    assert openpyxl.load_workbook(ours).active["A1"].font == Font("Arial", **look)


@pytest.mark.parametrize("suffix", [".xlsx", ".docx"])
def test_every_kind_of_handout(demo, tmp_path, suffix):
    campaign = Campaign(read_book(demo))
    earlier = Campaign(Book().set("Troops", "knights", "Rank", 1))
    options = {
        "booklet": {"since": earlier},
        "screen": {"gm": True, "paper": "Letter"},
        "tables": {"tables": ["Melee fumbles", "Spells per day"]},
        "workbook": {"gm": True},
        "changes": {"since": earlier},
    }
    for kind in KINDS:
        if kind != "workbook" or suffix == ".xlsx":
            write_handout(campaign, tmp_path / f"{kind}{suffix}", kind=kind, **options.get(kind, {}))
    assert_valid(*tmp_path.iterdir())


def test_handouts_of_awkward_tables(tmp_path):
    book = Book().setting("Campaign name", AWKWARD + "🐉" * 300)
    book.share(AWKWARD, ["d2", AWKWARD], [1, AWKWARD], [2, "A long tale. " * 2000])
    book.share("🐉" * 40, ["Name", *(f"c{n}" for n in range(200))], ["i", *"i" * 200])
    book.add_row("House rules", {"Topic": AWKWARD, "Rule": "A long ruling. " * 1000})
    book.add_sheet("Jottings", [AWKWARD], [], [None, None, 1e300])
    write_handout(Campaign(book), tmp_path / "awkward.xlsx", gm=True)
    write_handout(Campaign(book), tmp_path / "awkward.docx", gm=True)

    assert_valid(*tmp_path.iterdir())
    grids = docx.Document(tmp_path / "awkward.docx").element.iter(qn("w:tblGrid"))
    assert max(map(len, grids)) <= WORDS_MOST_COLUMNS


def test_the_starter_template_and_a_screen_on_it_once_libreoffice_has_saved_it(plain_office, tmp_path):
    starter, template, screen = (tmp_path / f"{name}.docx" for name in ("starter", "template", "screen"))
    starter.write_bytes(starter_template(".docx", starter))
    with plain_office.open(starter) as document:
        document.uno.storeToURL(template.as_uri(), properties(FilterName="MS Word 2007 XML"))
    write_handout(Campaign(), screen, kind="screen", template=template)

    in_starter, in_template, in_screen = errors_in(starter, template, screen)

    assert not in_starter
    assert not in_screen - in_template
