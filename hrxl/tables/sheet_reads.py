"""Recording which tables a piece of work asks for, so that a host knows what an edit makes stale."""

from collections.abc import Iterator
from contextlib import contextmanager

# No sheet's name has a square bracket.
#: Before a table that was only passed over, or that settles only wording. No roll is to be lost for it.
GLANCED = "[glanced] "
#: Before the name of a GM's rule that was looked for, which stands for that rule's rows alone.
OWN_RULE = "[rule] "


def glanced(name: str) -> str:
    return GLANCED + name.removeprefix(GLANCED)


class SheetReads:
    """The names of the tables asked for since `begin`, whether or not they exist."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def begin(self) -> set[str]:
        """Starts a fresh record. Gives the one that it interrupts, to pass to `end`."""
        outer, self.names = self.names, set()
        return outer

    def end(self, outer: set[str]) -> set[str]:
        """Gives the record, and goes back to the one that it interrupted."""
        names, self.names = self.names, outer
        return names

    @contextmanager
    def apart(self) -> Iterator[set[str]]:
        """Gives a record of its own to whatever is read meanwhile."""
        outer = self.begin()
        try:
            yield self.names
        finally:
            self.end(outer)

    @contextmanager
    def glancing(self) -> Iterator[None]:
        """Records whatever is read meanwhile as only glanced at."""
        outer = self.begin()
        try:
            yield
        finally:
            outer.update(map(glanced, self.end(outer)))
