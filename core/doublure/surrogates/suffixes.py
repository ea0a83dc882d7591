"""Where a domain's suffix stands after its last word: behind a dot, or among the alternatives of a pattern."""

import re

RESERVED_SUFFIX = "example"
LONGEST_SPELLING = 96

_DOT = r"(?:\\{0,4}\.|%(?:25)?2[eE]|\[\.\]|&#46;|[\uff0e\u3002])"
SUFFIX_AFTER_WORD = re.compile(rf"{_DOT}(example|EXAMPLE|Example)(?![A-Za-z0-9])")
# In a reply, also as a directory writes it. `example.com` is the model's own stand-in, and no suffix of ours.
_IN_A_REPLY = rf"(?:{_DOT}|, ?(?:dc|DC)=)"
_SUFFIX_IN_A_REPLY = re.compile(rf"({_IN_A_REPLY})(example|EXAMPLE|Example)(?![A-Za-z0-9])")
_STAND_IN_GOES_ON = re.compile(rf"{_IN_A_REPLY}(?i:com|org|net)(?![\w-])")
_ALTERNATIVES = re.compile(rf"{_DOT}[({{](?:\?:)?([\w.\\|,-]{{1,72}})[)}}]")
_ALTERNATIVE = re.compile(r"[^|,]+")
_DOT_SO_FAR = r"[\\%\[&#.0-9e]{0,5}|, ?(?:dc?)?"
SUFFIX_SO_FAR = re.compile(
    rf"(?i)(?:{_DOT_SO_FAR}|{_DOT}[({{][\w.\\|,?:-]{{0,74}}"
    rf"|{_IN_A_REPLY}(?:e(?:x(?:a(?:m(?:pl?)?)?)?)?|example(?:{_DOT_SO_FAR}|{_IN_A_REPLY}[a-z]{{0,3}}))?)\Z"
)


def restored_after(text: str, at: int, suffix: str) -> tuple[str, int] | None:
    """What the reserved suffix at `at` stands for, in its case and with its separators, and where it ends."""
    after = _SUFFIX_IN_A_REPLY.match(text, at)
    if not after or _STAND_IN_GOES_ON.match(text, after.end()):
        return None
    separator, written = after.groups()
    suffix = suffix.upper() if written.isupper() else suffix.capitalize() if written.istitle() else suffix
    return separator + (suffix.replace(".", separator) if separator[0] == "," else suffix), after.end()


def among_alternatives(suffix: str, text: str, at: int) -> tuple[int, int] | None:
    """Where `suffix` stands in a `.(fr|internal)` or a `.{fr,internal}` that starts at `at`."""
    group = _ALTERNATIVES.match(text, at)
    alternatives = _ALTERNATIVE.finditer(text, *group.span(1)) if group else ()
    return next((one.span() for one in alternatives if one[0] == suffix), None)
