"""Each form of bracket in print, and the secrets that it must keep."""

import pytest

from hrxl.campaign import Campaign
from hrxl.handouts import render_handout
from hrxl.tables.layout import HIDDEN
from tests.handouts.samples import FORMATS, Book, source_of, text_of

ASK = "[ask the GM]"
MONSTERS = ["Kind", "name", "AC", "hp", "Initiative", "Attack", "Damage", "Traits", "XP"]


def campaign(*results, rules_shown=True):
    book = Book()
    book.share(
        "Gems", ["d2", "Kind", "Value", "Zcurse (GM only)"], [1, "jet", 10, "Zhex"], [2, "opal", 50, "Zpox"]
    )
    book.share(
        "Mood", ["d4", "Result"], ["0 or less", "icy"], ["1-2", "cold"], ["3-5", "warm"], ["6+", "doting"]
    )
    book.add_sheet("Zvault", ["d2", "Result"], [1, "[[zplot = Zgold|Zsilver]]"], [2, "Zdust"])
    (book.share if rules_shown else book.add_sheet)(
        "My rules",
        book.rows["My rules"][0],
        ["Nerve", "grit, dc=12", None, None, "2d6+grit"],
        ["Zdoom", None, None, "d2 = 1", "Zwoe", None, None, "yes"],
        [None, None, None, None, "Zruin"],
        ["Fetch", None, "it = [[Zvault+1]]", "d2 = 1", "[[Zdoom]]"],
        [None, None, None, None, 'ROLLTABLE("Zvault")'],
    )
    return book.share("Odd", ["Weight", "Result"], *([1, result] for result in results))


def printed(result, **options):
    return campaign(result).charts(kind="tables", tables=["Odd"], **options)["Odd"].rows[0][1]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("[[Mood+2]]", "[roll on Mood, adding 2]"),
        ("[[2 x Gems[Kind]-1d4]]", "[roll twice on Gems, Kind, subtracting 1d4]"),
        ("[[1d4 x different Mood]]", "[roll 1d4 times on Mood, with no result twice]"),
        ("[[who = Gems]]: [[who]], [[who[Value]]]", "[who: roll on Gems]: [who], [who's Value]"),
        ("[[gem = Gems]] [[gem]]", "[gem: roll on Gems] [gem]"),
        ("[[gp += 2d6x10]] [[gp -= 1]] [[gp]]", "[2d6×10, added to gp] [1, taken from gp] [gp]"),
        ("[[A]] [[half-elf|owl|[[Mood]]]][[s]]", "A(n) [at random: half-elf, owl or [roll on Mood]](s)"),
        ('[["2d6"]]', "2d6"),
        ("[[6d6cs>=5]]", "6d6 (counting each 5 or more)"),
        ("[[1d8[fire]+2]]", "1d8 fire+2"),
        ("[[Nerve(7)]]", "[follow the rule Nerve, with grit 7]"),
        ("[[n = d4]] [[(n)d6-1]]", "[n: d4] [(n)d6−1]"),
        (
            '[[IF(d6>=5,"half-elf",MIN(d4,2))]]',
            "[“half-elf” if d6 is 5 or more, otherwise (the least of d4 and 2)]",
        ),
    ],
)
def test_a_bracket_is_printed_in_words(result, words):
    assert printed(result) == words


SECRET_FORMS = [
    "[[Zvault+2]]",
    "[[2 x different Zvault]]",
    "[[zwho = Zvault]] [[zwho]]",
    "[[one|[[Zvault]]]]",
    "[[Mood+[[Zvault]]]]",
    "[[IF(d2=1,[[Zvault]],0)]]",
    "[[Nerve([[Zvault]])]]",
    '[[ROLLTABLE("Zvault")]]',
    "[[Gems[Zcurse]+1]]",
    "[[gem = Gems]] [[gem[Zcurse]]]",
    "[[Zvault]] [[zplot]]",
    "[[Zdoom]]",
]


def secrets_in(text):
    words = ("zvault", "zcurse", "zhex", "zpox", "zplot", "zgold", "zwho", "zdoom", "zwoe", "zruin")
    return [word for word in words if word in text.lower()]


@pytest.mark.parametrize("result", SECRET_FORMS)
def test_no_form_names_a_secret(result):
    assert ASK in printed(result)
    assert secrets_in(source_of(campaign(result).render(".html", tables=["Odd"]), ".html")) == []
    assert ASK not in printed(result, gm=True)


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_has_the_words_and_no_secret(suffix):
    book = campaign("[[Mood+2]]", *SECRET_FORMS)
    book.add_row(
        "House rules", {"Topic": "Loot", "Rule": "See [[Zvault+bonus]] or [[Zdoom(1,2)]].", "In force": "yes"}
    )
    data = book.render(suffix)
    assert "[roll on Mood, adding 2]" in " ".join(text_of(data, suffix).split())
    assert secrets_in(text_of(data, suffix) if suffix == ".pdf" else source_of(data, suffix)) == []


def test_a_rule_is_not_named_while_its_sheet_is_hidden():
    book = campaign("[[Nerve(7)]]", rules_shown=False)
    assert "Nerve" not in source_of(book.render(".xlsx"), ".xlsx") + book.render(".html").decode()


