"""Where a domain's suffix stands after its last word: behind a dot, or among the alternatives of a pattern."""

import re

RESERVED_SUFFIX = "example"
LONGEST_SPELLING = 96

_DOT = r"(?:\\{0,4}\.|%(?:25)?2[eE]|\[\.\]|&#46;|[\uff0e\u3002])"
SUFFIX_AFTER_WORD = re.compile(rf"{_DOT}(example|EXAMPLE|Example)(?![A-Za-z0-9])")
_ALTERNATIVES = re.compile(rf"{_DOT}[({{](?:\?:)?([\w.\\|,-]{{1,72}})[)}}]")
_ALTERNATIVE = re.compile(r"[^|,]+")
SUFFIX_SO_FAR = re.compile(
    rf"(?i)(?:[\\%\[&#.0-9e]{{0,5}}|{_DOT}(?:e(?:x(?:a(?:m(?:p(?:le?)?)?)?)?)?|[({{][\w.\\|,?:-]{{0,74}})?)\Z"
)


def among_alternatives(suffix: str, text: str, at: int) -> tuple[int, int] | None:
    """Where `suffix` stands in a `.(fr|internal)` or a `.{fr,internal}` that starts at `at`."""
    group = _ALTERNATIVES.match(text, at)
    alternatives = _ALTERNATIVE.finditer(text, *group.span(1)) if group else ()
    return next((one.span() for one in alternatives if one[0] == suffix), None)
