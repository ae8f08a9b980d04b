"""Timing two things in turn, and the rows of the report."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# A child's peak memory starts at its parent's, so a small process stands between.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    bytes: float = 0


@dataclass(frozen=True)
class Row:
    """`most` is the highest ratio of ours to the peer's that meets the aim."""

    work: str
    peer: str
    ours: float
    theirs: float
    most: float | None
    is_memory: bool = False

    def cells(self) -> list[str]:
        ratio = self.ours / self.theirs
        shown = (lambda size: f"{size / 1e6:.0f} MB") if self.is_memory else _duration
        aim = "" if self.most is None else f"≤ {self.most:.3g}, {'met' if ratio <= self.most else 'missed'}"
        return [self.work, shown(self.ours), self.peer, shown(self.theirs), f"{ratio:.2f}", aim]


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.2f} s"


def in_turn(ours: Callable[[], Cost], peer: Callable[[], Cost], repeats: int) -> tuple[Cost, Cost]:
    """The best of each. Taking turns gives both the same share of whatever else the machine is doing."""
    our_costs, peer_costs = zip(*((ours(), peer()) for _ in range(repeats)), strict=True)
    return _best(our_costs), _best(peer_costs)


def _best(costs: Sequence[Cost]) -> Cost:
    return Cost(min(cost.seconds for cost in costs), min(cost.bytes for cost in costs))


def python(*arguments: object) -> Cost:
    """A whole Python process, which must succeed."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    return Cost(*map(float, subprocess.check_output(command).split()))


def once_in_a_new_process(set_up: str, statement: str) -> Cost:
    """For work that a cache would answer the second time. The set-up is not counted."""
    timed = f"import time; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return Cost(float(subprocess.check_output([sys.executable, "-c", f"{set_up}; {timed}"])))
