"""The web page's rolls of each form of bracket, in real Chromium, against the cell's answers."""

from collections import Counter

import pytest

from hrxl.campaign import Campaign
from tests.handouts.browser import TAP_MANY, assert_frequencies
from tests.handouts.samples import Book

TIMES = 1200
WORDS = [
    "owl",
    "hour",
    "unicorn",
    "8",
    "18",
    "180",
    "11,000",
    "Élan",
    "heir",
    "ewe",
    "once",
    "x-ray",
    "F",
    "uninvited",
    "usual",
    "(apple)",
    "'egg'",
    "Æsir",
]
LIKE_THE_CELL = [
    "1d2 eel[[s]], [[1d2]] more and `dice: 1d2`",
    '[["2d6"]] and [[Spells]]',
    "[[red|1d2 green|[[Gems[Kind]]]|]] hat",
    "[[Mood+2]], [[Mood-1]]",
    "[[Mood+1d2]]",
    "[[2 x Mood+2]]",
    "[[2d2cs>=2]] hit[[s]], [[d2 adv]] and 1W4",
    "[[1d2 fire]] [[1d2[cold]+1]]",
    "[[2 x different Wares]]",
    "[[1d2 x different Mood+1]]",
    "[[1d2-1 x Gems[Kind]]]",
    "[[A]] [[Words]]",
    "[[a]] [[owl|rat]] and [[a]] [[[[a]] ant|bee]]",
    "+1 arrow[[s]], 1 bow[[s]], 1.1 mile[[s]], 1% share[[s]]",
    "[[who = Names[Name]]] is [[a]] [[who[Job]]]; [[who]] stays [[a]] [[who[Job]]]",
    "[[who = Names]] / [[who]] / [[who[Notes]]]",
    "[[who = Names[Name]]] waves. [[Farewell]]",
    "[[gem = Gems]] for [[gem[Value]]]: [[gem]]",
    "[[gem]], then [[gem = jade|ruby]] and [[gem]]",
    "[[gem = Gems[Kind]]] [[gp += gem[Value]]] [[gp -= 1d2]] = [[gp]]",
    "[[gp]] [[2 x Purse]] make [[gp]] coin[[s]]",
    "[[n = 1d2]] [[m = n]] [[n = 1,000|+2|1d2]] [[n]] [[m]]",
    "[[t = Taxes[Name]]] [[gp += t[Share]]] = [[gp]]",
    "[[x = [[Gems]]|[[Wares]]]] [[x]]",
    "[[many = 2 x Gems[Kind]]] and [[many]]",
    "[[it = Twice]] [[it]]",
]
ONLY_A_CELL = [
    "[[Nerve(7)]]",
    "[[MAX(1d4,2)]]",
    "[[n = 1d4]] [[n+1]]",
    "[[n = 1d4]] [[(n)d6]]",
    "[[n = 1d4]] [[Mood+n]]",
    "[[n = 1d4]] [[n x Gems]]",
    '[[CRIT("1d8")]]',
    "[[one|[[Nerve(7)]]]]",
    "[[Digits+1]]",
    "[[2 x different Doors]]",
    "[[gp += 1]] [[Vault]] [[gp]]",
    "1000d1000 stars",
]


