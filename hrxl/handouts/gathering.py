"""What each kind of handout takes from a campaign."""

from hrxl.functions.my_rules.finding import game_rules_in_force
from hrxl.handouts.audience import Audience
from hrxl.handouts.contents import OWN_TABLES, HandoutContents
from hrxl.handouts.document import Priority
from hrxl.handouts.entry import OTHER_RULES
from hrxl.handouts.house_rules import house_rule_entries
from hrxl.handouts.left_out import filled_tables
from hrxl.handouts.options import HandoutOptions
from hrxl.handouts.own_rules import my_rules, own_rule_entries
from hrxl.handouts.passages import all_passages, passage_entries, passages_in_force
from hrxl.handouts.selection import Selection, placement_of
from hrxl.live.game_view import shows_table
from hrxl.names import choose
from hrxl.secrecy import as_typed
from hrxl.tables.catalog import GAME_RULES, HOUSE_RULES, MONSTERS
from hrxl.tables.play_sheets import BLANK_TABLE
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.store import is_as_bundled
from hrxl.tables.table import Table

_MOST_ROWS_ON_A_SCREEN = 100  # of a table that no cell has put there


def gather(audience: Audience, options: HandoutOptions) -> HandoutContents:
    rulebook, is_screen = audience.rulebook, options.kind == "screen"
    contents = HandoutContents(audience, Selection(rulebook, is_screen, options.leave_out))
    chosen = [as_typed(rulebook.table(name)) for name in options.tables]
    if options.kind == "tables" or (is_screen and chosen):
        contents.add_chosen_tables(chosen, topic="")
    else:
        tables = filled_tables(rulebook)
        # A file of tables or rules that is no campaign has chosen no game.
        has_a_game = rulebook.is_campaign or not (my_rules(rulebook) or any(not each.spec for each in tables))
        _add_rules(contents, has_a_game, with_tables=options.kind != "workbook")
        _add_bundled_tables(
            contents, [each for each in tables if each.spec], every=has_a_game and options.kind == "workbook"
        )
        _add_own_tables(contents, [each for each in tables if not each.spec])
        contents.add_chosen_tables(chosen)
    contents.add_nested_tables()
    return contents


def _add_rules(contents: HandoutContents, has_a_game: bool, with_tables: bool) -> None:
    rulebook, reading = contents.audience.rulebook, (contents.audience, contents.selection, contents.remarks)
    if has_a_game:
        contents.add_rules(passage_entries(passages_in_force(rulebook), *reading), with_tables)
        contents.add_rules(own_rule_entries(game_rules_in_force(rulebook), *reading))
        contents.add_rules(house_rule_entries(*reading))
    contents.add_rules(own_rule_entries(my_rules(rulebook), *reading))


def _add_bundled_tables(contents: HandoutContents, tables: list[Table], every: bool) -> None:
    """Adds the game's tables that no rule has brought: `every` one, or those that the GM has taken up."""
    audience = contents.audience
    if every:
        wanted = [table for table in tables if audience.gm or _is_for_players(table, audience.rulebook)]
    else:
        unprinted = (
            each for each in tables if not (contents.has_any_of(each) or isinstance(each, StepsTable))
        )
        wanted = [each for each in unprinted if placement_of(each) or _is_borrowed(each, contents)]
    contents.add_tables(wanted, usual=Priority.OUT)


def _is_for_players(table: Table, rulebook: Rulebook) -> bool:
    """The rules in force stand for the two sheets that list them, and other games' tables stay out."""
    assert table.spec
    is_put_away = table.hidden and not shows_table(rulebook, table.spec)
    return not is_put_away and table.spec.name not in (HOUSE_RULES, GAME_RULES)


def _is_borrowed(table: Table, contents: HandoutContents) -> bool:
    """Whether the GM has edited a table of a module that the game lacks, and keeps it in sight.

    Every function answers under every game, so such a table is in use.
    """
    assert table.spec
    rulebook = contents.audience.rulebook
    is_of_rules = table.spec.kind in ("roll", "lookup") and not table.spec.is_of_variants
    if table.hidden or not is_of_rules or table.spec.tucked_away or rulebook.includes(table.spec.module):
        return False
    return not (rulebook.is_stand_in(table) or is_as_bundled(table)) and contents.is_sound(table)


def _add_own_tables(contents: HandoutContents, tables: list[Table]) -> None:
    monsters = {table.name for table in contents.audience.rulebook.tables_headed_as(MONSTERS)}
    for table in tables:
        is_for_the_gm = table.name == BLANK_TABLE or (table.name in monsters and not contents.audience.gm)
        if table.shared or not is_for_the_gm:  # that players lack these is no news
            suits_a_screen = table.name not in monsters and len(table.rows) <= _MOST_ROWS_ON_A_SCREEN
            contents.add_tables([table], Priority.IF_ROOM if suits_a_screen else Priority.OUT)


def refuse_unknown_left_out(options: HandoutOptions, rulebook: Rulebook) -> None:
    known = names_to_leave_out(rulebook) if options.leave_out else []
    for name in options.leave_out:
        choose(name, known, "topic, rule or table")


def names_to_leave_out(rulebook: Rulebook) -> list[str]:
    passages, rules = all_passages(), [*game_rules_in_force(rulebook), *my_rules(rulebook)]
    rows = [*rulebook[HOUSE_RULES].rows, *(row for rule in rules for row in rule.rows)]
    known = [
        *(each.topic for each in passages),
        *(row.text("Topic") for row in rows),
        *(OWN_TABLES, OTHER_RULES),
        *(each.name for each in passages),
        *(each.name for each in rules),
        *(row["Title"] for row in rulebook[HOUSE_RULES].rows),
        *(table.name for table in rulebook.tables()),
    ]
    return list(dict.fromkeys(filter(None, known)))
