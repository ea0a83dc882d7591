"""Bare names that only a machine or a deployed thing has: `kw-par-03`, `db01`, `ledger-prod`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.domains import REGION
from doublure.lexicon import is_code_like, split_words, words
from doublure.recognisers.names.judging import Evidence, judge
from doublure.recognisers.reading.scanning import Scanner
from doublure.spans import Kind, Span
from doublure.view import View

_DEPLOYED = "prod|prd|production|preprod|staging|stg|uat"
_CANDIDATE = Scanner(
    rf"(?i)(?:^|[^A-Za-z0-9-])((?:[a-z][a-z0-9]*-)*(?:[a-z]{{2,}}-?\d{{1,3}}[a-f]?|{_DEPLOYED})(?:-[a-z0-9]+)*)\b"
)
_STANDARDS = frozenset(
    "win linux musllinux manylinux "
    "utf iso sha aes rsa cve rfc pep gpt claude ubuntu debian python node java jdk windows macos cp ibm tls "
    "ecdsa hmac ucs latin level step case col row item page chapter figure text bg border ksc gb jis euc"
    " mac".split()
)
_GOES_ON = re.compile(r"\.[A-Za-z0-9]|[(=]")
_INDEXED = re.compile(r"(.*?[a-z])-?([0-9]{1,3})[a-f]?")


def find(view: View) -> Iterator[Span]:
    folded = view.folded
    for start, end in _CANDIDATE.ranges(view.data):
        # With a dot beside it, it is a file or part of a longer name, which is another recogniser's to judge.
        if (found := _read(folded[start:end])) and not _GOES_ON.match(folded, end):
            yield Span(start, start + found.end, found.kind)


@lru_cache(maxsize=16384)
def _read(name: str) -> Span | None:
    lower = name.lower()
    parts = split_words(REGION.sub("", lower))
    if name not in (lower, name.upper()) or not parts or (parts[0] in _STANDARDS and not lower.startswith("node-0")):
        return None
    if "-" not in name and not re.fullmatch(r"[a-z]+[0-9]+[a-f]?", lower):
        return None
    deployed = any(part in _DEPLOYED.split("|") for part in parts)
    if (
        (indexed := _INDEXED.fullmatch(lower))
        and not re.search(r"[0-9][a-z]+[0-9]+$", lower)
        and not REGION.fullmatch(lower)
    ):
        padded = indexed[2].startswith("0") and len(indexed[2]) > 1
        machine = any(part in words("machines") or part in words("products") for part in parts)
        staged = len(parts) > 1 and any(part in words("environments") for part in parts)
        if parts[0] == "test" and all(map(_is_ordinary, parts)):
            return None
        if (
            (machine and (padded or (len(parts) > 1 and name == lower)))
            or staged
            or (padded and (len(parts) > 1 or not is_code_like(parts[0])))
        ):
            return judge(Kind.HOST, name, Evidence.SURE)
    if deployed and name == lower and not all(map(_is_ordinary, parts)):
        return judge(Kind.RESOURCE, name, Evidence.SURE)
    return None


def _is_ordinary(word: str) -> bool:
    return is_code_like(word) or word in words("environments") or word in ("grade", "quality", "deploy", "proven")
