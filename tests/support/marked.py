"""Texts in which «these marks» stand round what a recogniser must find, and round nothing else."""

import random
import string

from doublure.recognisers.fields import classified, read
from doublure.text.view import View

ALPHANUMERIC = string.ascii_letters + string.digits


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def found_by(find, text, path=()):
    """What a recogniser of forms and keys finds."""
    reading = read(text, path)
    return find(reading, classified(reading))


def kind_of_field(find, path, value):
    """The class of a whole string in parsed JSON."""
    return next((one.kind for one in found_by(find, value, path) if one[:2] == (0, len(value))), None)


def marked_by(find, text, kind=None):
    """`text` with marks round each span that `find` gives, or each of one class."""
    view = View(text)
    for span in sorted(found_by(find, text), reverse=True):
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
