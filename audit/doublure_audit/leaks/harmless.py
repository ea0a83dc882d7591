"""What a masked value looks like, and which values are reserved so that they name no one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from doublure.surrogates.codes.phones import is_fictional
from doublure.text import lexicon
from doublure.text.spans import Span
from doublure.text.view import fold
from doublure.values.domains import RESERVED_SUFFIXES
from doublure.values.networks import index_of
from doublure.values.notation import parse
from doublure.values.public import is_everyones, is_public_host
from doublure.values.references import REFERENCE, holds_reference

_EMPTY = re.compile(
    r"(?i)[\W_x0]*|[\W_]*(?:n/?a|na[nt]|null|nil|none|true|false|unknown|other|empty|missing|undefined|anonymous|anon"
    r"|not (?:given|provided|available|disclosed)|prefer not to say|redacted|removed|masked|hidden|suppressed|withheld"
    r"|deleted|dropped|confidential|anonymi[sz]ed|scrubbed|N)[\W_]*"
)
_OPAQUE = re.compile(
    r"(?i)(?<![a-z\d])(?:[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}|[a-f\d]{32,}"
    r"|(?-i:(?=\d*[a-f])(?=[a-f]*\d)(?![a-f]{2}\d+\b)[a-f\d]{12,}))(?![a-z\d])"
    r"|(?:\$(?:2[abxy]|argon2\w*|scrypt|pbkdf2[\w-]*|[156])|\bpbkdf2_sha\d+)\$[\w$./+=,-]{20,}"
    rf"|(?:[a-z]+_)*{REFERENCE.pattern}"
)
_LABEL = re.compile(r"[\[<{]+([A-Za-z][A-Za-z _-]{1,40}?)[ _:-]?\d*[\]>}]+")
_TOKEN = re.compile(r"[\w+/=-]{12,}")
_SHORTEST_CIPHERTEXT = 16
# A licence's number has a long run of digits, which a random token of its length hardly ever has.
_ON_A_DOCUMENT = re.compile(r"(?=.{,20}$)[A-Z]{1,6}\d{6,}[A-Z\d]*")
_CHANGE_OF_CLASS = re.compile(r"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])")
_VIN = re.compile(r"[A-HJ-NPR-Z\d]{13}\d{4}")
_PREFIXED = re.compile(r"(?i)(?:tok|token|tkn|enc|hash|hmac|sha\d*|md5|vault|anon|pseudo|id)[_:(\[-]\S+")
_MASK = re.compile(r"[*•█●]{2}|\w[*•█●]+\w|(?<![a-z])[xX]{3}|#{3}")

# Masking hides an address in these, since a team may be using it. In an export it is what a masker leaves.
_FOR_DOCUMENTATION = index_of(
    "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "198.18.0.0/15", "2001:db8::/32", "3fff::/20"
)
_RESERVED_DOMAIN = re.compile(rf"(?:^|\.)(?:{'|'.join(RESERVED_SUFFIXES)}|example\.(?:com|org|net))\.?$")
_HOST = re.compile(r"(?:\w+://)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)")


def is_empty(value: str) -> bool:
    """Nothing, or a word or a row of marks that stands for nothing."""
    return len(value) < 200 and bool(_EMPTY.fullmatch(value) or not without_opaque(value, hashes=False).strip())


def is_null(value: str) -> bool:
    """What a pipeline writes where there was no value to mask."""
    return value.lower() in ("", "null", "none", "nan", "nat", "n/a", "na", "-", "\\n", "unknown")


def without_opaque(text: str, hashes: bool = True) -> str:
    """The text with spaces for its UUIDs, hashes and labels such as `<PERSON>`: no part of those is an identifier."""
    text = _OPAQUE.sub(lambda match: " " * len(match[0]), text) if hashes else text
    return _LABEL.sub(lambda match: " " * len(match[0]) if _is_label(match[1]) else match[0], text)


def without_random(text: str) -> str:
    """The text with spaces for ciphertext and tokens, in which the model would see names."""
    return _TOKEN.sub(lambda match: " " * len(match[0]) if _may_be_random(match[0]) else match[0], text)


def looks_transformed(value: str) -> bool:
    """Whether a whole value has the look of a hash, a token, a ciphertext or a mask."""
    rest = without_opaque(value).strip()
    rest = without_random(rest).strip() if len(rest) >= _SHORTEST_CIPHERTEXT else rest
    return " " not in value and bool(len(rest) < len(value) / 2 or _PREFIXED.fullmatch(value) or _MASK.search(value))


def is_reference(value: str) -> bool:
    """Whether the value is what Doublure or another masker leaves in a secret's place."""
    return holds_reference(value) or is_empty(value)


