"""Bare names that only a machine or a deployed thing has: `kw-par-03`, `db01`, `ledger-prod`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.reading.generated import is_generated
from doublure.recognisers.keys import Strength
from doublure.recognisers.names.judging import POD_SUFFIX, judge
from doublure.text.lexicon import (
    any_of,
    is_code_like,
    is_coined,
    is_everyday,
    is_familiar,
    is_generic,
    split_words,
    words,
)
from doublure.text.scanning import Scanner
from doublure.text.spans import Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.domains import REGION

_DEPLOYED = "prod|prd|production|preprod|staging|stg|uat"
# A machine's management interface is named after it.
_MANAGED = ("-mgmt", "-ipmi", "-idrac", "-bmc", "-ilo", "-oob")
# A site and its number, then a role and its own: `lon1app01`.
_CODED = r"[a-z]{2,8}\d{1,2}[a-z]{1,6}0\d{1,2}"
_CANDIDATE = Scanner(
    rf"(?i)(?:^|[^A-Za-z0-9-])((?:[a-z][a-z0-9]*-)*(?:{_CODED}|[a-z]{{2,}}-?\d{{1,3}}[a-f]?|[a-z]\d+-0\d|{_DEPLOYED}|mgmt|ipmi|idrac|bmc|ilo|oob)(?:-[a-z0-9]+)*)\b"
)
_STANDARDS = frozenset(
    "draft win linux musllinux manylinux "
    "utf iso sha aes rsa cve rfc pep gpt claude ubuntu debian python node java jdk windows macos cp ibm tls "
    "ecdsa hmac ucs latin level step case col row item page chapter figure text bg border ksc gb jis euc"
    " mac zoom textembedding".split()
)
_OF_A_PACKAGE = re.compile(
    r"(?:^[a-z]+|^lib[\w-]+|^[0-9a-f]{12,}|-(?:android|darwin|freebsd|linux|win32|windows))"
    r"-(?:amd64|arm64|aarch64|x86|x64|ia32|i[36]86|armv?[67]l?|ppc64)$|-(?:php|python|perl|junit|mingw3|cu1)\d$"
    r"|^lib[\w-]+-dev$|^(?:gemini|text)-embedding-\d+$"
    r"|^(?:static|base|cc|(?:java|nodejs|python)\d*)-debian\d\d$"
)
_IN_A_CLASS_OR_A_PRAGMA = re.compile(r"""(?:\bclass(?:Name)?=["'][^"'\n]*|\bnoqa: ?[A-Z\d, ]*)\Z""")
_LONGEST_CLASSES = 200
_BASE64, _AROUND = re.compile(r"[A-Za-z0-9+/]{20,}=*"), 12
_NOT_HEX = re.compile(r"[g-wyz]")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}\b")
_RUN_INTO_A_ROLE = re.compile(r"[a-z]{4,}(?:db|sql|srv|web|nas|vpn)")
_GOES_ON = re.compile(r"\.[A-Za-z0-9]|[(=]")
_INDEXED = re.compile(r"(?:[a-z0-9-]*-)?[a-z]+(?:-?|[0-9]+-(?=0))([0-9]{1,3})[a-f]?")


def find(view: View) -> Iterator[Finding]:
    folded = view.folded
    for start, end in _CANDIDATE.ranges(view.data):
        # With a dot beside it, it is a file or part of a longer name, which is another recogniser's to judge.
        if (found := _read(folded[start:end])) and not (_GOES_ON.match(folded, end) or _is_markup(folded, start, end)):
            yield Finding(start, start + found.end, found.kind, Evidence.POSITION)


def _is_markup(folded: str, start: int, end: int) -> bool:
    """A colour, a link's anchor, a piece of a digest, a linter's code, or a style such as `mx-10`."""
    if folded.endswith(("/", "+"), 0, start) and _is_in_base64(folded, start, end):
        return True
    if folded.endswith("#", 0, start):
        return bool(_COLOUR.match(folded, start - 1)) or folded.endswith("](#", 0, start)
    is_short = end - start <= len("mx-100")
    return is_short and _IN_A_CLASS_OR_A_PRAGMA.search(folded, max(0, start - _LONGEST_CLASSES), start) is not None


def _is_in_base64(folded: str, start: int, end: int) -> bool:
    """A path has slashes too, but words between them."""
    around = folded[max(0, start - _AROUND) : end + _AROUND]
    return _BASE64.fullmatch(around) is not None and is_generated(around)


@lru_cache(maxsize=16384)
def _read(name: str) -> Span | None:
    lower = name.lower()
    parts = split_words(REGION.sub("", lower))
    if _OF_A_PACKAGE.search(lower):
        return None
    is_a_pod = (suffix := POD_SUFFIX.search(lower)) and suffix[0].count("-") == 2
    if name not in (lower, name.upper()) or not parts or is_a_pod or (parts[0] in _STANDARDS and "node-0" not in lower):
        return None
    # A part's number has this shape too, with one letter in the middle: `STM32F031`.
    if re.fullmatch(_CODED, lower) and (name == lower or len(parts[1]) > 1) and _NOT_HEX.search(lower):
        return judge(Kind.HOST, name, Strength.SURE)
    if (
        (indexed := _INDEXED.fullmatch(lower))
        and not REGION.search(lower[-12:])
        and _names_a_machine(name, parts, indexed[1])
    ):
        return judge(Kind.HOST, name, Strength.SURE)
    if name.endswith(_MANAGED) and len(parts) <= 3 and not is_everyday(parts[0]) and not is_generic(parts[0]):
        return judge(Kind.HOST, name, Strength.SURE)
    deployed = any(part in _DEPLOYED.split("|") for part in parts)
    if deployed and name == lower and "-" in name and not all(map(_is_ordinary, parts)):
        return judge(Kind.RESOURCE, name, Strength.SURE)
    return None


def _names_a_machine(name: str, parts: list[str], index: str) -> bool:
    padded = len(index) > 1 and index[0] == "0"
    if len(parts) == 1:
        has_a_role = parts[0] in words("machines") or (padded and parts[0] in words("products"))
        is_numbered = len(index) == 2 and (padded or name.islower())
        return (has_a_role and is_numbered) or (padded and not is_code_like(parts[0])) or _ends_in_a_role(parts[0])
    if parts[0] == "test" and all(map(_is_ordinary, parts)):
        return False
    if not padded and name[-len(index) - 1].isalpha() and _is_a_versioned_package(parts):
        return False
    has_a_role = name.islower() and any(part in words("machines") or part in words("products") for part in parts)
    return padded or has_a_role or any(part in words("environments") for part in parts)


def _is_a_versioned_package(parts: list[str]) -> bool:
    """For words that end in a number: `spring-boot-oauth2`, as against `redis-node2` and `quillon-redis2`."""
    is_a_machine = parts[0] in words("machines") or parts[-1] in any_of("machines", "roles")
    is_deployed = not words("environments").isdisjoint(parts)
    is_known = parts[0].startswith("lib") or all(is_everyday(part) or is_familiar(part) for part in parts)
    return is_known and not (is_a_machine or is_deployed)


def _ends_in_a_role(word: str) -> bool:
    """`payrolldb`, as against a program such as `leveldb`."""
    return _RUN_INTO_A_ROLE.fullmatch(word) is not None and is_coined(word)


def _is_ordinary(word: str) -> bool:
    return is_code_like(word) or is_generic(word) or word in ("grade", "quality", "deploy", "proven")
