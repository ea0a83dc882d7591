"""Everything that one scope, the project or a conversation, has learnt and issued."""

from collections.abc import Callable
from itertools import chain

from doublure.surrogates.addresses import Addresses, Unsure
from doublure.surrogates.code_table import CodeTable
from doublure.surrogates.journal import Journal
from doublure.surrogates.known.index import Known
from doublure.surrogates.roles import PrivateRoles
from doublure.surrogates.secrets import Secrets
from doublure.surrogates.wholes import Wholes, lower_bytes
from doublure.surrogates.words import Words
from doublure.text.edits import Edit, apply, leftmost_longest
from doublure.text.view import View
from doublure.values.networks import Net


class Scope:
    """Its tables only grow, so restoring may read them while another thread masks."""

    def __init__(self, seed: bytes, project: Callable[[], "Scope"] | None = None) -> None:
        """`project` gives the project's scope, if this one is a conversation's."""
        self._project = project
        self.journal = Journal(seed)
        self.words = Words(self.journal)
        self.private_roles = PrivateRoles(self.journal)
        self.addresses = Addresses(self.journal, self._knows_address)
        self.codes = CodeTable(self.journal)
        self.wholes = Wholes(self.journal)
        self.secrets = Secrets(self.journal)
        self.known = Known(self.journal)

    def with_project(self) -> tuple["Scope", ...]:
        """This scope, and the project's if that is another."""
        return (self, self._project()) if self._project else (self,)

    def surrogates(self, view: View) -> list[Edit]:
        """Each issued surrogate in `view.raw`, as the edit that restores it."""
        text, lowered = view.raw, lower_bytes(view.raw)
        found = chain(
            self.words.find(text, lowered),
            self.addresses.find(view),
            self.codes.find(view),
            self.wholes.find(text, lowered),
        )
        # A whole surrogate may come to lie in a network that is issued later, and keeps its meaning.
        return leftmost_longest(found)

    def restore(self, text: str) -> str:
        """An address that cannot come back right is marked as unsure."""
        return apply(text, self.surrogates(View(text)))

    def unsure(self, text: str) -> list[str]:
        """The addresses of a reply that `restore` marks, as the model wrote them."""
        return [text[edit.start : edit.end] for edit in self.surrogates(View(text)) if isinstance(edit, Unsure)]

    def _knows_address(self, net: Net) -> bool:
        return any(scope.known.has_address(net) for scope in self.with_project())
