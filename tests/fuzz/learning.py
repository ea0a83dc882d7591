"""Fuzzes the readers of `doublure learn`: `python -m tests.fuzz.learning -max_total_time=60`."""

import io
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure.project.learning", "doublure.base.delimited"]):
    from doublure.base.errors import InputError
    from doublure.project.learning.scan import Scan

SAMPLES = Path(__file__).parent.parent / "core" / "project" / "learning" / "samples"


def read(data):
    for name in ("stdin", "a.csv", "kubeconfig", "hosts", ".gitmodules"):
        with suppress(InputError):
            Scan().add_file(Path(name), io.BytesIO(data))


def main():
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup([*sys.argv, str(shutil.copytree(SAMPLES, Path(folder, "corpus")))], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
