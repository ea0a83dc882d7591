"""What a key or a column's heading says of the values under it."""

import re
from functools import cache
from pathlib import Path

import yaml

from doublure.text.view import fold


def plain_key(key: str) -> str:
    """`Host name`, `host_name` and `HostName (FQDN)` are one key."""
    return re.sub(r"\(.*|[^a-z0-9]", "", fold(key[:100]).lower())


def kind_of(key: str) -> str | None:
    plain = plain_key(key)
    return _kinds().get(plain) or _kinds().get(plain.removesuffix("s"))


@cache
def _kinds() -> dict[str, str]:
    listed = yaml.safe_load((Path(__file__).parent / "keys.yml").read_text(encoding="utf-8"))
    return {key: kind for kind, keys in listed.items() for key in keys.split()}
