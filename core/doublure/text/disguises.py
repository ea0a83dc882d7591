"""E-mail addresses that are written so as not to look like one."""

import re

_SPELT_AT = re.compile(r"(?i) ?[\[({<] ?(?:at|@) ?[\])}>] ?| at (?=[\w-]{1,63} dot )")
_SPELT_DOT = re.compile(r"(?i) ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot ")
# A mailing list's return path holds its recipient: `bounce+eve=post.no@lists.example`.
_RETURN_PATH = re.compile(r"[+-]([\w.]{1,64})=([\w.-]{1,200})@")


def undisguised(text: str) -> str:
    """The text with each written as an address."""
    return _RETURN_PATH.sub(r" \1@\2 ", _SPELT_DOT.sub(".", _SPELT_AT.sub("@", text)))
