"""Fuzzes every recogniser, masking and streamed restoring: `python -m tests.fuzz.masking -max_total_time=60`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure"]):
    from doublure.values.references import holds_reference
    from tests.support.engines import ADDRESS, HOST, scratch_project, streamed

_SEEDS = [
    "\0".join("host=a.norvik.fr 10.1.2.3") + r' "Sousa, Zo\303\253" Ana_Kerbrat.pdf ::ffff:342f:6e0a/96 2a00::/23',
    f"ssh mara@{HOST} {ADDRESS}-10.42.7.90 ip-10-42-7-15 52.47.0.0/16 2a01:e0a::7/64 15.7.42.10.in-addr.arpa",
    "NAME  NODE\nx-1   orion\nhost: code\n/home/mkerbrat/ledger git@gitlab.norvik.fr:a/b.git a%40norvik.co.uk",
    'Author: Åsa Öberg <a@b.se>\n{"log":"a\\n10\\\\.1\\\\.2\\\\.3"} bm9ydmlrLmZyIGlzIHVw +33 6 44 71 20 93',
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus, scratch_project() as project:

        def check(data):
            text, masker = data.decode("utf-8", "surrogateescape"), project.engine.masker("run", isolated=True)
            masked = masker.mask(text)
            assert holds_reference(masked) or masker.restore(masked) == text
            assert streamed(masker, masked) == masker.restore(masked)
            project.engine.forget("run")

        for index, seed in enumerate(_SEEDS):
            Path(corpus, str(index)).write_text(seed)
        atheris.Setup([*sys.argv, "-max_len=200", corpus], check)
        atheris.Fuzz()