@pytest.mark.parametrize(
    "result",
    ["[[Mood+1]]", "[[x = Mood]]", "[[no|[[Mood]]]]", "[[2 x different Mood]]", "[[Nerve([[Mood]])]]"],
)
def test_a_nested_table_is_printed_through_any_form(result):
    assert list(campaign(result).charts(kind="tables", tables=["Odd"])) == ["Odd", "Mood"]


def test_a_name_from_the_calling_table_is_not_taken_for_a_table():
    book = campaign("[[gem = Gems]] [[Inner]]").share("Inner", ["d1", "Result"], [1, "[[gem]] shines"])
    assert book.charts()["Inner"].rows[0][1] == "[gem] shines"


def test_rows_that_only_a_modifier_reaches_are_printed():
    chart = campaign("x").charts()["Mood"]
    assert chart.rows == [
        ["0 or less", "icy", "—"],
        ["1–2", "cold", "50%"],
        ["3–5", "warm", "50%"],
        ["6+", "doting", "—"],
    ]
    assert "modifier" in chart.footnote


def test_a_column_as_written_is_printed_so():
    book = campaign("x").share("Spells", ["d1", "Spell (as written)"], [1, "Roll again; [[Mood]]"])
    (chart,) = book.charts(kind="tables", tables=["Spells"]).values()
    assert (chart.headings[1], chart.rows[0][1], chart.footnote) == ("Spell", "Roll again; [[Mood]]", "")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("Mood+2", "roll on the Mood table, adding 2"),
        ("Gems[Kind]-1", "roll on the Gems table (Kind), subtracting 1"),
        ("Nerve(7)", "follow the rule Nerve, with grit 7"),
        ("Zvault+2", "roll on the GM's table, adding 2"),
        ("Gems[Zcurse]", "roll on the Gems table"),
        ("Zdoom", "ask the GM"),
    ],
)
def test_a_crits_or_fumbles_table_may_have_a_modifier_or_be_a_rule(cell, words):
    book = campaign("x").setting("Crit rules", "book").setting("Fumble rules", "book")
    book.set("Crit rules", "book", "Effect table", cell).set("Crit rules", "book", "Effect is", "extra")
    book.set("Fumble rules", "book", "Method", "table").set("Fumble rules", "book", "Melee table", cell)
    rules = book.rules()
    assert f"Also {words}" in rules["Critical hits"]
    assert f"is a fumble. {words[0].upper()}{words[1:]}" in rules["Fumbles"]
    assert secrets_in(source_of(book.render(".xlsx"), ".xlsx")) == []


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("roll+dice", "its dice rolled twice, and its bonus added once"),
        ("roll+maxdice", "a damage roll plus the most that its dice can show"),
        ("max+dice", "maximum damage plus a damage roll without its bonus"),
        ("MAX(roll,dice+2)", "the greatest of a damage roll and a damage roll without its bonus plus 2"),
        ("roll+[[Gems[Value]]]", "a damage roll plus [roll on Gems, Value]"),
        ("roll+[[Zvault]]", f"a damage roll plus {ASK}"),
    ],
)
def test_a_crits_damage_is_worded(damage, words):
    book = campaign("x").setting("Crit rules", "book").set("Crit rules", "book", "Damage", damage)
    assert words in book.rules()["Critical hits"]


@pytest.mark.parametrize("suffix", [".xlsx", ".html"])
def test_monsters_are_the_gms_until_they_are_shown(suffix):
    book = Book().add_row("Monsters", {"Name": "Zkobold", "AC": 12})
    data, notes = render_handout(Campaign(book), suffix)
    assert "Zkobold" not in source_of(data, suffix)
    assert notes == []
    assert "Zkobold" in source_of(book.render(suffix, gm=True), suffix)


def test_the_gms_handouts_have_no_empty_sheet_of_rules_or_monsters():
    for kind in ("booklet", "workbook"):
        assert not {"My rules", "Monsters"} & set(Book().charts(kind=kind, gm=True))


def test_a_gms_own_monsters_print_as_any_table_of_theirs():
    rows = [
        ["small", "Kobold", 12, 5, None, "+4", "1d4x2", None, 25],
        ["big", "Kobold", 14, 20, None, "+5", "1d8", None, 100],
        [None, "GM only"],
        ["huge", "Zdragon", 20, 200, None, "+9", "4d10", None, 9000],
    ]
    ours = Book().share("Bestiary", MONSTERS, *rows).document()
    theirs = Book().share("Bestiary", [*MONSTERS[:-1], "Worth"], *rows).document()
    assert repr(ours) == repr(theirs).replace("'Worth'", "'XP'")
    assert "Kobold" in repr(ours) and "Zdragon" not in repr(ours)
    assert "Bestiary" not in Book().add_sheet("Bestiary", [*MONSTERS, None, HIDDEN], *rows).charts()


def test_what_has_changed_does_not_quote_a_bracket_that_is_now_secret():
    result = '[[n = d2]] [[IF(n=1,"Zwoe","calm")]]'
    old = Book().share("Odd", ["d2", "Result"], [1, result], [2, "rain"])
    new = Book().share("Odd", ["d2", "Result"], [1, "sun"], [2, "rain"])
    new.add_sheet("Plans", ["d1", "Result"], [1, result])
    assert secrets_in(repr(new.document(since=Campaign(old)))) == []
