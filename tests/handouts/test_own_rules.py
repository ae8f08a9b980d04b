"""A GM's own rules in the booklet: their titles, their words, and their odds."""

import pytest

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import rule_called
from hrxl.handouts.document import Rule
from hrxl.handouts.usual_inputs import usual_inputs
from hrxl.tables.layout import SHOWN
from tests.handouts.own_game import own_game, with_rules
from tests.handouts.samples import FORMATS, Book, source_of, text_of

NERVE = [
    ["Nerve", "grit", None, "2d6 <= grit", "Stands", "Roll under grit."],
    [None, None, None, None, "Runs"],
]


def blank():
    return Book(Preset="blank")


def rules_under(book, topic, **options):
    (section,) = [each for each in book.document(**options).sections if each.title == topic]
    return [block for block in section.blocks if isinstance(block, Rule)]


def printed(book, name, **options):
    (rule,) = [each for each in book.document(**options).blocks() if getattr(each, "name", None) == name]
    return rule


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_has_each_rule_with_its_words_and_odds(suffix):
    book = with_rules(blank(), *NERVE).add_row(
        "House rules", {"Topic": "Combat", "Title": "Flanking", "Rule": "Add 2."}
    )
    shown = " ".join(text_of(book.render(suffix), suffix).split())
    wanted = (
        "Flanking",
        "Add 2.",
        "Nerve",
        "Roll under grit.",
        "Odds if grit is 7: Stands (58.3%) · Runs (41.7%)",
    )
    assert [words for words in wanted if words not in shown] == []


def test_a_5e_campaign_has_its_ten_and_nothing_of_another_game():
    book = own_game()
    assert {"Flanking", "Potions", "Scars", "Lodging", "Nerve", "Carouse", "Forage"} <= set(book.rules())
    assert {"Scars", "Revels", "Prices"} <= set(book.charts())
    for kind in ("booklet", "screen", "tracker"):
        text = " ".join(text for _, text in book.document(kind).texts())
        assert [
            word for word in ("Metamagic", "surge", "Weapon Focus", "Magic-user", "THAC0") if word in text
        ] == []


def test_a_rule_with_no_title_is_never_a_part_of_the_one_before():
    book = Book(Preset="5e")
    for words in ("Flanking: add 2 to hit.", "Anyone may shove."):
        book.add_row("House rules", {"Topic": "Combat", "Rule": words})
    book.add_row("House rules", {"Topic": "Combat", "Title": "Combat", "Rule": "It is short."})
    assert rules_under(book, "Combat")[-3:] == [
        Rule("Flanking", "Add 2 to hit."),
        Rule("House rule", "Anyone may shove."),
        Rule("Combat", "It is short."),
    ]
    assert book.notes() == [
        'Printed as "House rule", for want of a Title on House rules: a rule under Combat.'
    ]


def test_a_rule_with_no_words_for_players_has_its_odds_and_none_of_its_rows():
    book = with_rules(blank(), NERVE[0][:5], NERVE[1])
    odds = "Odds if grit is 7: Stands (58.3%) · Runs (41.7%)"
    assert printed(book, "Nerve") == Rule("Nerve", "Ask the GM how it is rolled.", odds=odds)
    assert book.notes() == ['Printed with no words, for want of any under "For players": Nerve.']


def test_a_rule_that_runs_joins_the_house_rule_of_its_own_topic():
    book = with_rules(blank(), [*NERVE[0], "Morale"], NERVE[1])
    for topic in ("Morale", "Downtime"):
        book.add_row("House rules", {"Topic": topic, "Title": "Nerve", "Rule": f"In {topic}."})
    assert rules_under(book, "Morale")[0].text == "In Morale.\n\nRoll under grit."
    assert rules_under(book, "Downtime") == [Rule("Nerve", "In Downtime.")]


def test_no_title_comes_twice_in_a_topic():
    for section in Book().document().sections:
        names = [block.name for block in section.blocks if isinstance(block, Rule)]
        assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Then roll twice on [[Mood]].", "Then roll twice on Mood."),
        ("See [[Mood]].", "See Mood."),
        ("Roll on [[Mood+1]].", "Roll on Mood, adding 1."),
        ("You see [[Mood]] on [[Mood]].", "You see [roll on Mood] on [roll on Mood]."),
    ],
)
def test_words_that_say_to_roll_do_not_say_it_twice(words, said):
    book = blank().share("Mood", ["d2", "Result"], [1, "calm"], [2, "cross"])
    assert (
        book.add_row("House rules", {"Topic": "Talk", "Title": "Gifts", "Rule": words}).rules()["Gifts"]
        == said
    )


