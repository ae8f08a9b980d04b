"""A rule's button on the web page, in real Chromium."""

import re

import pytest

from tests.handouts.browser import TAP_MANY, assert_frequencies, rule_on
from tests.handouts.own_game import with_rules
from tests.handouts.samples import Book, source_of


def blank_with(*rows):
    book = Book(Preset="blank", **{"Dice in results": "number only"})
    book.share("Gems", ["d2", "Result"], [1, "jet"], [2, "1d2 opals"])
    return with_rules(book, *rows)


def choose(page, rule, **inputs):
    rule_on(page, rule).get_by_role("button").tap()
    for name, value in inputs.items():
        page.locator("#result").get_by_label(name.replace("_", " ")).select_option(value)


def test_a_rule_is_rolled_with_the_inputs_that_are_chosen(opened):
    page = opened(
        blank_with(
            ["Nerve", "grit, fear=0", None, "2d6+fear <= grit", "Stands"], [None, None, None, None, "Runs"]
        )
    )
    choose(page, "Nerve", grit="9", fear="−1")
    assert page.inner_text("#result span") == ""
    assert_frequencies(page, None, {"Stands": 33 / 36, "Runs": 3 / 36})
    page.get_by_label("fear").select_option("4")
    assert_frequencies(page, None, {"Stands": 10 / 36, "Runs": 26 / 36})


def test_a_results_own_dice_and_tables_are_rolled_after_its_names_are_filled_in(opened):
    page = opened(
        blank_with(
            ["Dig", None, "die = d4", "die = 1", "[[Gems]]"],
            [None, None, None, "die = 2", "1d2 rat[[s]]"],
            [None, None, None, None, "[[die-2]] bone[[s]] and [[a]] [[axe|pin]]"],
        )
    )
    choose(page, "Dig")
    gems = {"jet": 1 / 8, "1 opals": 1 / 16, "2 opals": 1 / 16}
    bones = {f"{bones} and {tool}": 1 / 8 for bones in ("1 bone", "2 bones") for tool in ("an axe", "a pin")}
    assert_frequencies(page, None, gems | {"1 rat": 1 / 8, "2 rats": 1 / 8} | bones)


def test_the_games_rules_have_buttons_too(opened):
    page = opened(Book(Preset="5e"))
    choose(page, "Check", bonus="4", DC="15", adv_or_dis="adv")
    assert_frequencies(page, None, {"Succeeds": 3 / 4, "Fails": 1 / 4})
    page.tap("#result .close")
    choose(page, "Death saves", saves="2", fails="2")
    assert_frequencies(page, None, {"Dies": 9 / 20, "Stable": 10 / 20, "Wakes": 1 / 20})
    page.tap("#result .close")
    choose(page, "Falling", feet="10 to 19")
    assert_frequencies(page, None, dict.fromkeys("123456", 1 / 6))


@pytest.mark.parametrize(
    "rows",
    [
        [["Odd", "name", None, None, "Hello, [[name]]"]],
        [["Odd", None, None, None, "You fall for [[Fall(3)]] damage"], ["Fall", "n", None, None, "(n)d6"]],
        [["Odd", "n=1", None, None, "[[Gems+n]]"]],
        [["Odd", None, None, None, "1000d1000kh500"]],
        [["Odd", None, None, "d6 > mistake", "Yes"]],
    ],
)
def test_a_rule_that_the_page_cannot_roll_has_no_button(opened, rows):
    rule = rule_on(opened(blank_with(*rows)), "Odd")
    assert rule.is_visible()
    assert rule.get_by_role("button").count() == 0


@pytest.mark.parametrize(
    "button", ["button:text('Roll a spellbook')", "[data-title='Starting spells'] button"]
)
def test_starting_spells_has_a_roll_for_each_column(opened, button):
    page = opened(Book(Preset="ethshar"))
    page.tap(button)
    assert page.locator("[data-title='Starting spells'] td.hit").count() == 3
    assert ("Read Magic" in page.inner_text("#result span")) == ("spellbook" in button)
    rolls = [
        tuple(map(int, re.findall(r"\((\d+)\):", each))) for each in page.evaluate(TAP_MANY, [None, 3000])
    ]
    assert [set(column) for column in zip(*rolls, strict=True)] == [set(range(1, 17))] * 2 + [
        set(range(1, 18))
    ]
    same = sum(offensive == defensive for offensive, defensive, _ in rolls)
    assert abs(same / len(rolls) - 1 / 16) < 0.02


def test_a_first_edition_spellbook_is_rolled_with_a_d10(opened):
    page = opened(Book(Preset="ethshar"))
    page.tap("button:text('Roll for 1st edition')")
    said = " ".join(page.evaluate(TAP_MANY, [None, 300]))
    assert set(map(int, re.findall(r"\((\d+)\):", said))) == set(range(1, 11))


def test_a_house_rules_button_adds_the_modifier_that_its_words_do(opened):
    book = Book(Preset="blank").share(
        "Mood", ["d4", "Result"], [1, "angry"], [2, "cold"], [3, "calm"], [4, "warm"]
    )
    page = opened(
        book.add_row("House rules", {"Topic": "Talk", "Title": "Gifts", "Rule": "Then [[Mood+2]]."})
    )
    choose(page, "Gifts")
    assert_frequencies(page, None, {"calm": 1 / 4, "warm": 3 / 4})


def test_a_crits_effect_takes_its_column_the_armor_and_the_weapon(opened):
    book = Book(Preset="spelljammer")
    book.add_sheet(
        "Critical effects",
        ["d20", "Slashing", "Piercing", "Bludgeoning"],
        ["1-10", "a", "b", "c"],
        ["11+", "d", "e", "f"],
    )
    page = opened(book)
    choose(page, "Critical hits", Kind="Piercing", Armor="unarmored", Weapon="×3")  # +2, and +4
    assert_frequencies(page, None, {"b": 4 / 20, "e": 16 / 20})


def test_a_table_that_is_left_out_is_not_in_the_page_for_a_rule_to_roll(opened):
    book = blank_with(["Dig", None, None, None, "[[Gems]]"]).beside("Gems", "Not printed")
    assert "opals" not in source_of(book.render(".html"), ".html")
    assert rule_on(opened(book), "Dig").get_by_role("button").count() == 0


def test_an_input_with_one_value_on_offer_says_which_and_the_gm_is_told(opened):
    book = blank_with(["Hoard", "level", None, None, "level*100+d100+d200*100", "Words."])
    page = opened(book)
    choose(page, "Hoard")
    assert page.locator("#result option").all_text_contents() == ["1"]
    assert book.notes(".html") == ["Hoard's odds are slow to work out, so its button offers only level 1."]
