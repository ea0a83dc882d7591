"""In SQL and in files of credentials."""

import re

from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import (
    ARGUMENT,
    STRING,
    WORD,
    Syntax,
    is_a_programs_word,
)
from doublure.recognisers.secrets.vocabulary import is_an_address

_BASE64 = "[A-Za-z0-9+/=]"
_LINE = r"(?m)^(?:[\w./-]+:\d+:|\+)?"
_DIRECTIVES = (
    r"requirepass|masterauth|sentinel auth-pass \S+|rootpw(?: --plaintext| --iscrypted)?"
    r"|bindpw|auth_pass|wpa-psk|ENV \w*PASSWORD|AuthPass"
)
_A_SECRETS_FILE = (
    r"(?:[\w./-]*/)?(?:master\.key|credentials/\w+\.key|secrets?/[\w-]+(?:\.txt)?"
    r"|[\w.-]*(?:password|token|secret)\.txt)"
)


_VALUE, _TYPE, _MARK = r'"value": ?"([^"\n]+)"', r',\s*"type": ?"string",\s*', r'"sensitive": ?true'
_ARGUMENTS = r"(?:[ \t]+[^\n{}]*\n|\r?\n){0,8}?[ \t]+"
_SENSITIVE = (
    f"{_VALUE}{_TYPE}{_MARK}",
    f"{_MARK}{_TYPE}{_VALUE}",
    rf'(?:\bresource "\w+_secret" "[\w-]+" \{{|= "SecureString")\r?\n{_ARGUMENTS}(?:plaintext_)?value += "([^"\n]+)"',
)


def _is_a_name(value: str) -> bool:
    """A host or an id is often marked too. Withheld, it could not be restored."""
    return is_an_address(value) or re.fullmatch(r"[a-z\d]+(?:[.:/@_-]+[a-z\d]+)+", value) is not None


def _ends_an_address(value: str) -> bool:
    """The first groups of an IPv6 address can read as a host, a port, a database and a user."""
    return re.fullmatch(r"[0-9a-fA-F]*+(?::[0-9a-fA-F]*+)++(?:/\d+)?", value) is not None


def _is_text(value: str) -> bool:
    return " " in value or not any(map(str.isalpha, value))


