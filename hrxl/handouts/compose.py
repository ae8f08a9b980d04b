"""Each kind of handout, as a document."""

from dataclasses import replace

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience, HiddenFromAudience
from hrxl.handouts.charts import with_twins_merged
from hrxl.handouts.contents import HandoutContents
from hrxl.handouts.document import Cards, Document, Record, Rule, Section
from hrxl.handouts.gathering import gather, refuse_unknown_left_out
from hrxl.handouts.left_out import left_out_notes, unread_sheets
from hrxl.handouts.options import HandoutOptions
from hrxl.handouts.rolling import roll_data
from hrxl.handouts.selection import is_about_fights
from hrxl.handouts.since import options_of_the_whole, record_of, what_has_changed
from hrxl.handouts.tracker import trackers
from hrxl.secrecy import SEED
from hrxl.tables.grid import Grid
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, printable

_SUBTITLES = {
    "booklet": "House rules",
    "workbook": "Rules and tables",
    "screen": "GM screen",
    "tracker": "Spell tracker",
    "cards": "Save Your Ass cards",
    "tables": "Tables",
    "changes": "What has changed",
}


def compose(campaign: Campaign, options: HandoutOptions, rolls: bool) -> tuple[Document, list[str]]:
    """Makes the document, with remarks for the GM. With `rolls`, it holds what a web page needs to roll."""
    rulebook, kind = campaign.rulebook, str(options.kind)
    rulebook.refuse_newer_format()
    audience = Audience(rulebook, options.gm)
    subtitle = f"{_SUBTITLES[kind]}, the GM's copy" if options.gm else _SUBTITLES[kind]
    blank = Document(kind, _title(audience), subtitle, ())
    if kind == "tracker":
        return trackers(blank, audience, options.casters)
    if kind == "cards":
        return replace(blank, sections=[Section("", [_cards(audience)])]), left_out_notes(audience)
    refuse_unknown_left_out(options, rulebook)
    whole = options_of_the_whole(options, audience)
    contents = gather(audience, whole)
    sections = contents.sections(typeset=whole.kind != "workbook")
    if not sections and kind != "changes":
        fix = (
            'set a table to "Shown to players", or add --gm'
            if contents.remarks.withheld
            else "choose a table"
        )
        raise Refusal(f"There is nothing to print; {fix}")
    record = record_of(sections, whole)
    if kind == "changes":
        changed = what_has_changed(record, audience, whole)
        return replace(blank, sections=[replace(changed, title="")], record=record), _notes(contents, whole)
    document = replace(
        blank,
        sections=_arranged(record, audience, options),
        rolls=roll_data(contents) if rolls else {},
        sheets=_other_sheets(rulebook) if options.gm and kind == "workbook" else (),
        record=None if kind == "screen" else record,
    )
    return document, _notes(contents, whole)


def _arranged(printed: Record, audience: Audience, options: HandoutOptions) -> list[Section]:
    """The sections in their last order, with any that open or close them."""
    sections = list(printed.sections)
    if options.kind == "booklet":
        sections = list(map(with_twins_merged, sections))
    if options.kind == "screen":
        sections.sort(key=lambda section: not is_about_fights(section.title))
    if options.since:
        sections.insert(0, what_has_changed(printed, audience, options))
    if options.gm and options.kind == "booklet" and (seed := audience.setting(SEED)):
        sections.append(Section("For the GM", [Rule(SEED, printable(seed))]))
    return sections


def _notes(contents: HandoutContents, options: HandoutOptions) -> list[str]:
    audience, printed = contents.audience, contents.whole_tables()
    sheets = []
    if options.kind == "booklet" or (options.kind == "workbook" and not options.gm):
        names = {table.name for table in printed}
        sheets = [name for name in unread_sheets(audience.rulebook) if name not in names]
    return [*contents.notes(), *left_out_notes(audience, contents.remarks.withheld, sheets, printed)]


def _title(audience: Audience) -> str:
    try:
        name = audience.setting("Campaign name") if audience.rulebook.is_campaign else None
    except HiddenFromAudience:
        name = None
    return " ".join(audience.words(name or "Our campaign").split())


def _other_sheets(rulebook: Rulebook) -> list[Grid]:
    tables = {table.name for table in rulebook.tables()}
    return [rulebook.book.grid(name) for name in rulebook.book.sheet_names() if name not in tables]


def _cards(audience: Audience) -> Cards:
    try:
        uses = [(counted(row["Cost"], "card"), row["Effect"] or row["Use"]) for row in audience.rows("Cards")]
    except HiddenFromAudience:
        raise Refusal("The Cards table is hidden from players; show its sheet, or add --gm") from None
    if not uses:
        raise Refusal("The Cards table has no uses to print; add some")
    return Cards("Save Your Ass", uses)
