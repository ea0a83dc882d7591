"""Fuzzes the forward proxy from its first byte: `python -m tests.fuzz.connect -max_total_time=60`."""

import asyncio
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure_proxy", "doublure.policy", "h11"]):
    from doublure.project.project import open_project
    from tests.support.connects import KINDS, POLICY, Harness

_BODIES = {
    "application/json": '{"jsonrpc":"2.0","id":1,"method":"a","params":{"name":"b","_meta":{"progressToken":1}}}',
    "application/x-www-form-urlencoded": "a=b+c&d=%41",
    "text/plain; charset=latin-1\r\nContent-Encoding: identity\r\nCookie: a=b": "text",
    "multipart/form-data; boundary=b": '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\nb\r\n--b--',
}


def seeds():
    for host in (f"{kind}.test" for kind in KINDS):
        connect = f"CONNECT {host}:80 HTTP/1.1\r\nHost: {host}\r\nUser-Agent: curl/8\r\n\r\n"
        yield connect + "\x16\x03\x01\x00\x05\x01\x00\x00\x01\x00"
        yield f"GET http://{host}/a%20b?c=d HTTP/1.1\r\nHost: {host}\r\nConnection: a\r\nUpgrade: h2c\r\n\r\n"
        for media, body in _BODIES.items():
            head = f"POST / HTTP/1.1\r\nHost: {host}\r\nContent-Type: {media}\r\nContent-Length: {len(body)}"
            yield f"{connect}{head}\r\n\r\n{body}"


def main():
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder, "state"), POLICY) as project:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, seed in enumerate(seeds()):
            (corpus / str(number)).write_text(seed, newline="")
        harness, runner = Harness(project), asyncio.Runner()
        atheris.Setup([*sys.argv, str(corpus)], lambda data: runner.run(harness.feed(data)))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