SYNTAXES = (
    # What the QR code for a wireless network holds.
    Syntax(r"\bWIFI:(?:[A-Z]:[^;\n]*;)*P:([^;\n]+);"),
    # All that a file holds, where its name says what that is: after grep's margin, or under a header of tail or diff.
    Syntax(
        rf"(?m)(?:^{_A_SECRETS_FILE}:(?:\d+:)?|^==> {_A_SECRETS_FILE} <==\r?\n"
        rf"|^\+\+\+ {_A_SECRETS_FILE}\n@@ -0,0 \+1 @@\n)([^\s=:#]+=*)\r?$",
        Grade.MIXED,
    ),
    # What Terraform marks as sensitive, in its state and in a resource that holds a secret.
    *(Syntax(pattern, Grade.MIXED, unless=_is_a_name) for pattern in _SENSITIVE),
    # SQL.
    Syntax(rf"(?i)\bidentified (?:with \w+ )?(?:by|as)(?: password)? {STRING}"),
    Syntax(rf"(?i)\b(?:with|login|encrypted|user \S+|role \S+) password {STRING}"),
    Syntax(r"""\b(?:IDENTIFIED BY ([^\s'";]+)|(?:PASSWORD|crypt)(?: ?\(| FOR \S+ = ?| )'([^'\n]+)')"""),
    Syntax(rf"(?i)\bpragma (?:re)?key ?= ?{STRING}"),
    # Credential files: .netrc, .pgpass, Redis, LDAP, HAProxy, IPsec, PuTTY and an AWS key's pair.
    Syntax(rf"\b(?:machine\s+\S+|default)\s+login\s+\S+\s+password\s+{ARGUMENT}"),
    Syntax(
        rf"{_LINE}[\w.*/-]+:(?:\d{{4,5}}|\*):[A-Za-z_*][\w*-]*:[A-Za-z_*][\w.@*-]*:(\S+)\r?$", unless=_ends_an_address
    ),
    Syntax(rf"{_LINE}[ \t]*(?:{_DIRECTIVES})[ \t]+{ARGUMENT}\r?$"),
    Syntax(rf"{_LINE}[\w.@\"-]+[ \t]+\*[ \t]+{ARGUMENT}[ \t]+(?:\*|[\d.]{{7,15}})\r?$", Grade.MIXED),
    Syntax(rf"{_LINE}[\w.@\"-]+[ \t]+(?:l2tpd|pptpd)[ \t]+{ARGUMENT}[ \t]+\S+\r?$"),
    Syntax(rf"(?:\bstats auth [\w.-]+:|\binsecure-password |: PSK ){ARGUMENT}"),
    Syntax(rf" : (?:EAP|XAUTH) {STRING}"),
    Syntax(r"(?i)\b(?:user|setuser) [\w.-]+ on(?: \S+){0,6}? >(\S+)"),
    Syntax(r'LoginModule required[^;]{0,400}?\buser_\w+="([^"\n]+)"'),
    Syntax(rf"(?m)^[\w.-]+ [\w.-]+/[\w/-]+ password {ARGUMENT}\r?$"),  # debconf
    Syntax(rf"(?m)^[\w.:\[\]-]+> (?i:auth) (?:[\w.-]+ )?{ARGUMENT}\r?$"),  # redis-cli
    Syntax(rf"(?m)^MONITOR \S+@\S+ \w+ \S+ {ARGUMENT} (?:master|slave|primary|secondary)\b"),  # NUT
    Syntax(r'(?m)^"[\w.@-]+" "([^"\n]+)"\r?$', Grade.MIXED, unless=_is_text),  # PgBouncer
    Syntax(rf"(?m)(?:(?:Command:|--->?|[C>]:?) +|^331 [^\n]+\n)PASS {WORD}\r?$"),  # FTP
    Syntax(rf"""(?m)\b[A-Za-z]+\d+ LOGIN "?[a-z][\w.@-]*"? {ARGUMENT}\r?$""", unless=is_a_programs_word),  # IMAP
    Syntax(
        rf"(?im)(?:\bnickserv identify(?: \S+)?|\bconfig set (?:requirepass|masterauth)"
        rf"|:\d{{4,5}}> auth(?: \S+)?) {ARGUMENT}\r?$"
    ),
    Syntax(rf"Private-Lines: \d+\r?\n((?:{_BASE64}{{4,}}\r?\n)*{_BASE64}{{4,}})\r?\n"),
    Syntax(rf"""\bA[KS]IA[A-Z0-9]{{16}}[\s,:;|"']+({_BASE64}{{40}})(?:$|[^\w+/])""", Grade.MIXED),
    Syntax(r"""\bAC[0-9a-f]{32}["']?[,:]\s*["']?([0-9a-f]{32})\b""", Grade.MIXED),  # Twilio's, after its account
    Syntax(r"(?:^|[\s'|])(\*[0-9A-F]{40})\b"),  # MySQL's hash of a password
    Syntax(r'"(?:d|k|p|q|dp|dq|qi)": ?"([\w-]{42,})"', Grade.RANDOM),  # the private part of a JSON Web Key
    Syntax(
        r"(?im)\b(?:recovery|backup|scratch) codes\b[^\n]{0,60}\n\s*"
        r"((?:[ \t]*[a-z\d-]{8,24}\r?\n)+[ \t]*[a-z\d-]{8,24})\r?$",
        Grade.MIXED,
    ),
    # A wallet's words, and its key as Hardhat takes it.
    Syntax(r"(?i:mnemonic|(?:seed|recovery)[ _]phrase)\W{1,5}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?:$|[^\w ])"),
    Syntax(r"""\baccounts["']?: ?\[\s*["']0x([0-9a-fA-F]{64})["']""", Grade.MIXED),
)