def is_surrogate(text: str, extent: tuple[int, int], surrogates: Sequence[Span]) -> bool:
    """Whether a range is made of `surrogates`, which are in order, and of what masking keeps, such as `-prod-01`."""
    start, end = extent
    first = bisect_right(surrogates, start, key=lambda span: span.end)
    inside = surrogates[first : bisect_left(surrogates, end, key=lambda span: span.start)]
    edges = [start, *(edge for span in inside for edge in span[:2]), end]
    rest = " ".join(text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True))
    if (domain := rest.partition("@")[2].strip().lower()) and is_public_host(domain):
        rest = rest.partition("@")[0]
    is_kept = all(len(word) < 4 or lexicon.is_common(word) for word in lexicon.split_words(fold(rest)))
    return bool(inside) and is_kept


def is_reserved(category: str, value: str) -> bool:
    if category == "EMAIL_ADDRESS":
        local = value.rpartition("@")[0]
        # `xxx` is also a part of real addresses.
        is_masked = re.search("[*•█●#]", local) or re.fullmatch(r"\w{0,2}[xX]{3,}\w?", local)
        return _is_reserved_host(value) or is_empty(local) or bool(is_masked)
    if category in ("URL", "IP_ADDRESS"):
        return _is_reserved_host(value) or _is_reserved_address(value.partition("/")[0])
    if category == "PHONE_NUMBER":
        return is_fictional(re.split("[ex]", value)[0])
    if category == "MAC_ADDRESS":
        return re.fullmatch(r"00005e0053..|0+|f+", re.sub(r"\W", "", value.lower())) is not None
    return False


def host_of(value: str) -> str:
    match = _HOST.match(value.lower())
    return match[1].strip("[]") if match else ""


def _is_reserved_host(value: str) -> bool:
    host = host_of(value)
    return _RESERVED_DOMAIN.search(host) is not None or _is_reserved_address(host)


def _is_reserved_address(value: str) -> bool:
    written = parse(value)
    return written is not None and (is_everyones(value) or _FOR_DOCUMENTATION.covering(written.net) is not None)


def _is_label(inside: str) -> bool:
    """`[REDACTED]` and `[ip-1]`, but not `[JOHN SMITH]` or `[Paris]`."""
    words = lexicon.split_words(inside)
    is_plain = all(len(word) <= 4 or lexicon.is_common(word) for word in words)
    is_label_case = inside.isupper() or inside.islower() or inside == "Redacted"
    return is_label_case and is_plain and not all(word in lexicon.words("name-words") for word in words)


def is_random(token: str) -> bool:
    """Stricter than what hides a token from the model: a VIN or `DarnellWhitaker` must not pass for a digest."""
    if re.fullmatch(r"[A-Z2-7]{16,}=*|[a-z2-7]{16,}=*", token):
        return not token.rstrip("=").isalpha()
    if len(token) >= 32 and not token.islower() and not token.isupper() and not token.isalpha():
        return len(_CHANGE_OF_CLASS.findall(token)) >= 5
    changes = len(_CHANGE_OF_CLASS.findall(token))
    has_one_case = token.islower() or token.isupper()
    if has_one_case:
        return len(token) >= 10 and changes >= max(4, len(token) / 4) and not _VIN.fullmatch(token)
    return changes >= max(3, len(token) / 6)


def _may_be_random(token: str) -> bool:
    if _ON_A_DOCUMENT.fullmatch(token):
        return False
    is_base32 = token.isupper() and token.isalnum() and not token.isalpha()
    return is_base32 or len(_CHANGE_OF_CLASS.findall(token)) > len(token) / 6
