"""E-mail addresses that are written so as not to look like one."""

import re

_SPELT_AT = re.compile(r"(?i) ?[\[({<] ?(?:at|@) ?[\])}>] ?| at (?=[\w-]{1,63} dot )")
_SPELT_DOT = re.compile(r"(?i) ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot ")
# A mailing list's return path holds its recipient: `bounce+eve=post.no@lists.example`.
_RETURN_PATH = re.compile(r"\w[+-]([\w.]{1,64})=([\w.-]{1,200}\.(?:[a-z]{2,3}|info|email|example))@")


def undisguised(text: str) -> str:
    """The text with each written as an address. A return path is one itself, so its recipient is added at the end."""
    plain = _SPELT_DOT.sub(".", _SPELT_AT.sub("@", text))
    return " ".join([plain, *map("@".join, _RETURN_PATH.findall(plain))])
