"""A certificate, a request for one, or a PGP public key. Its bytes spell hosts, a company and mailboxes.

All of it is masked, since its key or its serial number finds it in the public logs of certificates. Each line is a
value of its own, so that it restores under any margin.
"""

import re
from collections.abc import Iterator

from doublure.reading import armour
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_MARKER = armour.marker_of(r"CERTIFICATE(?: REQUEST)?|X509 CRL|PKCS7|PGP PUBLIC KEY BLOCK")
# With no armour, as SAML and JSON Web Keys hold one: a sequence that opens with another, both long.
_BARE = Scanner(r"\bMII[A-Za-z0-9+/]{2}[DTjz]C[BC][A-Za-z0-9+/]{50}")
# A diff's `+` is also a letter of base64.
_LINE = re.compile(r"[A-Za-z0-9][A-Za-z0-9+/]{10,}(?<![+/])")
# PGP has a checksum on a line after it.
_ENDS_THE_BODY = re.compile(r"[+/=]{0,8}(?:\r?\n.{0,200}=[A-Za-z0-9+/]{4})?\Z")
_SHORTEST_FULL_LINE = 32


def find(view: View) -> Iterator[Finding]:
    for start, end in _bodies(view):
        for line in counted(_LINE.finditer(view.text, start, end)):
            # Anything shorter before the end is a margin, such as the file's name.
            if len(line[0]) >= _SHORTEST_FULL_LINE or _ENDS_THE_BODY.match(view.text, line.end(), end):
                yield Finding(*line.span(), Kind.CLOUD_ID, Evidence.SHAPE)


def _bodies(view: View) -> Iterator[tuple[int, int]]:
    if "---" in view.text:
        yield from armour.bodies(view.text, _MARKER)
    if "MII" in view.text:
        yield from armour.bare_bodies(view.text, _BARE.ranges(view.data))
