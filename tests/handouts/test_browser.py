"""The HTML handout in real Chromium, at a phone's width."""

from dataclasses import replace

import pytest

from hrxl.tables.grid import Area
from tests.handouts.browser import PHONE, TAP_MANY, assert_frequencies, is_in_sight, rule_on
from tests.handouts.own_game import own_game
from tests.handouts.samples import Book, long_table, pdf_pages, wide_table
from tests.handouts.test_formats import AWKWARD, assert_pages_are_whole


def test_the_page_never_scrolls_sideways_on_a_phone(opened):
    book = wide_table(Book()).share("Unbroken", ["d2", "Result"], [1, "x" * 300], [2, "y"])
    page = opened(book)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    scrolls = "box => box.scrollWidth > box.clientWidth"
    assert page.locator("[data-title=Wide] .scroll").evaluate(scrolls)
    assert not page.locator("[data-title='Melee fumbles'] .scroll").evaluate(scrolls)


def test_a_tap_rolls_the_table_and_marks_the_row(opened):
    page = opened(
        Book().share("Faces", ["d6", "Result"], *([n, f"face {n}"] for n in range(1, 7))), tables=["Faces"]
    )
    seen = set()
    for target in ["button:text('Roll d6')", "td:text('face 1')", *["#result .again"] * 4]:
        page.tap(target)
        face = page.inner_text("#result b").removeprefix("Faces: ")
        assert page.inner_text("#result span") == page.inner_text("tr.hit td:nth-child(2)") == f"face {face}"
        seen.add(face)
    assert len(seen) > 1


def test_rolls_have_the_tables_odds(opened):
    book = Book().share("Curve", ["2d6", "Result"], [2, "two"], ["3-6", "low"], [7, "seven"], ["8+", "high"])
    book.share("Weights", ["Weight", "Result"], [3, "often"], [0, "never"], [1, "seldom"])
    book.share("Digits", ["d66", "Result"], ["11-16", "first"], ["21-66", "rest"])
    page = opened(book, tables=["Curve", "Weights", "Digits"])
    assert_frequencies(page, "Curve", {"two": 1 / 36, "low": 14 / 36, "seven": 6 / 36, "high": 15 / 36})
    assert_frequencies(page, "Weights", {"often": 3 / 4, "seldom": 1 / 4})
    assert_frequencies(page, "Digits", {"first": 1 / 6, "rest": 5 / 6})


def test_dice_nested_tables_and_rolling_again_have_their_odds(opened):
    book = Book().share("Gems", ["d2", "Kind", "Cut"], [1, "jet", "raw"], [2, "opal", "(roll again)"])
    book.share(
        "Loot",
        ["d4", "Result"],
        [1, "2d2 wolves"],
        [2, "[[1d2 x Gems[Kind]]]"],
        [3, "[[Gems]]"],
        [4, "Roll again"],
    )
    book.share("Twice", ["d2", "Result"], [1, "rat"], [2, "Roll twice, ignoring this result"])
    page = opened(book, tables=["Loot", "Twice"])
    wolves = {"2d2 [2] wolves": 1 / 12, "2d2 [3] wolves": 1 / 6, "2d2 [4] wolves": 1 / 12}
    one = {f"1d2 [1]: {gem}": 1 / 12 for gem in ("jet", "opal")}
    two = {f"1d2 [2]: {first}, {second}": 1 / 24 for first in ("jet", "opal") for second in ("jet", "opal")}
    assert_frequencies(page, "Loot", wolves | one | two | {"jet; raw": 1 / 6, "opal; raw": 1 / 6})
    assert_frequencies(page, "Twice", {"rat": 1 / 2, "rat; rat": 1 / 2})


def test_a_secret_row_keeps_its_odds(opened):
    book = Book().share("Doors", ["d4", "Result", "GM only"], [1, "open", None], ["2-4", "trapped", "yes"])
    assert_frequencies(opened(book, tables=["Doors"]), "Doors", {"open": 1 / 4, "[ask the GM]": 3 / 4})


def test_awkward_results_are_rolled_as_text(opened):
    page = opened(
        Book().share("__proto__", [f"d{len(AWKWARD)}", "Result"], *enumerate(AWKWARD, 1)),
        tables=["__proto__"],
    )
    assert set(page.evaluate(TAP_MANY, ["__proto__", 400])) == set(AWKWARD)


def test_it_reads_without_scripts(opened):
    page = opened(Book(), scripts=False)
    assert page.is_visible("h3:text('Melee fumbles')")
    assert page.locator("button:visible, input:visible").count() == 0


