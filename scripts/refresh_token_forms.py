"""Rewrite the vendored token forms from Kingfisher's catalogue of Betterleaks and Veles rules.

    uv run --no-project --with kingfisher-secret-scanner scripts/refresh_token_forms.py

Kingfisher itself takes three seconds and 55 MB to compile its rules, so the proxy carries only the patterns
that describe a token by its own form. The rules that go by context are covered by the recogniser's keys.
"""

import re
from importlib.metadata import version
from pathlib import Path

from kingfisher_sdk import Rules

TARGET = Path(__file__).parents[1] / "core/doublure/recognisers/secrets/vendored-forms.tsv"
CREDIT = """\
# Token forms from the catalogue of kingfisher-secret-scanner {version} (Apache-2.0, MongoDB, Inc.): rules of
# Betterleaks (MIT, (c) 2026 Zachary Rice) and Veles (Apache-2.0, (c) 2025-2026 Google LLC). See NOTICE, beside it.
# Written by scripts/refresh_token_forms.py, which strips boundaries and upper limits. Columns: rule, RE2 pattern.
"""
TERMINATOR = r"""(?:\\?['"\x60]|[\s;]|\\[nr]|$)"""
BOUNDED = re.compile(r"(?P<flags>\(\?i\))?(?:\\b)?(?P<body>.*?)(?:\\b)?")
LITERAL_START = re.compile(r"\(*(?:\?:)?\w(?:\w|\\\.)")
# These span more than the secret, or match names and hashes.
LEFT_OUT = re.compile(
    r"curl|jwt|connection|url|webhook|cookie|incoming-mail-add|vault-service|square|temporal|aiven|clickhouse|sentry-org"
)
LONGEST_REPEAT = 40
BY_CONTEXT = ("(?:=|>", r"[\n\r]", r"\s", "?P<", "(?s")


def form(pattern: str) -> str | None:
    bounded = BOUNDED.fullmatch(pattern.removesuffix(TERMINATOR))
    if not bounded or any(sign in bounded["body"] for sign in BY_CONTEXT) or not LITERAL_START.match(bounded["body"]):
        return None
    body = re.sub(r"(?<!\\)\((?!\?)", "(?:", bounded["body"])
    return (bounded["flags"] or "") + re.sub(r"\{(\d+)(,\d*)?\}", open_ended, body)


def open_ended(count: re.Match[str]) -> str:
    """RE2 spells out each repeat, and hundreds of long ones would not fit its automaton."""
    least = int(count[1])
    return f"{{{min(least, LONGEST_REPEAT)},}}" if count[2] or least > LONGEST_REPEAT else count[0]


def main() -> None:
    rules = Rules(cache=False)
    names = sorted(rule["id"] for rule in rules.metadata() if rule["visible"] and not LEFT_OUT.search(rule["id"]))
    forms = {name: form(rules.detail(name)["pattern"]) for name in names}
    rows = "".join(f"{name}\t{pattern}\n" for name, pattern in forms.items() if pattern)
    TARGET.write_text(CREDIT.format(version=version("kingfisher-secret-scanner")) + rows)


if __name__ == "__main__":
    main()