def book_with(results, **settings):
    book = Book(**settings)
    book.share("Gems", ["d2", "Kind", "Value"], [1, "jet", 10], [2, "opal", "1d2x10"])
    book.share(
        "Mood", ["d4", "Result"], ["0 or less", "icy"], ["1-2", "cold"], ["3-4", "warm"], [5, "doting"]
    )
    book.share(
        "Wares", ["Weight", "Result"], [4, "rope"], [1, "lamp"], [1, "oil"], [1, "oil"], [1, "Roll again"]
    )
    book.share("Spells", ["d2", "Spell (as written)"], [1, "2d6 [[fire]]"], [2, "Roll again"])
    book.share("Words", ["Weight", "Result"], *([1, word] for word in WORDS))
    book.share(
        "Names", ["d2", "Name", "Job", "Notes"], [1, "Ann", "[[earl|cook]]", "1d2"], [2, "Bo", "usher"]
    )
    book.share("Taxes", ["d3", "Name", "Share"], [1, "tithe", 0.1], [2, "toll", "25%"], [3, "alms"])
    book.formats["Taxes"] = {(1, 2): "0%"}
    book.share("Farewell", ["d1", "Result"], [1, "Bye, says [[who]]"])
    book.share("Purse", ["d1", "Result"], [1, "[[gp += 1d2-1]] gold"])
    book.share("Twice", ["d2", "Result"], [1, "[[rat|bat]]"], [2, "Roll twice, ignoring this result"])
    book.share("Digits", ["d66", "Result"], ["11-36", "low"], ["41-66", "high"])
    book.share("Doors", ["d4", "Result", "GM only"], [1, "open"], [2, "shut"], ["3+", "trapped", "yes"])
    book.add_sheet("Vault", ["d1", "Result"], [1, "[[gp += 100]]"])
    book.share("My rules", book.rows["My rules"][0], ["Nerve", "grit", None, None, "2d6+grit"])
    for number, result in enumerate(results):
        book.share(f"Case {number}", ["d1", "Result"], [1, result])
    return book


def open_cases(opened, results, **settings):
    book = book_with(results, **settings)
    return book, opened(book, tables=[f"Case {number}" for number in range(len(results))])


@pytest.mark.parametrize("style", ["shown", "number only"])
def test_the_page_gives_the_cells_answers_as_often(opened, style):
    book, page = open_cases(opened, LIKE_THE_CELL, **{"Dice in results": style})
    campaign = Campaign(book)
    for number, result in enumerate(LIKE_THE_CELL):
        name = f"Case {number}"
        cell = Counter(str(campaign.call("ROLLTABLE", name, f"try {n}")) for n in range(TIMES))
        tapped = Counter(page.evaluate(TAP_MANY, [name, TIMES]))
        assert set(tapped) == set(cell), result
        for answer, count in cell.items():
            assert abs(tapped[answer] - count) < 4.5 * (tapped[answer] + count) ** 0.5, (result, answer)


def test_chances_worked_by_hand(opened):
    _, page = open_cases(opened, ["[[Mood+2]]", "[[Doors+1]]", "[[2 x different Wares]]"])
    assert_frequencies(page, "Case 0", {"warm": 1 / 2, "doting": 1 / 2})
    assert_frequencies(page, "Case 1", {"shut": 1 / 4, "[ask the GM]": 3 / 4})
    weights = {"rope": 4, "lamp": 1, "oil": 2}
    pairs = {
        f"{first}, {second}": weights[first] / 7 * weights[second] / (7 - weights[first])
        for first in weights
        for second in weights
        if first != second
    }
    assert_frequencies(page, "Case 2", pairs)


def test_a_table_that_needs_more_has_no_button(opened):
    results = [*ONLY_A_CELL, "[[Case 0]]", "[[who = Names]] [[Farewell]]"]
    _, page = open_cases(opened, results)
    with_buttons = page.locator(".chart:has(button)").evaluate_all(
        "all => all.map(each => each.dataset.title)"
    )
    assert [title for title in with_buttons if "Case" in title] == [f"Case {len(results) - 1}"]
    assert "Farewell" not in with_buttons  # by itself, it has nobody to name
    assert page.is_visible("h3:text('Farewell')")


def test_the_marked_row_is_the_rolled_one_below_a_row_for_a_modifier(opened):
    page = opened(book_with([]), tables=["Mood"])
    for _ in range(8):
        page.tap("button:text('Roll d4')")
        assert page.inner_text("#result span") == page.inner_text("tr.hit td:nth-child(2)") != "icy"
