"""A label and its value as a person writes them: in a list, in a page, or over two lines."""

import re
from collections.abc import Callable

from doublure.reading.keys import normal_key
from doublure.reading.values import MARGIN, Form, Value

_NEAR = 120
# A mark, a picture or a number may come first.
_LEAD = r"(?:[^\w\n<>\"'`=(,;]|\d{1,2}[.)] ){0,24}+"
_LABEL = re.compile(
    rf"(?:^{MARGIN}|<[^<>\n]{{1,80}}>|\x22: ?\x22){_LEAD}((?![a-z])[^\W\d_][^\n<>:=,;(){{}}*]{{0,60}})\Z", re.MULTILINE
)
_VALUE = re.compile(
    r"(?:\*\*?| |\.{3,40}+ ?)?:(?:\*\*)?[ \t]*+(?:\r?\n[ \t]++(?![^\n]{0,80}[:=]))?"
    r"(?![^\n]{0,60}, [a-z]++ [a-z])"  # a description
    r"((?:\w|#(?=[A-Za-z]\S{0,60}\d))(?:[^\n<>{}=|\"`]{0,200}?[^\s<>{}=|\"`,;:(])?)"
    r"[ \t]*+(?:</?[a-z]|\r?\n|\Z|\x22[,}])"
)


def value_after(text: str, key: re.Match[str], is_a_phrase: Callable[[str], bool]) -> Value | None:
    """The words before a key may be a sentence's, so all of the label must be a phrase that names a class."""
    end = key.end("filler")
    value = _VALUE.match(text, end)
    label = value and _LABEL.search(text, max(0, key.start() - _NEAR), end)
    return (*value.span(1), Form.SETTING) if value and label and is_a_phrase(normal_key(label[1])) else None
