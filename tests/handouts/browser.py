"""Real Chromium, opening a handout from the disk at a phone's width."""

from collections import Counter

import pytest

from tests.handouts.samples import lacking, program

PHONE = {"width": 360, "height": 700}
# A small generator in place of Math.random, so that the counts are the same in every run.
SEEDED = """let state = 1;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;"""
TAP_MANY = """([title, times]) => {
  const button = document.querySelector(title ? `[data-title="${title}"] button` : "#result .again");
  const shown = () => document.querySelector("#result span").textContent;
  return Array.from({ length: times }, () => (button.click(), shown()));
}"""


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright")
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a handout offline. A script error, a dialog or a request for anything else fails the test."""
    faults, contexts = [], []

    def open_handout(book, scripts=True, size=PHONE, first_script="", **options):
        path = tmp_path / "handout.html"
        path.write_bytes(book.render(".html", **options))
        context = browser.new_context(
            viewport=size,
            has_touch=size == PHONE,
            is_mobile=size == PHONE,
            offline=True,
            java_script_enabled=scripts,
        )
        contexts.append(context)
        context.set_default_timeout(10_000)
        page = context.new_page()
        page.add_init_script(SEEDED + first_script)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_handout
    for context in contexts:
        context.close()
    assert faults == []


def assert_frequencies(page, title, chances, times=4000):
    counts = Counter(page.evaluate(TAP_MANY, [title, times]))
    assert set(counts) == set(chances)
    for result, chance in chances.items():
        assert abs(counts[result] - times * chance) < 4 * (times * chance * (1 - chance)) ** 0.5, result


def rule_on(page, name):
    return page.locator(".rule", has=page.locator(f"b:text-is('{name}')"))


def is_in_sight(page, selector, clear_of=()):
    """Whether all of it is in the window, with none of those others over it."""
    box, size = page.locator(selector).first.bounding_box(), page.viewport_size

    def overlaps(other):
        sides = (("x", "width"), ("y", "height"))
        return all(
            box[at] < other[at] + other[by] - 1 and other[at] < box[at] + box[by] - 1 for at, by in sides
        )

    is_inside = box and box["y"] >= -1 and box["y"] + box["height"] <= size["height"] + 1
    is_inside = is_inside and box["x"] >= -1 and box["x"] + box["width"] <= size["width"] + 1
    return is_inside and not any(overlaps(page.locator(each).bounding_box()) for each in clear_of)
