"""The web page's search, in real Chromium."""

import pytest

from tests.handouts.browser import is_in_sight, rule_on
from tests.handouts.samples import Book

FOUND = "main tbody tr:visible, main .rule:visible"


def test_search_keeps_only_what_matches(opened):
    page = opened(Book().set("Melee fumbles", "9", "Result", "Café Дракон"))
    page.fill("search input", "дракон cafe")
    assert page.locator(FOUND).count() == 1
    assert page.locator("h2:visible, h3:visible").all_text_contents() == ["Combat", "Melee fumbles"]
    page.fill("search input", "no such words")
    assert page.inner_text("#found") == "None found"
    page.fill("search input", "")
    assert page.is_visible("h2:text('Magic')")


@pytest.mark.parametrize(
    ("typed", "table", "heading"),
    [
        ("open locks", "Thief skills", "Open locks"),
        ("fortitude", "Classes", "Fortitude"),
        ("hear noise", "Thief skills", "Hear noise"),
    ],
)
def test_a_columns_heading_is_found_and_brought_into_sight(opened, typed, table, heading):
    page = opened(Book())
    page.fill("search input", typed)
    assert is_in_sight(page, f"[data-title='{table}'] .scroll th:text('{heading}')", clear_of=["search"])


def test_words_are_found_as_a_phone_types_them(opened):
    book = Book().add_row(
        "House rules", {"Topic": "Inns", "Title": "Tabs", "Rule": "The inn’s “slate” is wiped."}
    )
    page = opened(book)
    for typed, name in {
        "crits": "Critical hits",
        "class’s gold": "Starting gold",
        "inn's": "Tabs",
        '"slate"': "Tabs",
        "Fumble ": "Fumbles",
        "two-weapon": "Two weapons",
        "thieves": "Thief skills",
    }.items():
        page.fill("search input", typed)
        assert name in page.locator(".rule:visible b").all_text_contents(), typed


def test_a_word_is_found_only_where_one_starts_and_a_title_comes_first(opened):
    book = Book(Preset="blank")
    for title, words in (
        ("Races", "Each has its place."),
        ("Cover", "Add 2 to AC, and halve crits."),
        ("Crits", "Ouch."),
    ):
        book.add_row("House rules", {"Topic": title[0], "Title": title, "Rule": words})
    page = opened(book)
    page.fill("search input", "AC")
    assert page.locator(".rule:visible b").all_text_contents() == ["Cover"]
    page.fill("search input", "crits (")
    assert page.inner_text("#found") == "None found"
    page.fill("search input", "crit")
    assert rule_on(page, "Crits").bounding_box()["y"] < rule_on(page, "Cover").bounding_box()["y"]


def test_from_mid_page_the_first_result_shows_and_the_place_is_kept(opened):
    page = opened(Book())
    page.evaluate("document.querySelector(`[data-title='Wild surges']`).scrollIntoView()")
    place = page.evaluate("scrollY")
    page.tap("search input")
    page.keyboard.type("level")
    assert page.locator(FOUND).count() > 100
    assert is_in_sight(page, ".rule:has(b:text-is('Level adjustment'))", clear_of=["search"])
    for _ in "level":
        page.keyboard.press("Backspace")
    assert page.evaluate("scrollY") == place > 5000


def test_a_link_leads_out_of_a_search_to_what_it_hid(opened):
    page = opened(Book())
    page.fill("search input", "claws and teeth")
    page.get_by_role("link", name="Ammo fumbles table").tap()
    assert is_in_sight(page, "h3:text('Ammo fumbles')", clear_of=["search"])
