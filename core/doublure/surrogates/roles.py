"""The words for roles and products that are private all the same, because a rule or the workspace shows them to be."""

from collections.abc import Iterator
from functools import lru_cache

from doublure.policy.decisions import Decider
from doublure.policy.masking import Keep
from doublure.surrogates.atoms import Atom, atoms, is_role_word, may_be_left, role_words
from doublure.surrogates.journal import Entry, Journal
from doublure.values.classes import OWN, PLACES, Kind


class PrivateRoles:
    """What the workspace has shown, such as that the company is called Primary."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._words: dict[str, bool] = {}
        journal.readers["private-role"] = self._read

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def __bool__(self) -> bool:
        return bool(self._words)

    def learn(self, kind: str, value: str, keep: Keep) -> None:
        for word in sorted(_own_word(value, keep) if kind == OWN else _owners_roles(kind, value, keep)):
            if len(word) > 1 and word not in self._words:
                self._journal.write("private-role", word)

    def _read(self, entry: Entry) -> None:
        self._words[entry.real] = True


def _owners_roles(kind: str, value: str, keep: Keep) -> set[str]:
    """Only an owner's name counts. A machine called `db-01`, or a login `backup`, makes neither word private."""
    if kind in (Kind.USER, Kind.EMAIL, *PLACES) or not keep.role:
        return set()
    found = _among(value, atoms(kind, value, keep))
    if kind == Kind.REPOSITORY and is_role_word(owner := value.rpartition("/")[0].rpartition("/")[2].lower()):
        found.add(owner)
    return found


def _own_word(own: str, keep: Keep) -> set[str]:
    """`mozilla` is a product in everyone's names but Mozilla's."""
    names = [own[start:end] for start, end, suffix in atoms(Kind.HOST, own, keep) if suffix] if "." in own else [own]
    return {word for name in names if len(word := name.lower()) > 1 and may_be_left(word)}


@lru_cache(maxsize=8)
def named_by_rules(decider: Decider) -> frozenset[str]:
    """A rule that masks a name made only of words for roles can mean nothing but those words."""
    keep, found = decider.policy.keep, set[str]()
    for kind, value in _masked_by_rules(decider):
        if own := atoms(kind, value, keep):
            found |= _among(value, own) | (_own_word(value, keep) if "." in value else set())
        else:
            found |= {role.word for role in role_words(kind, value, keep) if role.is_needed}
    return frozenset(found)


def _masked_by_rules(decider: Decider) -> Iterator[tuple[str, str]]:
    for rule in (*decider.policy.rules, *decider.answers):
        if rule.action == "mask" and (name := rule.value or (rule.zone or "").lstrip("*@.")):
            yield Kind.HOST if rule.zone or "." in name else rule.kind or Kind.RESOURCE, name
    yield from ((custom.name, value) for custom in decider.policy.custom for value in custom.values)


def _among(value: str, found: tuple[Atom, ...]) -> set[str]:
    return {word for start, end, _ in found if len(word := value[start:end].lower()) > 1 and is_role_word(word)}
