"""Tokens, JWTs and password hashes, which show what they are by their own form."""

import re
from collections.abc import Iterator
from functools import cache

from doublure.recognisers.secrets.code import is_words
from doublure.text.scanning import Scanner, data_rows
from doublure.text.view import View

_SHORTEST = 14
_PUBLIC_PREFIX = re.compile(
    r"gh[pousr]_|github_pat_|gl[a-z]{2,5}-|sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|hv[sbr]\."
    r"|npm_|pypi-|hf_|dckr_[op]at_|do[opr]_v1_|glsa_|shp[a-z]{2}_|tskey-|AKIA|ASIA|AIza|SG\."
)
# A form with a short prefix, such as `s.` or `BSA`, also fits a name in code or a stretch of base64.
_BASE64_BEFORE = re.compile(r"[A-Za-z0-9+/]{24}[+/]$")
_FILLED_IN = re.compile(r"(?i)x{8}|your[_-]|[_-]here$")


@cache
def _forms() -> str:
    rows = [*data_rows(__package__, "forms.tsv"), *data_rows(__package__, "vendored-forms.tsv")]
    return "|".join(f"(?:{pattern})" for _, pattern in rows)


@cache
def _scanner() -> Scanner:
    # A token may follow `_`, as in a file name, and runs on to the end of its word.
    return Scanner(rf"(?:^|[^A-Za-z0-9])(?:{_forms()})(?:[\w-]*\w)?")


@cache
def _at_start() -> Scanner:
    return Scanner(f"^(?:{_forms()})")


def find(view: View) -> Iterator[tuple[int, int]]:
    if len(view.data) < _SHORTEST:
        return
    for start, end in _scanner().ranges(view.data):
        if start or not _at_start().first(view.data[:end]):
            start += 1
        token = view.folded[start:end]
        if public_prefix(token):
            body = token.removeprefix(public_prefix(token))
            if not (_FILLED_IN.search(body) and len(set(body)) < 16) and not (token[:3] == "sk-" and is_words(body)):
                yield start, end
        elif not is_words(token) and not _BASE64_BEFORE.search(view.folded, max(0, start - 25), start):
            yield start, end


def public_prefix(value: str) -> str:
    """The start of a token that tells only its vendor and type, such as `ghp_`; or nothing."""
    prefix = _PUBLIC_PREFIX.match(value)
    return prefix[0] if prefix and _at_start().first(value.encode("ascii", "replace")) else ""
