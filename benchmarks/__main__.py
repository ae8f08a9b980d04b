"""Run the benchmarks, and print the Markdown table that docs/benchmarks.md holds."""

import argparse
import compileall
import os
import platform
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import hrxl
from benchmarks import dice, files, forecast
from benchmarks.measure import Row


def office(repeats: int) -> Iterator[Row]:
    from benchmarks import libreoffice

    empty = "an empty add-in function that takes the document"
    fumbles = "10,000 labelled `FUMBLE` cells in LibreOffice, hard recalculation"
    yield Row(fumbles, empty, *libreoffice.fumble_cells(repeats), 1.5)
    yield Row("… with labels never seen before", "the same", *libreoffice.fumble_cells_first(repeats), 1.5)
    edit = "A table edit in the default campaign, until its dependents show it"
    yield Row(edit, "a hard recalculation", *libreoffice.table_edit(repeats), 1)


def campaign(repeats: int) -> Iterator[Row]:
    from benchmarks.campaign import rows

    return rows(repeats)


GROUPS = {
    "rolls": dice.rolls,
    "odds": dice.odds,
    "rules": dice.own_rules,
    "forecast": forecast.fights,
    "start": dice.start,
    "check": files.check,
    "scaling": files.scaling,
    "libreoffice": office,
    "campaign": campaign,
}


def machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    model = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{model or platform.machine()}, {cores} cores, {system}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"only these of: {', '.join(GROUPS)}")
    parser.add_argument("--repeats", type=int, default=5, help="each figure is the best of this many (5)")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group {', '.join(unknown)}")
    for folder in (Path(hrxl.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)  # so that neither side is timed compiling itself
    print(f"hrxl {hrxl.__version__} on {machine()}.\n")
    print("| Work | hrxl | Beside | Its cost | Ratio | Aim |\n|---|--:|---|--:|--:|---|")
    for group in options.groups or GROUPS:
        for row in GROUPS[group](options.repeats):
            print(f"| {' | '.join(row.cells())} |", flush=True)


if __name__ == "__main__":
    main()
