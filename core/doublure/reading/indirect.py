"""Values that a key has only by way of something else: an alias in YAML, or a label for two things."""

import re
from collections.abc import Iterator, Sequence

from doublure.reading.keys import Vocabulary, normal_key
from doublure.reading.values import Field, Form
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner
from doublure.text.view import View

_ALIAS = re.compile(r"\*[\w.-]+")
_ANCHOR = re.compile(r"""(?m)[:-] &([\w.-]++) ++(?:"([^"\n]++)"|'([^'\n]++)'|([^\s{\[|>!#]\S*+) *+(?: #.*)?\r?$)""")
_TWO_VALUES = Scanner(r"(?m):\** ?`?[\w.@-]+`? ?/ ?[^\s/]+[ \t]*\r?$")
_TWO_LABELS = re.compile(r"((?:[^\W\d_]++ ){0,2}[^\W\d_][\w-]*+) ?/ ?([^\W\d_]++(?: [^\W\d_]++){0,2})\**+ ?\Z")
_VALUES = re.compile(r":\** ?`?([\w.@-]++)`? ?/ ?`?([^\s`\x22']*[^\s`\x22'.,;])")
_LONGEST_LABELS = 60


def through_aliases(view: View, fields: Sequence[Field]) -> Iterator[Field]:
    """`password: *shared` says what the value after `&shared` is."""
    aliases = [field for field in fields if _ALIAS.fullmatch(view.text, *field[1:3])] if " &" in view.text else []
    anchors = {found[1]: found for found in counted(_ANCHOR.finditer(view.text))} if aliases else {}
    for alias in aliases:
        if anchor := anchors.get(view.text[alias.start + 1 : alias.end]):
            start, end = anchor.span(anchor.lastindex or 0)
            yield alias._replace(start=start, end=end, form=Form.QUOTED)


def under_two_labels(view: View, vocabulary: Vocabulary) -> Iterator[Field]:
    """`Login / password: mara / …`."""
    for start, end in _TWO_VALUES.ranges(view.data) if "/" in view.text else ():
        values = _VALUES.match(view.text, start, end)
        labels = values and _TWO_LABELS.search(view.text[max(0, start - _LONGEST_LABELS) : start])
        keys = [normal_key(label) for label in labels.groups()] if labels else []
        if values and keys and all(map(vocabulary.wants, keys)):
            yield from (Field(key, *values.span(part), Form.SETTING, start) for part, key in enumerate(keys, 1))
