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
def busy(model: Uno, doing: str) -> Iterator[Callable[[str], None]]:
    """Shows words in the status bar. Call what it yields to change them."""
    status = model.getCurrentController().getFrame().createStatusIndicator()
    status.start(doing, 1)
    try:
        yield status.setText
    finally:
        status.end()


def clear(model: Uno, bar: str = NEWS) -> None:
    view = model.getCurrentController()
    if hasattr(view, "hasInfobar") and view.hasInfobar(bar):
        view.removeInfobar(bar)
