"""The body of a private key in PEM or PGP armour, or with none."""

from collections.abc import Iterator

from doublure.reading import armour
from doublure.text.scanning import Scanner
from doublure.text.view import View

_MARKER = armour.marker_of(r"PRIVATE KEY(?: BLOCK)?|Static key V1")
_OPENINGS = {
    "RSA in PKCS 1 or 8, and PKCS 12": r"MII[A-Za-z0-9+/]{2}[AQgw]IBA[ADz]",
    "PKCS 8, encrypted": r"MII[A-Za-z0-9+/]{2}[DTjz]B[A-Za-z]BgkqhkiG9w0BBQ0",
    "a curve, in SEC 1": r"(?:MH[cQ]CAQEEI|MI[GH][A-Za-z]AgEBB[DE])",
    "a curve, in PKCS 8": r"(?:MI[GH][A-Za-z0-9]AgEAMB|M[CE][A-Za-z0-9]CAQAw[BE])",
    "OpenSSH": "b3BlbnNzaC1rZXktdjE",
    "a licence of Atlassian's": r"AAA[AB][A-Za-z0-9+/][AQgw]0ODAoPeN",
    "Java's keystore": r"u3\+7QAAAA",
}
_BARE = Scanner(rf"\b(?:{'|'.join(_OPENINGS.values())})[A-Za-z0-9+/]{{40}}")


def find(view: View) -> Iterator[tuple[int, int]]:
    if "PRIVATE KEY" in view.text or "Static key" in view.text:
        yield from armour.bodies(view.text, _MARKER)
    yield from armour.bare_bodies(view.text, _BARE.ranges(view.data))
