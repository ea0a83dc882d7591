"""Fuzzes the hook's reading of a shell command: `python -m tests.fuzz.hook -max_total_time=60`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure_hooks"]):
    from tests.support.hook import FORBIDDEN, ORDINARY, Site


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), seconds=4)
        (corpus := Path(folder, "corpus")).mkdir()
        for number, seed in enumerate([*ORDINARY, *(command for listed in FORBIDDEN.values() for command in listed)]):
            (corpus / str(number)).write_text(seed)

        def judge(data):
            assert "hook-failure" not in (site.bash(data.decode(errors="surrogateescape")) or "")

        atheris.Setup([*sys.argv, str(corpus)], judge)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
