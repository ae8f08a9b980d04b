"""Whether a command has typed anything on Past fights or Fight forecast. Each is hidden until then."""

from hrxl.tables.cells import is_blank
from hrxl.tables.grid import Book
from hrxl.tables.play_sheets import FIGHT_FORECAST, PAST_FIGHTS

PAST_HEADING_ROW, FORECAST_TITLE_ROW = 1, 1  # from 0


def rows_of_past_fights(book: Book) -> int:
    """How many rows of that sheet are taken, its headings included."""
    rows = book.grid(PAST_FIGHTS).rows if PAST_FIGHTS in book.sheet_names() else ()
    return max((at + 1 for at, cells in enumerate(rows) if any(cells)), default=0)


def has_past_fights(book: Book) -> bool:
    return rows_of_past_fights(book) > PAST_HEADING_ROW + 1


def has_a_forecast(book: Book) -> bool:
    is_there = FIGHT_FORECAST in book.sheet_names()
    return is_there and not is_blank(book.grid(FIGHT_FORECAST).cell(FORECAST_TITLE_ROW, 0))
