"""What a command costs when it has next to nothing to do."""

import resource
import subprocess
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.load import report
from tests.support.proxy import DOUBLURE

_ROUNDS = 7


def _cpu_seconds(*command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, input=b"ssh deploy@db-02.norvik.internal 10.42.7.15\n", capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run() -> None:
    print(f"Commands (medians of {_ROUNDS})")
    with TemporaryDirectory() as folder:
        seconds = median(_cpu_seconds(DOUBLURE, "mask", "--state-dir", folder) for _ in range(_ROUNDS))
    report("`doublure mask` on one line", f"{seconds:.2f} s of CPU", "0.5 s", seconds <= 0.5)


if __name__ == "__main__":
    run()
