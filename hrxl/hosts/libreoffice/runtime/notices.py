"""Telling the GM something in a bar above the sheet, which does not stop their typing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from com.sun.star.frame.InfobarType import INFO, SUCCESS, WARNING

from hrxl.errors import MARK
from hrxl.hosts.libreoffice.runtime.office import Uno

NEWS, REASON = "hrxl", "hrxl-reason"
_LONGEST = 400  # characters; a longer bar would cover the sheet

#: What to say when a document's window is there, by its address.
WAITING: dict[str, str] = {}


def say(model: Uno, text: str, bar: str = NEWS, done: bool = False) -> None:
    """Shows a text in a bar: as a warning if it starts with ⚠, and in green if something is `done`."""
    view = model.getCurrentController()
    if not hasattr(view, "appendInfobar"):  # no window yet, or a print preview
        return
    kind = SUCCESS if done else INFO
    if text.startswith(MARK):
        kind = WARNING
    text = " ".join(text.removeprefix(MARK).split())
    text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    if view.hasInfobar(bar):
        view.updateInfobar(bar, "House Rules", text, kind)
    else:
        view.appendInfobar(bar, "House Rules", text, kind, (), True)


@contextmanager
def progress(model: Uno) -> Iterator[Callable[[str], None]]:
    """Yields what shows words in the status bar. Unless that is called, the bar is left alone.

    Changing the bar lets Calc handle its events, such as a reload that must wait for the command's end.
    """
    started: list[Uno] = []

    def show(words: str) -> None:
        if not started:
            started.append(model.getCurrentController().getFrame().createStatusIndicator())
            started[0].start(words, 1)
        started[0].setText(words)

    try:
        yield show
    finally:
        for status in started:
            status.end()


def clear(model: Uno, bar: str = NEWS) -> None:
    view = model.getCurrentController()
    if hasattr(view, "hasInfobar") and view.hasInfobar(bar):
        view.removeInfobar(bar)
