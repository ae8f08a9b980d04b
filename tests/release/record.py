"""Record what the release did, from its own commit: python -m tests.release.record

It writes answers/, macros/ and functions.txt, and needs the git history. The working tree's hrxl is never
imported, so running it cannot bless a change: it only adds the answers to new questions.
"""

import inspect
import io
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl

from tests.release import questions
from tests.release.answers import RECORDS, ask, load, path_of
from tests.release.books import book_paths
from tests.release.hashing import purposes_passed_through

RELEASE = "33b57e6"
HERE = Path(__file__).parent
# The second is typed with a combining accent. So many are tried because some dice follow only a natural 20.
LABELS = ["a", "E\u0301lan #2", *(f"r{number}" for number in range(200))]
TIMES_EACH = 4  # a die or two can fall the same by chance after their purpose has changed


def import_the_release(folder):
    archive = ["git", "archive", "--format=zip", RELEASE, "hrxl", "tables", "templates"]
    zipped = subprocess.run(archive, cwd=HERE.parents[1], stdout=subprocess.PIPE, check=True).stdout
    zipfile.ZipFile(io.BytesIO(zipped)).extractall(folder)
    sys.path.insert(0, str(folder))
    import hrxl

    if not Path(hrxl.__file__).is_relative_to(folder):
        sys.exit(f"The hrxl in {hrxl.__file__} is not the release; nothing was recorded.")


def lines_that_roll(campaign, call):
    """Each line of the release's rules that is running as a die is hashed, with that die's purpose."""
    reached = set()

    def watch(purpose):
        frame = inspect.currentframe()
        while frame := frame.f_back:
            if frame.f_globals["__name__"].startswith(("hrxl.rules.", "hrxl.tables.")):
                reached.add((frame.f_code.co_filename, frame.f_lineno, purpose))
        return purpose

    with purposes_passed_through(watch):
        campaign.call(*call)
    return reached


def labelled_calls(campaign, question):
    """The question under the first label, and under each that takes it to dice not yet seen often enough."""
    seen = Counter()
    for label in LABELS:
        reached = lines_that_roll(campaign, [*question, label])
        if label == LABELS[0] or any(seen[each] < TIMES_EACH for each in reached):
            seen.update(reached)
            yield [*question, label]


def questions_for(book, path):
    """Each question, and whether its answer is recorded beside its dice."""
    if book == "edited":
        return [(question, True) for question in questions.OF_THE_EDITED_BOOK]
    held = openpyxl.load_workbook(path, read_only=True).sheetnames if path else []
    return [
        (question, table is None or table in held)
        for table, asked in questions.OF_EVERY_BOOK.items()
        for question in asked
    ] + [(question, True) for question in questions.OF_THE_FIXTURES if path]


def record_answers(folder):
    paths = book_paths(folder)
    for book, preset in RECORDS:
        campaign = load(paths[book], preset)
        lines = [
            ask(campaign, call, with_answer)
            for question, with_answer in questions_for(book, paths[book])
            for call in labelled_calls(campaign, question)
        ]
        write(path_of(book, preset), "".join(f"{line}\n" for line in lines))


def record_functions():
    from hrxl.registry import FUNCTIONS

    def spelled(parameter):
        name = parameter.name + ("..." if parameter.repeats else "")
        return f"[{name}]" if parameter.optional else name

    lines = (f"{name}({', '.join(map(spelled, each.parameters))})\n" for name, each in FUNCTIONS.items())
    write(HERE / "functions.txt", "".join(lines))


def record_macros():
    from hrxl.hosts.excel.build import events, vba

    for name, source in vba.hrxl_modules().items():
        write(HERE / "macros" / f"{name}.bas", source)
    write(HERE / "macros" / "ThisWorkbook.txt", events.hooked("\r\n").lstrip())


def record_templates():
    """The templates that a GM got from --new-template, and may still be using."""
    from hrxl.handouts.write import starter_template

    for suffix, name in ((".html", "mine.html"), (".pdf", "mine.typ")):
        write(HERE / "templates" / name, starter_template(suffix, Path(name)).decode())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("\r\n", "\n"), "utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        import_the_release(Path(scratch))
        record_answers(Path(scratch))
        record_functions()
        record_macros()
        record_templates()
