"""A command whose arguments are listed one by one. Joined with spaces, it is read as any command line is."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from doublure.text.scanning import Scanner
from doublure.text.view import Rewrite, View

_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_FLAG = r"""["']--?[A-Za-z][\w-]*["']"""
_A_STRING = re.compile(r"""(?<=[\s,=\[(])(?:"([^"\n]*+)"|'([^'\n]*+)')""")
_ON_ITS_LINE = re.compile(r"""\n[ \t]*+(?:- )?["']?([^\n]*?)["']?(?=\r?\n|\Z)""")
_IN_AN_ELEMENT = re.compile(r"""<(?:\w++>([^<>\n]*+)</|arg value="([^"\n]*+)")""")
_ELEMENT = r"""<(?:(?:string|argument|arg)>{0}</\w+|arg value="{0}" ?/)>"""
_ANY_ELEMENT, _FLAG_AS_AN_ELEMENT = _ELEMENT.format(r'[^<>"\n]*'), _ELEMENT.format(r"--?[A-Za-z][\w-]*")
# Each finds a list that has a flag. In XML, in code or JSON, as auditd logs one, as Bash declares one, one to a line.
_LISTS = (
    (rf"(?:{_ANY_ELEMENT}\s*)*{_FLAG_AS_AN_ELEMENT}(?:\s*{_ANY_ELEMENT})+", _IN_AN_ELEMENT),
    (rf"[\[(]\s*(?:{_STRING},\s*)*{_FLAG}(?:,\s*{_STRING})+", _A_STRING),
    (rf"(?: a\d+={_STRING})* a\d+={_FLAG}(?: a\d+={_STRING})+", _A_STRING),
    (rf"(?:\[\d+\]={_STRING} )*\[\d+\]={_FLAG}(?: \[\d+\]={_STRING})+", _A_STRING),
    (
        r"""(?i:command|args):(\r?\n(?: *- [^\n]*\n)* *- ["']?--?[A-Za-z][\w-]*["']?(?:\r?\n *- [^\n]*)+)""",
        _ON_ITS_LINE,
    ),
    (r"(?:Command|Args):(\r?\n(?: +[^\s:]+\r?\n)* +--?[A-Za-z][\w-]*(?:\r?\n +\S*[^\s:])+)(?:\r?\n|$)", _ON_ITS_LINE),
)
SCANNERS = tuple(Scanner(pattern) for pattern, _ in _LISTS)


def joined(view: View, form: int) -> Iterator[Rewrite]:
    """For the lists that `SCANNERS[form]` finds. Each is put on a line of its own."""
    for start, end in SCANNERS[form].ranges(view.data):
        items = [item.span(item.lastindex or 0) for item in _LISTS[form][1].finditer(view.folded, start, end)]
        # Without its quotes, a sentence or a script would read as several arguments.
        items = list(takewhile(lambda item: view.text.find(" ", *item) < 0, items))
        if items:
            yield start, items[0][0], "\n"
            yield from ((left, right, " ") for (_, left), (right, _) in pairwise(items))
            yield from [(items[-1][1], end, "\n")] if end > items[-1][1] else ()
