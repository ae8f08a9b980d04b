"""Using a campaign's sheets in real LibreOffice, as a GM does."""

from hrxl.tables.play_sheets import is_play_sheet


class Block:
    """Some lines of a sheet, as the GM types into them and reads them."""

    def __init__(self, book, sheet, lines):
        self.book, self.sheet, self.lines = book, sheet, lines

    def type(self, line, **cells):
        for key, value in cells.items():
            where = f"{self.sheet}!{self.lines.cell(key, line)}"
            self.book.set(where, "") if value is None else self.book.type(where, value)

    def read(self, line, *keys):
        values = tuple(self.book.value(f"{self.sheet}!{self.lines.cell(key, line)}") for key in keys)
        return values if len(keys) > 1 else values[0]

    def column(self, key):
        return [value for (value,) in self.book.values(f"{self.sheet}!{self.lines.span(key)}") if value != ""]


def dropdown(book, where):
    """What a cell's list holds, by working out its source in a spare column."""
    source = book.range(where).Validation.getFormula1()
    sheet = where.partition("!")[0]
    top = f"{sheet}!BZ1" if is_play_sheet(sheet) else "Lists!BZ1"  # the source may be on the cell's own sheet
    spare = book.range(f"{top}:BZ40")
    spare.setArrayFormula(f"=ROWS({source})")
    count = int(book.value(top))
    spare.setArrayFormula(f'={source}&""')
    choices = [value for (value,) in spare.getDataArray()[:count]]
    spare.setArrayFormula("")
    return choices
