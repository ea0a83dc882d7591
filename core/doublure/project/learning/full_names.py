"""The full name of a team that goes by its initials. It is often made of plain words, which no model takes for one."""

import re
from collections.abc import Iterable, Iterator

_SMALL_WORD = r"(?:of|and|for|the|de|du|des|der|und|für|&)"
_TITLE = re.compile(rf"\b[A-Z][\w'’]*+(?: (?:{_SMALL_WORD} ){{0,2}}[A-Z][\w'’]*+){{2,11}}")
_CAPITALISED = re.compile(r"\b[A-Z][\w'’]*+")
_SHORT_FORM = re.compile(r" \(([A-Z]{3,8})\)")
_FEWEST_WORDS = 3


def spelt_out(readme: str, own: Iterable[str]) -> Iterator[str]:
    """`Quiet Zone Ventures` for `qzv`. For `qzvlabs` too if `(QZV)` follows it, and then those initials as well."""
    labels = {label for name in own for label in re.split(r"[-_.]", name)}
    for title in _TITLE.finditer(readme):
        words = list(_CAPITALISED.finditer(title[0]))
        initials = "".join(word[0][0] for word in words).lower()
        given = short[1].lower() if (short := _SHORT_FORM.match(readme, title.end())) else ""
        is_ours = bool(given) and any(label.startswith(given) for label in labels)
        for wanted in sorted(labels | {given} if is_ours else labels):
            if len(wanted) >= _FEWEST_WORDS and (at := initials.find(wanted)) >= 0:
                yield title[0][words[at].start() : words[at + len(wanted) - 1].end()]
                yield from [given.upper()] if wanted == given else ()
