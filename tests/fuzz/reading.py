"""Fuzzes the reading of fields, tables and encoded text: `python -m tests.fuzz.reading -max_total_time=60`."""

import gzip
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure.reading", "doublure.recognisers", "doublure.text"]):
    from doublure.recognisers import encoded, fields
    from doublure.recognisers.everything import recognise

_TEXT = b"host: db.norvik.internal, user: mkerbrat"
_SEEDS = (
    "users:\n  - name: Mara\n    city: |\n      Lyon\n  - [a, 'b']\nhosts: [a, b]\npassword:\n  c\n",
    '{"kind": "User", "metadata": {"name": "a", "email": ["b", 1]}, "log": "{\\"city\\": \\"c\\"}"}',
    'id,name,city\n1,"a, ""b""",c\n2,d,\n',
    "NAME   NODE    USER\nx-1    orion   a\nx-2    <none>  b\n",
    "+----+------+\n| id | city |\n+----+------+\n|  1 | a    |\n+----+------+\n",
    " id | city\n----+-----\n  1 | a\n(1 row)\n-[ RECORD 1 ]\ncity | a\n",
    "INSERT INTO t (id, city) VALUES (1, 'a''b'), (2, NULL);\ninsert into customers values (1,'Mara Novak','a@b.fr');",
    "insert into t (id, city) select 1, md5('a') union all select 2, 'b'; (values (1, 'a')) as t (id, city)",
    "run(\"update t set city = ? where user in (?, $2)\", ['a', 'b'])\nParameters: a(String)\n$1 = 'a'",
    "['psql', '-h', 'a']\nargs:\n  - --user\n  - a\nhost\ta\nuser\tb\nassert 'a' == 'b'\nhost: [-a-]{+b+}",
    "COPY t (id, city) FROM stdin;\n1\ta\n\\.\n",
    '{"columns": [{"name": "city"}, "user"], "rows": [["a", "b"]], "by_user": {"buckets": [{"key": "c"}]}}',
    "CEF:0|a|b|1|2|c|3|suser=a cs1Label=city cs1=b c\n#Fields: date cs-username\n1 a\n",
    '<a user="b"><city>c</city><Data Name="UserName">d</Data></a>\nresource "aws_s3_bucket" "a" {\n  bucket = "b"\n}',
    "[db]\nhost = a\nrun --user a --host=b USER=c\nconnect(user='a', city=>\"b\")",
    "     1\tuser: a\n     2\tcity: b\n@@ -1 +1 @@\n-host: a\n+host: b%2Ec&amp;\\u0041\n",
    "Content-Transfer-Encoding: quoted-printable\n\nuser=3Da=C3=A9=\nb Ã© \x1b[1ma",
    f"{b64encode(_TEXT).decode()} {_TEXT.hex()} {b64encode(gzip.compress(_TEXT, mtime=0)).decode()}",
    b64encode(_TEXT.decode().encode("utf-16-le")).decode(),
)


def check(data):
    """Whatever is found lies in the text, and can be put back there."""
    reading = fields.read(data.decode("utf-8", "surrogateescape"), ("user",) if len(data) % 7 == 0 else ())
    view, hidden = reading.view, list(encoded.find(reading.view))
    for field in reading.fields:
        assert 0 <= field.start <= field.end <= len(view.text)
        reading.path_of(field)
    for start, end, *_ in (*recognise(reading), *hidden):
        assert 0 <= start < end <= len(view.text)
        raw_start, raw_end = view.raw_range(start, end)
        assert 0 <= raw_start < raw_end <= len(view.raw)
    list(fields.things(reading))
    for one in hidden:
        assert one.text is None or one.encode(one.text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(_SEEDS):
            Path(corpus, str(index)).write_text(seed)
        atheris.Setup([*sys.argv, "-max_len=400", corpus], check)
        atheris.Fuzz()
