"""Secrets: tokens by their form, private keys, and passwords by the key or the syntax around them."""

from doublure.reading.fields import Reading
from doublure.recognisers.fields import Classified
from doublure.recognisers.secrets import asked, containers, keyed, literals, private_keys, syntaxes, tokens
from doublure.recognisers.secrets.tokens import public_prefix
from doublure.text.spans import Evidence, Finding
from doublure.values.classes import Kind

__all__ = ["find", "public_prefix"]


def find(reading: Reading, classified: Classified) -> list[Finding]:
    """Each secret once, in order. Where two rules overlap, the finding covers both."""
    view = reading.view
    held = list(containers.find(reading))
    settings = {span for span in held if containers.is_a_setting(view.text[slice(*span)])}
    ranges = (
        (Evidence.GUESS, settings),
        (Evidence.SHAPE, (*tokens.find(view), *private_keys.find(view))),
        (Evidence.FIELD, (*keyed.find(view, classified), *set(held) - settings)),
        (Evidence.POSITION, (*syntaxes.find(view), *literals.find(view), *asked.find(view))),
    )
    found: list[Finding] = []
    for one in sorted(Finding(*each, Kind.SECRET, evidence) for evidence, some in ranges for each in some):
        if found and one.start < found[-1].end:
            last = found.pop()
            one = Finding(last.start, max(one.end, last.end), Kind.SECRET, max(one.evidence, last.evidence))
        found.append(one)
    return found