def test_notes_for_the_gm_on_a_table_do_not_cost_a_rule_its_odds():
    book = with_rules(blank(), ["Greet", "n=0", None, None, "[[Mood+n]]", "Words."])
    book.share("Mood", ["d2", "Result", "GM notes"], [1, "calm", "zq"], [2, "cross", None])
    assert printed(book, "Greet").odds == "Odds if n is 0: calm (50%) · cross (50%)"


def test_many_slow_rules_do_not_hold_up_the_handout():
    book = with_rules(
        blank(),
        *(
            [f"Slow {name}", None, "p=3d100, q=3d100, r=3d100", None, "MAX(p*q,r)", "Words."]
            for name in "ABCDEFGHIJKL"
        ),
    )
    assert book.notes() == ["Some rules' odds took so long that those after them have none, and no button."]


def test_a_house_rule_and_the_rule_that_runs_it_are_one():
    book = with_rules(blank(), NERVE[0][:5], NERVE[1])
    book.add_row("House rules", {"Topic": "Hirelings", "Title": "Nerve", "Rule": "They may run."})
    odds = "Odds if grit is 7: Stands (58.3%) · Runs (41.7%)"
    assert rules_under(book, "Hirelings") == [Rule("Nerve", "They may run.", odds=odds)]
    assert "Other rules" not in [each.title for each in book.document().sections]


@pytest.mark.parametrize(
    ("cells", "odds"),
    [
        ([None, None, None, "1d2"], "Odds: 1 (50%) · 2 (50%)"),
        (["feet", None, None, "(feet/10)d6"], "Odds if feet is 30: 10.5 on average, nearly always 5 to 16"),
        (["dc=5", None, None, "d6 >= dc"], "Odds if dc is 5: FALSE (66.7%) · TRUE (33.3%)"),
        ([None, None, None, "d8"], "Odds: 4.5 on average, from 1 to 8"),
        (
            [None, "n = d2", None, "[[n]] wolves and 1d6 rats"],
            "Odds: 1 wolves and 1d6 rats (50%) · 2 wolves and 1d6 rats (50%)",
        ),
        ([None, "n = d20", None, "[[n]] wolves"], ""),  # too long for a line
        (["level", None, None, "level*2"], ""),  # nothing is left to chance
    ],
)
def test_the_odds_are_printed_if_they_fit_a_line(cells, odds):
    assert printed(with_rules(blank(), ["Odd", *cells, "Words."]), "Odd").odds == odds


@pytest.mark.parametrize(
    ("inputs", "formula", "usual"),
    [
        ("grit", "2d6 <= grit", (0, 30, 7)),
        ("grit, plus=0", "2d6 <= grit + plus", (0, 30, 7)),
        ("skill", "IF(d% <= skill/5, 2, d% <= skill)", (0, 100, 50)),
        ("bonus", "d20 + bonus >= 11", (-5, 15, 0)),
        ("pool", "(pool)d6cs>=5", (0, 20, 3)),
        ("damage", "MAX(0, damage - 2d6)", (0, 60, 12)),
        ("land", 'IF(land <> "desert", d4, 0)', ("desert", "something else", "desert")),
        ("DEX", "d20 + (DEX-10)/2", (0, 30, 10)),
        ("WIS", "IF(WIS >= 13, d6, d4)", (0, 20, 13)),
        ("size", "1d(size)", (4, 20, 8)),
        ("feet", "(feet/10)d6", (0, 300, 30)),
        ("price=500", "price + d6", (490, 510, 500)),
        ('edge="none"', 'IF(edge = "adv", 2d20kh1, d20)', ("none", "adv", "none")),
        ("armed=TRUE", "IF(armed, d8, 1)", (False, True, True)),
    ],
)
def test_an_inputs_usual_range_follows_from_its_use(inputs, formula, usual):
    book = with_rules(blank(), ["Odd", inputs, None, None, formula])
    first = usual_inputs(rule_called(Campaign(book).rulebook, "Odd"))[0]
    assert (first.values[0], first.values[-1], first.start) == usual


def test_a_broken_rule_keeps_its_words_and_stops_nothing():
    book = with_rules(blank(), ["Odd", None, None, "d6 > mistake", "Yes", "Words."], *NERVE)
    assert printed(book, "Odd") == Rule("Odd", "Words.")
    assert printed(book, "Nerve").odds
    (note,) = book.notes()
    assert note.startswith("⚠ My rules!D2: ") and note.endswith("Until then, Odd has no odds and no button.")


