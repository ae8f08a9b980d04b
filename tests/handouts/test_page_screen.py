"""The GM screen as a web page, in real Chromium: on a small laptop, and on a phone."""

import pytest

from tests.handouts.browser import PHONE, is_in_sight, rule_on
from tests.handouts.own_game import own_game
from tests.handouts.samples import Book, pdf_pages

LAPTOP = {"width": 1366, "height": 680}
RELEASED = ("mixed", "ethshar", "cyclopedia", "spelljammer", "realms", "homegame")


def assert_all_is_at_a_glance_or_a_tap_away(page):
    for tab in page.locator(".shelf button:visible").all():
        tab.click()
        assert page.locator(".open :is(h3, b)").first.text_content() == tab.text_content().removesuffix(
            " table"
        )
        assert is_in_sight(page, ".open :is(h3, b)", clear_of=["search"])
        if page.viewport_size == PHONE:
            page.tap(".closer")
    in_sight = page.locator("main :is(.rule, .chart):not(.folded)").count()
    assert (
        in_sight + page.locator(".shelf button:visible").count()
        == page.locator("main :is(.rule, .chart)").count()
    )


@pytest.mark.parametrize("preset", [*RELEASED, "bx"])
def test_a_fights_rules_fit_the_window(opened, preset):
    book = Book(Preset=preset)
    page = opened(book, size=LAPTOP, kind="screen", gm=True)
    assert page.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]
    for name in {"Surprise", "Initiative", "Attacks", "Critical hits", "Fumbles"} & set(book.rules()):
        assert is_in_sight(page, f".rule:has(b:text-is('{name}'))")
    assert_all_is_at_a_glance_or_a_tap_away(page)


def test_a_games_finer_points_of_fighting_are_there_too(opened):
    page = opened(Book(Preset="ethshar"), size=LAPTOP, kind="screen")
    assert {"Two weapons", "Knockouts", "Mounted combat"} <= set(page.locator(".rule b").all_text_contents())


def test_the_gms_own_rules_and_tables_are_there_too(opened):
    page = opened(own_game(), size=LAPTOP, kind="screen", gm=True)
    assert page.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]
    assert is_in_sight(page, ".rule:has(b:text-is('Flanking'))")
    assert {"Scars table", "Revels", "Prices"} <= set(
        page.locator(".shelf button:visible").all_text_contents()
    )
    assert_all_is_at_a_glance_or_a_tap_away(page)


def test_the_fumble_table_is_open_beside_the_rules_and_a_link_opens_another(opened):
    page = opened(Book(), size=LAPTOP, kind="screen")
    assert is_in_sight(page, "[data-title='Melee fumbles'] tbody")
    rule_on(page, "Surprise").get_by_role("link").click()
    assert is_in_sight(page, "[data-title='Surprise'] tbody")
    assert not page.is_visible("[data-title='Melee fumbles']")


def test_on_a_phone_each_table_is_a_tap_away(opened):
    page = opened(Book(), kind="screen")
    assert rule_on(page, "Fumbles").is_visible()
    assert_all_is_at_a_glance_or_a_tap_away(page)


def test_what_is_folded_away_is_still_found_and_printed(opened):
    page = opened(Book(), size=LAPTOP, kind="screen")
    assert "hamsters" in " ".join(pdf_pages(page.pdf(prefer_css_page_size=True)))
    page.fill("search input", "hamsters")
    assert is_in_sight(page, "td:text('hamsters')", clear_of=["search"])
