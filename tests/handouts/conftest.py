from tests.handouts.browser import browser, opened  # noqa: F401
