"""Secrets that a key names. The less the key and the syntax tell, the more the value must look like a secret."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.reading.fields import Keys
from doublure.reading.keys import normal_key
from doublure.reading.values import Form
from doublure.recognisers.secrets.code import is_code, is_words
from doublure.recognisers.secrets.grades import PHRASE, SHORTEST, Grade, grade
from doublure.text.view import View

_PASSWORD = (
    r"pass_?(?:word|wd|wort|phrase|code)|(?<![a-z])(?:[a-z]{0,8}pwd|(?:root|bind|admin|db|user)_?pw|psk|mdp)"
    r"|(?:db|smtp|mail|ftp|ssh|admin|root|user|redis|mysql|pg|ldap|auth|become|key|store|require|default)_?pass"
    r"|mot_de_passe|contrasena|kennwort|wachtwoord|senha|masterauth|pre_?shared_?key"
)
_CREDENTIAL = (
    r"secret(?:_?string|_?id|_?text)?|token|(?<![a-z])(?:pass|pw|creds?|credentials?|auth|authorization|bearer"
    r"|salt|pepper|otp|totp|pin|cvv|cvc)|(?:api|access|secret|private|priv|signing|encryption|master|license|licence"
    r"|account|app|application|auth|client|shared|session|hmac|jwt|admin|service|subscription|unseal|recovery|fernet"
    r"|deploy|webhook|integration|write|crypto|aes)_?key|(?:recovery|backup|access)_?code"
)
_OPAQUE = r"key|(?<![a-z])(?:pat|sig|signature|jwt|sid|hmac|session|seed)|(?<!set)_cookie|sess(?:ion)?_?id"
# What may follow the telling word without changing its sense, and what shows that the key is about a secret.
_SAME = (
    r"s?(?:_(?:\d+|value|hash|digest|b_64|base_64|base|data|string|str|plain|plaintext|text|raw|old|new|current|previous"
    r"|prod|production|staging|dev|test|confirm|confirmation|encrypted|enc|hex|pem|is|was|to|code|key))*$"
)
_NEEDS = tuple(
    (re.compile(f"(?:{pattern}){ending}"), grade)
    for pattern, ending, grade in (
        (_PASSWORD, _SAME, Grade.WORDS),
        (_CREDENTIAL, _SAME, Grade.MIXED),
        (_PASSWORD, "_", Grade.MIXED),
        (_OPAQUE, _SAME, Grade.RANDOM),
        (_CREDENTIAL, "_", Grade.RANDOM),
    )
)
_ABOUT = re.compile(
    r"(?<!secret)_(?:ids?|uuid|uid)$"
    r"|_(?:names?|file|filename|path|dir|ref|arn|ur[il]|endpoint|type|kind|len|length|size|cert_hash"
    r"|count|limit|ttl|timeout|age|expiry|expires|expiration|at|date|time|days|seconds|version|policy|pattern|regex|re"
    r"|format|prefix|suffix|header|field|label|param|env|var|mode|method|algorithm|alg|encryption|provider|command|cmd"
    r"|prompt|hint|message|msg|error|help|description|title|placeholder|required|enabled|authentication|fingerprint"
    r"|checksum|user|username|email|host|port|chars|mount|namespace|class|selector|changed|used|reset|rotation)$"
    r"|(?:^|_)(?:checksum_[a-z]+$|(?:public|pub|publishable|gpg|password)_key|(?:existing|pull|tls)_secret(?:s|_key)?$"
    r"|(?:proxy|fastcgi|uwsgi|grpc)_pass$|nopasswd"
    r"|(?:next|page|continuation|pagination|sync|cancellation|idempotency|client_request|resume)_token"
    r"|(?:cache|idempotency|partition|sort|row|object|s_3|dedup|foreign|host|issue|routing|lock|kms|message)_key)"
)
_QUALIFIED_KEY = re.compile(r"(?:client|jwt|session|app|api|webhook|signing|shared)_(?:secret|token)$|api_?key$")
_SHORT_CODE_KEY = re.compile(r"(?:^|_)(?:pin|cvv|cvc|otp)(?:_code|_2|_is)?$")

_MECHANISM = re.compile(r".*auth=(?:[A-Z\d-]+|[a-z]+)")
_ENCODED = re.compile(r"[\w+/][\w+/=.~:%|\n -]{15,}")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,_]\d+)*[a-z]{0,2}|0x[0-9a-fA-F]{1,8}|\d{4}-\d\d-\d\d[T \d:.Z+-]*")
# `ledger-tls-v2`, `prod/db2/password`, `CRAM-MD5`, `TestLogin2`, an address, a host, or a grammar's `1*digit`.
_NAME = re.compile(
    r"[a-z][a-z\d./_-]*[-_/.]v?\d{1,2}|[a-z\d_.-]*[a-z]/[a-z][a-z\d/_.:-]*|[A-Z]{2,}\d*(?:[-_][A-Z]*\d{0,4})+"
    r"|Test[A-Z_]\w+|[\d.]+(?::\d+)?|[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,8}|:\d{2,5})|\d\*.*"
)
_SIZED = re.compile(r"(?:[a-z]+_)+[a-z]*(?:16|32|64|128|256)")  # `pass force_zip64 to …`
_NAMING_WORD = re.compile(r"(?i)secret|token|passw|cred|auth|cert|tls|key|config|account|registry|api|prod|app|name")


@lru_cache(maxsize=4096)
def need(key: str) -> Grade:
    """The least that a value must look like to be a secret under `key`."""
    if _ABOUT.search(key) and not key.endswith("access_key_id"):
        return Grade.NEVER
    return next((grade for pattern, grade in _NEEDS if pattern.search(key)), Grade.NEVER)


_KEYS = Keys(
    r"pass|pwd|pw\b|psk|mdp|secret|token|cred|auth|bearer|key|salt|pepper|otp|cv[vc]|sig|jwt|hmac|cookie|sess|seed"
    r"|(?:\b|_)(?:pat|pin|sid)\b|(?:recovery|backup|access).?code|contrasena|kennwort|wachtwoord|senha",
    lambda key: need(key) is not Grade.NEVER,
)


def find(view: View) -> Iterator[tuple[int, int]]:
    last = (0, 0)
    for key, start, end, form in _KEYS.fields(view):
        if form is Form.PROSE and view.text[end - 1] == ".":
            end -= 1
        # What lies inside a secret is withheld with it.
        if not (last[0] <= start and end <= last[1]) and is_secret(key, view.text[start:end], form):
            yield (last := (start, end))


def is_secret(key: str, value: str, form: Form) -> bool:
    """Whether `value`, written in `form` under `key`, is a secret and not code, prose or a placeholder."""
    needed = need(key)
    if needed is Grade.NEVER or (needed is Grade.RANDOM and not _ENCODED.fullmatch(value)):
        return False
    found = grade(value, quoted=form is Form.QUOTED)
    if found is Grade.NOTHING or is_code(value, form):
        return False
    if _NUMBER.fullmatch(value):
        shortest = 3 if _SHORT_CODE_KEY.search(key) else 4 if needed is Grade.WORDS else SHORTEST[Grade.RANDOM]
        return value.isdigit() and len(value) >= shortest
    if found is Grade.WORDS and f"_{normal_key(value)}_" in f"_{key}_":
        return False  # a constant that spells its own name
    in_doubt = form in (Form.LOOSE, Form.PROSE)
    is_explicit = _QUALIFIED_KEY.search(key) or (
        form is Form.ENVIRONMENT and not _MECHANISM.fullmatch(f"{key}={value}")
    )
    if needed is Grade.MIXED and is_explicit and not in_doubt:
        return len(value) >= SHORTEST[Grade.MIXED] - 1
    if needed > Grade.WORDS and found < Grade.RANDOM and _is_a_name(value, form):
        return False
    needed = max(needed, Grade.MIXED) if in_doubt else needed
    return found >= needed and len(value) >= SHORTEST[needed]


def _is_a_name(value: str, form: Form) -> bool:
    """Whether a short value under a key such as `token` or `auth`, which have other senses, is likely no secret."""
    if form is Form.PROSE and is_words(value) and (_SIZED.fullmatch(value) or not re.search(r"\d\d$", value)):
        return True
    if PHRASE.fullmatch(value):
        return bool(_NAMING_WORD.search(value))
    if _NAME.fullmatch(value[:200]) or (" " in value and form is not Form.QUOTED):
        return True
    return not re.search(r"\d", value) and (is_words(value) or len(value) < 10)
