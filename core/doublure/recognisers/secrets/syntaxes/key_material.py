"""The numbers of a key, where a tool prints them or a program spells them out."""

import re

from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import STRING, Syntax, is_a_programs_word

_BASE64 = "[A-Za-z0-9+/=]"
_PRIVATE_NUMBER = r"(?i:privateExponent|prime[12]|exponent[12]|coefficient|priv)"
_BYTE = r"(?:\(byte\) ?)?(?:0[xX][0-9a-fA-F]{2}|-?\d{1,3})"


def _counts_or_repeats(numbers: str) -> bool:
    """A buffer that is filled later, or a list of positions."""
    values = [int(one, 16 if "x" in one else 10) for one in re.findall(r"0x\w\w|\d+", numbers.lower())]
    return len(set(values)) < 8 or values == sorted(values)


SYNTAXES = (
    # As .NET, BIND and `openssl pkey -text` write a private key.
    Syntax(rf"<(?:D?[PQ]|D|InverseQ)>({_BASE64}{{40,}})</", Grade.MIXED),
    Syntax(rf"\b{_PRIVATE_NUMBER}: ({_BASE64}{{40,}})", Grade.MIXED),
    Syntax(rf"\b{_PRIVATE_NUMBER}:\s+((?:[0-9a-f]{{2}}:\s*){{14,}}[0-9a-f]{{2}})"),
    # The log of a TLS session's keys, and a Windows account's hashes as Samba lists them.
    Syntax(r"\b(?:CLIENT_RANDOM|[A-Z_]+_SECRET(?:_0)?) [0-9a-f]{64} ([0-9a-f]{64,})"),
    Syntax(r"\w:\d+:([0-9a-fA-FX]{32}:[0-9a-fA-F]{32}):"),
    Syntax(
        rf"(?i)(?:key|secret)(?:_?bytes)?(?:\[\w*\])?[\w ]{{0,12}}[:=] ?(?:new byte\[\d*\] ?|\[\d*\]byte)?[\[{{]\s*"
        rf"((?:{_BYTE},\s*){{15,}}{_BYTE})",
        unless=_counts_or_repeats,
    ),
    Syntax(
        rf"(?:SecretKeySpec\(|\bcookieParser\(|\b(?:AES|DES)\.(?:en|de)crypt\([^\n,]+, ?){STRING}",
        unless=is_a_programs_word,
    ),
    # A program's licence. A driver's is shorter.
    Syntax(r"""(?i)licen[cs]e["'\]]* ?[:=] ?["']?([A-Za-z0-9]{32,})\b""", Grade.RANDOM),
    # A wallet's twelve words or more.
    Syntax(
        r"""(?im)(?:seed|recovery|secret)(?:[ _]?(?:phrase|words))?["']? ?[:=] ?["']?"""
        r"""((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?:["']|\r?$)""",
        unless=lambda phrase: " the " in phrase or " and " in phrase,
    ),
)
