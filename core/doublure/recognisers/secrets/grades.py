"""How much a value looks like a secret, and how much a key asks of its value."""

import re
from enum import IntEnum
from functools import lru_cache

from doublure.recognisers.reading.keys import normal_key
from doublure.recognisers.reading.values import Form
from doublure.recognisers.secrets.code import is_code, is_words
from doublure.references import holds_reference


class Grade(IntEnum):
    NOTHING = 0  # a placeholder, a variable or a path
    WORDS = 1  # `swordfish`
    MIXED = 2  # `hunter2`
    RANDOM = 3  # `k8Jq2mZx91LpQw7e`
    NEVER = 4  # asked by a key that names no secret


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
_OPAQUE = r"key|(?<![a-z])(?:pat|sig|signature|jwt|sid|hmac|cookie|session|seed)|sess(?:ion)?_?id"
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
    r"(?<!secret)_(?:ids?|uuid|uid)$|_(?:names?|file|filename|path|dir|ref|arn|ur[il]|endpoint|type|kind|len|length|size"
    r"|count|limit|ttl|timeout|age|expiry|expires|expiration|at|date|time|days|seconds|version|policy|pattern|regex|re"
    r"|format|prefix|suffix|header|field|label|param|env|var|mode|method|algorithm|alg|encryption|provider|command|cmd"
    r"|prompt|hint|message|msg|error|help|description|title|placeholder|required|enabled|authentication|fingerprint"
    r"|checksum|user|username|email|host|port|chars|mount|namespace|class|selector|changed|used|reset|rotation)$"
    r"|(?:^|_)(?:checksum|public|pub|publishable|existing|pull|tls_secret$|proxy_pass|fastcgi|uwsgi|nopasswd|gpg_key$"
    r"|(?:next|page|continuation|pagination|sync|cancellation|idempotency|client_request|resume)_token"
    r"|(?:cache|idempotency|partition|sort|row|object|s_3|dedup|foreign|host|issue|routing|lock|kms|message)_key)"
)
_PLACEHOLDER = re.compile(
    r"""\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)(?:(?:\.|->|\[).*)?|.*(?:\$\{.*\}|\{\{.*\}\}|<%.*%>).*
    |(?:\$[({]|\{\{|\#\{|%\(|%\{|@Microsoft|ENC[\[(]|(?:vault|op|ref\+\w+|env|file|secret|arn|ssm):|!(?:Ref|Sub|GetAtt|vault)\b).*
    |\{[\w.\[\]!:'"()]*\}|<.*>|\[[A-Za-z _*.]*\]|\([a-z ]*\)|%\w+%|%[-\d.]*[a-z]|__\w+__|@\w+@|[:@*&][a-z_]+|--?[a-z-]+|--[a-z\d-]+
    |=[A-Za-z_.=]*\W*|\d+\ bytes|(?:[\W_]|%s|\{\w*\}|\\[bsdw])*|(?i:basic|bearer|token|digest|negotiate|apikey|files|compat)\ .*
    |.{0,8}(?:\*{3}|\.\.\.|…|•••).{0,4}|(?i:[\w-]{0,12}?x{3,}[x_-]*)
    |(?:~|\.\.?|/(?:etc|var|run|home|root|usr|opt|tmp|srv|mnt|app|data|dev|bin|Users|secrets?|vault|work\w*|path))(?:/.*)?
    |[A-Z_]+_(?:KEY|TOKEN|SECRET|PASSWORD)|(?:/[a-z_.{}-]+\d?){2,}/?|[\w./-]+\.(?:pem|key|crt|json|ya?ml|txt|env|p12|jks|py|js|html|conf)|\w+://\S*
    |(?i:(?:your|insert|enter|replace|put|add)[ _-][a-z _-]*|[a-z _-]*[ _-]here|todo|tbd|fixme|n/a)""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORDS = frozenset(
    """none null nil true false yes no on off undefined empty unset default required optional redacted filtered hidden
    masked sensitive omitted removed placeholder str string bytes int integer number bool boolean any object text dict
    list unknown void value data self this await new not lambda function varchar char enabled disabled auto always never
    ask prompt read write include omit basic bearer digest password passwd pwd pass secret token key files compat
    invalid incorrect expired missing wrong ok failed set unchanged changed md5 sha1 sha256 sha512 base64 utf8 utf-8
    scram-sha-256 oauth2 x509 argon2 bcrypt hs256 rs256 ed25519 aes256 uint8 int32 int64 0 1 !0 !1""".split()
)
_SENTENCE = re.compile(
    r"(?i)(?:^|\s)(?:the|an?|to|of|for|is|are|was|if|or|and|be|with|in|on|at|not|no|must|that|this|from|by|your|you|as"
    r"|use[ds]?|has|when|string|str|optional|none|password|token|key|secret|required|invalid|failed|denied|[|=+%*-])"
    r"[.,:]?(?:\s|$)"
)
# `ledger-tls-v2`, `prod/db2/password`, `CRAM-MD5`, `1*digit`
_NAME = re.compile(
    r"[a-z][a-z\d./_-]*[-_/.]v?\d{1,2}|[a-z\d_-]*[a-z]/[a-z][a-z\d/_.-]*|[A-Z]{2,}\d*(?:[-_][A-Z]*\d{0,4})+|\d\*.*"
)
_PHRASE = re.compile(r"[A-Za-z]{3,}(?:-[A-Za-z]{3,}){2,}")
_NAMING_WORD = re.compile(r"(?i)secret|token|passw|cred|auth|cert|tls|key|config|account|registry|api|prod|app|name")
_CLASS_CHANGE = re.compile(r"[a-z]+|[A-Z]+|\d+")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,_]\d+)*[a-z]{0,2}|0x[0-9a-fA-F]{1,8}|\d{4}-\d\d-\d\d[T \d:.Z+-]*")
_SHORT_CODE_KEY = re.compile(r"(?:^|_)(?:pin|cvv|cvc|otp)(?:_code|_2|_is)?$")
_QUALIFIED_KEY = re.compile(r"(?:client|jwt|session|app|api|webhook|signing|shared)_(?:secret|token)$|api_?key$")
_ENCODED = re.compile(r"[\w+/][\w+/=.~:%|\n -]{15,}")
_SHORTEST = {Grade.WORDS: 3, Grade.MIXED: 6, Grade.RANDOM: 16}


@lru_cache(maxsize=4096)
def need(key: str) -> Grade:
    """The least that a value must look like to be a secret under `key`."""
    if _ABOUT.search(key) and not key.endswith("access_key_id"):
        return Grade.NEVER
    return next((grade for pattern, grade in _NEEDS if pattern.search(key)), Grade.NEVER)


def grade(value: str) -> Grade:
    head = value[:400]
    if head.lower().rstrip(".") in _KEYWORDS or holds_reference(value) or _PLACEHOLDER.fullmatch(head):
        return Grade.NOTHING
    if " " in head.strip() and "\n" in head.strip() and re.search(r"\w [\w=]", head):
        return Grade.NOTHING
    if " " in head and "\n" not in head and (_SENTENCE.search(head) or head.endswith((":", ": ", ".", "?"))):
        return Grade.NOTHING
    runs = _CLASS_CHANGE.findall(head)
    if len(head) >= _SHORTEST[Grade.RANDOM] and len(runs) >= 5 and " " not in head and not is_words(head):
        return Grade.RANDOM if _has_noise(head) else Grade.MIXED
    if re.search(r"[\d!@#$%^&*+=?~]", head) or _PHRASE.fullmatch(head):
        return Grade.MIXED
    if len(runs) >= 5 and " " not in head and not is_words(head):
        return Grade.MIXED
    return Grade.WORDS


def _has_noise(value: str) -> bool:
    """Whether some stretch without a separator changes between cases and digits as no name does."""
    return any(len(_CLASS_CHANGE.findall(part)) >= 5 and not is_words(part) for part in re.split(r"[-_./:]", value))


def is_secret(key: str, value: str, form: Form) -> bool:
    """Whether `value`, written in `form` under `key`, is a secret and not code, prose or a placeholder."""
    needed = need(key)
    if needed is Grade.NEVER or (needed is Grade.RANDOM and not _ENCODED.fullmatch(value)):
        return False
    found = grade(value)
    if found is Grade.NOTHING or is_code(value, form):
        return False
    if _NUMBER.fullmatch(value):
        short_code = _SHORT_CODE_KEY.search(key) and len(value) >= 3
        return value.isdigit() and bool(short_code or len(value) >= (4 if needed is Grade.WORDS else 16))
    if found is Grade.WORDS and f"_{normal_key(value)}_" in f"_{key}_":
        return False  # a constant that spells its own name
    if form in (Form.LOOSE, Form.PROSE):
        needed = max(needed, Grade.MIXED)
    elif needed is Grade.MIXED and (form is Form.ENVIRONMENT or _QUALIFIED_KEY.search(key)):
        return len(value) >= _SHORTEST[Grade.MIXED]
    if need(key) > Grade.WORDS and found < Grade.RANDOM and _is_a_name(value, form):
        return False
    return found >= needed and len(value) >= _SHORTEST[needed]


def _is_a_name(value: str, form: Form) -> bool:
    """Whether a short value under a key such as `token` or `auth`, which have other senses, is likely no secret."""
    if form is Form.PROSE and is_words(value) and not re.search(r"\d\d$", value):
        return True
    if _PHRASE.fullmatch(value):
        return bool(_NAMING_WORD.search(value))
    return bool(_NAME.fullmatch(value)) or (not re.search(r"\d", value) and (is_words(value) or len(value) < 10))
