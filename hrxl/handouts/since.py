"""Setting a handout beside an earlier one, or beside an earlier workbook, so that like meets like."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience
from hrxl.handouts.changes import changes, charts_in
from hrxl.handouts.document import Record, Section, digest_of
from hrxl.handouts.gathering import gather, names_to_leave_out
from hrxl.handouts.options import HandoutOptions
from hrxl.names import match_key


def record_of(sections: Sequence[Section], options: HandoutOptions) -> Record:
    left_out = [digest_of(match_key(name)) for name in options.leave_out]
    return Record(str(options.kind), options.gm, sections, options.tables, left_out)


def options_of_the_whole(options: HandoutOptions, audience: Audience) -> HandoutOptions:
    """For a page of changes, the options of the handout whose changes they are. Any other keeps its own."""
    if options.kind != "changes":
        return options
    if options.tables or not isinstance(options.since, Record):
        return replace(options, kind="tables" if options.tables else "booklet")
    return _as_it_was_made(options.since, options, audience)


def what_has_changed(now: Record, audience: Audience, options: HandoutOptions) -> Section:
    earlier = options.since
    assert earlier is not None
    if isinstance(earlier, Campaign):
        return changes(_sections_of_old_book(earlier, options), now.sections, audience)
    if earlier.gm and not now.gm:
        raise Refusal(
            "The earlier handout is the GM's copy, which holds secrets; give the one that the players had"
        )
    if now.kind == "tables" and earlier.kind != "tables":  # only those tables are compared
        chosen = charts_in(now.sections)
        old = [chart for name, chart in charts_in(earlier.sections).items() if name in chosen]
        return changes([Section("", old)], now.sections, audience)
    if (earlier.kind, earlier.gm) == (now.kind, now.gm):
        return changes(earlier.sections, now.sections, audience)
    audience = Audience(audience.rulebook, earlier.gm)
    return changes(
        earlier.sections, _sections(audience, _as_it_was_made(earlier, options, audience)), audience
    )


def _as_it_was_made(earlier: Record, options: HandoutOptions, audience: Audience) -> HandoutOptions:
    known = names_to_leave_out(audience.rulebook) if earlier.left_out else []
    left_out = [name for name in known if digest_of(match_key(name)) in earlier.left_out]
    tables = _tables_seen(earlier.tables, audience)
    return replace(options, kind=earlier.kind, tables=tables, leave_out=[*options.leave_out, *left_out])


def _sections(audience: Audience, options: HandoutOptions) -> list[Section]:
    return gather(audience, options).sections(typeset=options.kind != "workbook")


def _sections_of_old_book(old: Campaign, options: HandoutOptions) -> list[Section]:
    try:
        old.rulebook.refuse_newer_format()
        audience = Audience(old.rulebook, options.gm)
        return _sections(audience, replace(options, tables=_tables_seen(options.tables, audience)))
    except Refusal as refusal:
        raise Refusal(f"In the old book: {refusal.reason}") from None


def _tables_seen(names: Iterable[str], audience: Audience) -> list[str]:
    """Those of the tables that this workbook has, and that the audience sees."""
    return [name for name in names if _sees_table(name, audience)]


def _sees_table(name: str, audience: Audience) -> bool:
    try:
        return audience.sees(audience.rulebook.table(name))
    except Refusal:
        return False