def test_rules_that_are_not_shared_are_the_gms_alone_and_the_gm_is_told():
    book = with_rules(blank(), *NERVE, shared=False)
    assert "Nerve" not in book.rules()
    assert "Nerve" in book.rules(gm=True)
    assert book.notes() == ["Left out as hidden from players: My rules. --gm keeps them."]


SECRET_RULE = {
    "Rule": "zqdoom",
    "Result": "IF(d2=1, 70707, 80808)",
    "For players": "zqwords",
    "GM only": "yes",
}


@pytest.mark.parametrize(
    "cells",
    [
        {"Result": "[[zqdoom]]"},
        {"Result": "Worth [[zqdoom]] gp"},
        {"Let": "n = [[zqdoom]]", "Result": "n"},
        {"Let": "n = [[zqvault]]", "Result": "n"},
        {"Result": "[[zqvault]]"},
        {"Let": "n = d2", "Result": "[[n]] of [[zqvault]]"},
        {"Let": "gem = [[Gems]]", "Result": "gem[Price]"},
        {"Let": "door = [[Doors]]", "Result": "door"},
        {"Result": 'RULE("Lore","dragon","Hoard") + d2'},
        {"Let": "gem = [[Gems]]", "When": "gem[Price] = 70707", "Result": "Ouch"},
        {"Let": "gem = [[Noted]]", "Result": "gem[GM notes]"},
        {"Result": 'IF(d2 = 1, RULE("Settings","Seed","Value"), "none")'},
        {"Result": "d2", "Topic": "zqtopic (secret)"},
    ],
)
@pytest.mark.parametrize("words", ["Words.", None])
def test_no_odds_button_or_row_tells_a_secret(cells, words):
    book = with_rules(blank(), {"Rule": "Open", "For players": words, **cells}, SECRET_RULE)
    book.add_sheet("zqvault", ["d2", "Result"], [1, 70707], [2, 80808])
    book.share("Gems", ["d2", "Kind", "Price (GM only)"], [1, "jet", 70707], [2, "opal", 80808])
    book.setting("Seed", "zqseed").share(
        "Noted", ["d2", "Kind", "GM notes"], [1, "jet", "zq"], [2, "opal", "zq"]
    )
    book.share("Doors", ["d2", "Result", "GM only"], [1, "open", None], [2, "zqtrap", "yes"])
    book.add_sheet("Lore", ["Beast", "Hoard", None, "Hidden from players"], ["dragon", 70707])
    page = source_of(book.render(".html"), ".html")
    assert [secret for secret in ("zq", "70707", "70,70", "70708") if secret in page] == []


def test_the_gms_copy_has_the_odds_that_rest_on_a_secret():
    book = with_rules(blank(), {"Rule": "Open", "For players": "Words.", "Result": "[[zqdoom]]"}, SECRET_RULE)
    assert printed(book, "Open").odds == ""
    assert printed(book, "Open", gm=True).odds == "Odds: 70,707 (50%) · 80,808 (50%)"


def test_a_file_of_rules_that_is_no_campaign_prints_those_alone():
    book = Book()
    book.rows = {"Rules": [["Rule", "Inputs", "Let", "When", "Result", "For players", None, SHOWN], *NERVE]}
    assert list(book.rules()) == ["Nerve"]


@pytest.mark.parametrize("preset", ["realms", "5e", "blank"])
def test_a_game_without_spell_points_has_no_metamagic_on_its_tracker(preset):
    document = Book(Preset=preset).add_wizard().document("tracker")
    assert "Metamagic" not in str(document) and document.rolls["days"][0]["metamagic"] is None
    assert ("This game counts no spells" in str(document)) == (preset != "5e")


def test_a_game_that_has_put_spell_points_away_is_told_how_to_get_a_tracker():
    with pytest.raises(Refusal, match="This game counts no spells; add the module"):
        Book(Preset="bx").add_wizard().hide("Spell costs").document("tracker", gm=True)


def test_the_paper_tracker_has_a_box_for_each_casting():
    rows = Book().add_wizard().charts(kind="tracker")["Spell levels"].rows
    assert [(row[0], row[-1].count("□")) for row in rows] == [("Cantrips", 24), ("1st", 6), ("2nd", 2)]
