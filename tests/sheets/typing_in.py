"""Using a campaign's sheets in real LibreOffice, as a GM does."""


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
    spare = book.range("Lists!Z1:Z40")
    spare.setArrayFormula(f"=ROWS({source})")
    count = int(book.value("Lists!Z1"))
    spare.setArrayFormula(f'={source}&""')
    choices = [value for (value,) in spare.getDataArray()[:count]]
    spare.setArrayFormula("")
    return choices
