"""Fuzzes secrets, codes, places and their surrogates: `python -m tests.fuzz.values -max_total_time=60`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure"]):
    from doublure.recognisers import codes, places, secrets
    from doublure.surrogates.codes import invent, respellings
    from doublure.surrogates.draws import Draw
    from doublure.text.view import View
    from doublure.values.classes import Kind
    from tests.support.marked import cases, found_by, unmarked
    from tests.support.written_values import CODES, PLACES

_SECRETS = r"""
a?password=b%26c1&d=1⏎  password: |⏎    hunter22⏎export TOKEN='a''b' c
kind: Secret⏎data:⏎  a: YXBw⏎{"kind":"Secret","data":{"a":"b\"c"}}
id,password⏎1,"a,b9"⏎INSERT INTO t (id, password) VALUES (1, 'a');
<password>a</password>⏎- name: API_KEY⏎  value: ["a1", "b2"]⏎redis://:p%40w@h Cookie: a=b
"""


def check(data):
    view = View(data.decode("utf-8", "replace"))
    for recogniser in (secrets, codes, places):
        end = 0
        for span in found_by(recogniser.find, view.raw):
            assert end <= span.start < span.end <= len(view.text)
            end = span.end
            written = view.text[span.start : span.end]
            invented = invent(span.kind, written, Draw(b"seed", written), attempt=len(data) % 30)
            assert span.kind == Kind.STREET_ADDRESS or len(invented) == len(written)
            respellings(span.kind, written, invented)


if __name__ == "__main__":
    seeds = [*cases(_SECRETS), *(case for block in CODES.values() for case in cases(block))]
    seeds += [case for found in PLACES.values() for case in found]
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(seeds):
            Path(corpus, str(index)).write_text(unmarked(seed))
        atheris.Setup([*sys.argv, corpus], check)
        atheris.Fuzz()
