"""Checks AWS's signature from its specification, so that it does not share a mistake with the library that signs."""

import hmac
import re
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import quote

_AUTHORIZATION = re.compile(r"AWS4-HMAC-SHA256 Credential=[^/]+/(\S+), ?SignedHeaders=(\S+), ?Signature=(\w+)")


def is_valid(secret: str, method: str, target: str, headers: Mapping[str, str], body: bytes) -> bool:
    if not (given := _AUTHORIZATION.fullmatch(headers.get("authorization", ""))):
        return False
    scope, names, signature = given.groups()
    path, _, query = target.partition("?")
    signed = "".join(f"{name}:{' '.join(headers.get(name, '').split())}\n" for name in names.split(";"))
    canonical = method, quote(path), "&".join(sorted(query.split("&"))), signed, names, sha256(body).hexdigest()
    text = "AWS4-HMAC-SHA256", headers.get("x-amz-date", ""), scope, sha256("\n".join(canonical).encode()).hexdigest()
    key = f"AWS4{secret}".encode()
    for step in (*scope.split("/"), "\n".join(text)):
        key = hmac.digest(key, step.encode(), "sha256")
    return "host" in names.split(";") and key.hex() == signature
