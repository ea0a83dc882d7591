"""What a command costs when it has next to nothing to do."""

import resource
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.load import report
from tests.support.proxy import DOUBLURE

_ROUNDS = 7
_WORKSPACE = Path(__file__).parents[2]
_LINE = b"ssh deploy@db-02.norvik.internal 10.42.7.15\n"


def _seconds(*arguments):
    """Of CPU, its children's included, and on the clock."""
    before, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run([DOUBLURE, *arguments], input=_LINE, cwd=_WORKSPACE, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.perf_counter() - started


def _measure(work, target, *arguments):
    first, *later = (_seconds(*arguments) for _ in range(1 + _ROUNDS))
    cpu, wall = map(median, zip(*later, strict=True))
    figure = f"{cpu:.2f} s of CPU, {wall:.2f} s wall; the first time, {first[0]:.2f} s of CPU"
    report(work, figure, f"{target} s of CPU", cpu <= target)


def run() -> None:
    print(f"Commands (medians of {_ROUNDS})")
    with TemporaryDirectory() as folder:
        _measure("`doublure mask` on one line", 0.5, "mask", "--state-dir", folder)
        options = "--state-dir", folder, "--upstream", "http://127.0.0.1:9"
        _measure("`doublure run -- true` in this repository", 1.5, "run", *options, "--", "true")


if __name__ == "__main__":
    run()