def test_it_prints_whole(opened):
    assert_pages_are_whole(
        pdf_pages(opened(long_table(Book()), tables=["Long"]).pdf(prefer_css_page_size=True))
    )
    printed = " ".join(pdf_pages(opened(wide_table(Book()), tables=["Wide"]).pdf(prefer_css_page_size=True)))
    assert [printed.count(word) for word in ("Fire01", "Steel20", "Roll d20")] == [1, 1, 0]


def test_a_result_merged_across_is_said_once(opened):
    book = Book().share("Skies", ["d2", "Day", "Night"], [1, "calm", None], [2, "sun", "fog"])
    plain_grid = book.grid
    book.grid = lambda name: replace(plain_grid(name), merged=[Area(1, 1, 1, 2)] if name == "Skies" else [])
    page = opened(book, tables=["Skies"])
    assert_frequencies(page, "Skies", {"Day: calm": 1 / 2, "Day: sun\nNight: fog": 1 / 2})


def test_a_fumble_shows_its_whole_row_and_what_every_fumble_costs(opened):
    page = opened(Book(Preset="realms"), first_script="Math.random = () => 0.22;")  # a 5 on a d20
    page.tap("button:text('Roll bow or sling')")
    assert page.inner_text("#result b") == "Ammo fumbles: 5"
    assert page.inner_text("#result span") == "The weapon breaks."
    assert page.locator("#result small").all_inner_texts() == [
        "No effect on a weapon that is magical or masterwork.",
        "Whoever fumbles also loses all actions left this round, and acts last next round.",
    ]


def test_a_rows_notes_are_shown_but_not_its_secrets(opened):
    book = Book().share(
        "Inn", ["d2", "Result", "Notes", "Truth (GM)"], ["1-2", "A brawl", "Bail is 10 gp.", "zq"]
    )
    page = opened(book, tables=["Inn"])
    page.tap("button:text('Roll d2')")
    assert page.locator("#result output > :is(span, small)").all_inner_texts() == [
        "A brawl",
        "Notes: Bail is 10 gp.",
    ]


@pytest.mark.parametrize("luck", [0.01, 0.6, 0.99])
def test_the_rolled_row_and_its_result_are_both_in_sight(opened, luck):
    page = opened(Book(Preset="realms"), first_script=f"Math.random = () => {luck};")
    page.tap("[data-title='Melee fumbles'] button")
    page.wait_for_function("document.documentElement.style.getPropertyValue('--panel')")
    assert is_in_sight(page, "tr.hit", clear_of=["#result", "search"])
    page.evaluate("scrollTo(0, 0)")
    assert is_in_sight(page, "#result")


def test_the_same_result_twice_is_seen_to_be_a_new_roll(opened):
    page = opened(Book().share("Sure", ["d2", "Result"], ["1-2", "Rain"]), tables=["Sure"])
    counts = []
    for target in ("button:text('Roll d2')", "#result .again"):
        page.tap(target)
        counts.append(page.inner_text("#result em"))
    assert counts == ["Roll 1", "Roll 2"]


@pytest.mark.parametrize("kind", ["booklet", "screen", "tracker"])
def test_all_that_can_be_tapped_is_as_large_as_a_finger(opened, kind):
    page = opened(Book().add_wizard(), kind=kind)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.locator("main button:visible").first.tap()
    sizes = page.evaluate(
        """[...document.querySelectorAll("a, button, summary, select, label, search input")]
        .filter(each => each.checkVisibility())
        .map(each => [each.textContent, each.getBoundingClientRect()])
        .map(([text, box]) => [text, Math.round(Math.min(box.width, box.height))])"""
    )
    assert len(sizes) > 10
    assert [each for each in sizes if each[1] < 44] == []


def test_a_tables_name_in_a_rule_leads_to_it(opened):
    page = opened(Book(Preset="realms"))
    rule_on(page, "Fumbles").get_by_role("link", name="Ammo fumbles table").tap()
    assert is_in_sight(page, "h3:text('Ammo fumbles')", clear_of=["search"])


def test_each_printed_page_has_its_number_and_its_tables_title(opened):
    pages = pdf_pages(opened(long_table(Book(), 200), tables=["Long"]).pdf(prefer_css_page_size=True))
    assert len(pages) > 3
    for number, page in enumerate(pages, 1):
        lines = page.splitlines()
        assert lines.count("Long") == 1
        assert str(number) in (lines[0], lines[-1])


def test_a_short_handout_is_printed_with_no_cover(opened):
    first, *_ = pdf_pages(opened(Book(Preset="realms")).pdf(prefer_css_page_size=True))
    assert "Ability scores" in first


def test_a_gms_own_game_is_on_the_page_under_its_own_titles(opened):
    page = opened(own_game())
    assert (
        rule_on(page, "Flanking").inner_text()
        == "Flanking With an ally opposite you, add 2 to melee attacks."
    )
    assert "Stands (58.3%)" in rule_on(page, "Nerve").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
