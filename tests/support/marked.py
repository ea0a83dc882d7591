"""Texts in which «these marks» stand round what a recogniser must find, and round nothing else."""

import random
import string

from doublure.text.view import View

ALPHANUMERIC = string.ascii_letters + string.digits


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def marked_by(find, text, kind=None):
    """`text` with marks round each span that `find` gives, or each of one class."""
    view = View(text)
    for span in sorted(find(view), reverse=True):
        if kind in (None, span.kind):
            start, end = view.raw_range(span.start, span.end)
            text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


def cases(block):
    """One case a line; `⏎` stands for a new line, and `⇥` for a tab."""
    return [line.replace("⏎", "\n").replace("⇥", "\t") for line in block.strip("\n").split("\n")]


def noise(length, alphabet=ALPHANUMERIC, seed=0):
    """The body of an invented token, made at run time so that no scanner takes a test for a leak."""
    return "".join(random.Random(f"{seed} {length}").choices(alphabet, k=length))
