"""The tracker as a web page, in real Chromium."""

import random

import pytest

from hrxl.campaign import Campaign
from tests.handouts.samples import Book

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } });"""


def cast(page, *levels):
    for level in levels:
        page.tap(f"[data-level='{level}']")
    return page.inner_text(".said")


def left(page):
    return page.inner_text(".day output")


def reopen(page, path, book, **options):
    """Opens another handout from the same file, in the same browser."""
    path.write_bytes(book.render(".html", kind="tracker", **options))
    page.reload()


def test_the_day_outlasts_a_reload_and_is_kept_for_each_campaign_and_caster(opened, tmp_path):
    def party(**settings):
        return (
            Book(**settings)
            .add_wizard()
            .add_row("Party", {"Name": "Odo", "Class": "Wizard", "Level": 3, "INT": 13})
        )

    page = opened(party(), kind="tracker")
    cast(page, 2, 2, 0)
    page.reload()
    assert page.locator(".day output").all_inner_texts() == [
        "175 of 600 points left",
        "600 of 600 points left",
    ]
    assert "remembers" in page.inner_text(".remembers")
    reopen(page, tmp_path / "handout.html", party(**{"Campaign name": "Another"}))
    assert left(page) == "600 of 600 points left"
    reopen(page, tmp_path / "handout.html", party(), casters=["Mira"])
    assert left(page) == "175 of 600 points left"


def test_a_browser_that_keeps_nothing_says_so_and_still_counts(opened):
    page = opened(Book().add_wizard(), kind="tracker", first_script=NO_STORAGE)
    assert "cannot remember" in page.inner_text(".remembers")
    cast(page, 1)
    assert left(page) == "500 of 600 points left"


def test_a_damaged_memory_starts_a_new_day(opened):
    page = opened(Book().add_wizard(), kind="tracker")
    for damage in ("{", "[[3]]", "7"):
        page.evaluate("text => Object.keys(localStorage).forEach(key => localStorage[key] = text)", damage)
        page.reload()
        assert left(page) == "600 of 600 points left"
    cast(page, 1)
    page.reload()
    assert left(page) == "500 of 600 points left"


def test_each_refusal_has_its_reason_and_costs_nothing(opened):
    page = opened(Book().add_wizard(), kind="tracker")
    assert cast(page, 2, 2, 2) == "You have reached your cap of 2 a day at 2nd level."
    assert cast(page, 0, 1, 1) == "It costs 100, and you have 75 points left."
    page.tap("summary:text('Metamagic')")
    page.get_by_label("Quicken").check()
    assert cast(page, 1) == "That counts as level 5, which you cannot cast."
    page.get_by_label("Enlarge").fill("46")
    assert cast(page, 0) == "Enlarge can add at most 45% at your level."
    page.get_by_label("Enlarge").fill("2.5")
    assert cast(page, 0) == "Enlarge needs a whole number."
    assert left(page) == "75 of 600 points left"


def test_a_stretched_spell_says_what_it_counts_as_and_that_it_may_surge(opened):
    page = opened(Book().add_row("Party", {"Name": "Mira", "Class": "Wizard", "Level": 9}), kind="tracker")
    page.tap("summary:text('Metamagic')")
    page.get_by_label("Empower").fill("130")
    assert cast(page, 1) == "1st level, Empower 130% (counts as 2nd): 230 points. Check for a wild surge."


def test_all_twenty_four_cantrips_can_be_cast(opened):
    page = opened(Book().add_wizard(), kind="tracker")
    assert cast(page, *[0] * 24) == "Cantrip: 25 points."
    assert left(page) == "0 of 600 points left"


def test_undo_a_new_day_and_other_costs(opened):
    page = opened(Book().add_wizard(), kind="tracker")
    cast(page, 1, 2)
    page.tap("summary:text('Any other cost')")
    for amount, tap, points in (
        (None, "New day", 600),
        (None, "Undo", 300),
        (None, "Undo", 500),
        ("140", "Spend", 360),
        ("40", "Regain", 400),
        ("201", "Regain", 400),
        (None, "Strike out", 500),
    ):
        if amount:
            page.get_by_label("Points").fill(amount)
        page.tap(f".day button:text('{tap}')")
        assert left(page) == f"{points} of 600 points left", tap


def test_slots_are_counted_by_level_and_a_warlocks_come_back_after_a_short_rest(opened):
    book = Book(Preset="5e", **{"Castings spend": "slots"}).add_wizard()
    book.add_row("Party", {"Name": "Vex", "Class": "Warlock", "Level": 5})
    page = opened(book, kind="tracker", casters=["Mira"])
    assert cast(page, 0, 2, 2, 2) == "No 2nd-level slot is left. Use one that is, or rest."
    assert left(page) == "4 of 6 slots left"
    assert page.locator("summary, button:text('Short rest')").count() == 0  # and no other game's metamagic
    page = opened(book, kind="tracker", casters=["Vex"])
    assert cast(page, 3, 3, 3) == "No 3rd-level slot is left. Rest first."
    page.tap("button:text('Short rest')")
    assert left(page) == "2 of 2 slots left"


CAST_ALL = """castings => castings.map(([level, feats]) => {
  for (const label of document.querySelectorAll(".day details:first-of-type label")) {
    const amount = feats[label.textContent.split(" ")[0]];
    Object.assign(label.control, { checked: amount === "", value: amount ?? "" });
  }
  document.querySelector(`[data-level="${level}"]`).click();
  return Number(document.querySelector(".day output").textContent.split(" ")[0].replace(",", ""));
})"""


@pytest.mark.parametrize("settings", [{}, {"Flat metamagic first": "no"}, {"Castings spend": "slots"}])
def test_random_castings_are_judged_as_the_castings_sheet_judges_them(opened, settings):
    book = Book(**settings).add_row("Party", {"Name": "Mira", "Class": "Wizard", "Level": 17, "INT": 22})
    luck = random.Random(17)
    amounts = {"Enlarge": lambda: f"{luck.randint(1, 270)}", "Extend": lambda: f"{luck.randint(1, 90)}"}
    amounts |= {"Heighten": lambda: f"{luck.randint(1, 3)}", "Silent": str, "Maximize": str}
    castings = [
        (
            luck.randint(0, 9) // luck.randint(1, 3),
            {name: amounts[name]() for name in luck.sample(list(amounts), luck.randint(0, 3))},
        )
        for _ in range(120)
    ]
    lines = [[1, "Mira", "", level, ", ".join(map(" ".join, feats.items()))] for level, feats in castings]
    judged = Campaign(book).call("CASTINGS", lines)
    expected, so_far = [], judged[0][6]
    for row in judged:
        so_far = so_far if row[1] == "" else row[1]
        expected.append(so_far)
    assert 20 < len(set(expected)) < 110
    assert opened(book, kind="tracker").evaluate(CAST_ALL, castings) == expected
