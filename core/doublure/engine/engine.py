"""One project's masking: its policy, its scopes and its detector."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from doublure.base.errors import InputError, PolicyError
from doublure.base.textfiles import read_text
from doublure.engine.masker import Masker
from doublure.engine.masking.batch import Batch, Masked
from doublure.engine.masking.documents import LITERAL, Piece, Reader
from doublure.engine.masking.entities import Entities
from doublure.engine.masking.targets import Chooser
from doublure.engine.scopes import PROJECT, Scopes
from doublure.policy import Policy
from doublure.policy.decisions import Decider, Decision
from doublure.project.review import Review
from doublure.store import Store
from doublure.text.allowance import Checkpoint, Limits
from doublure.text.spans import Candidate
from doublure.values.classes import Kind
from doublure.values.detection import Detector
from doublure.values.networks import Net

__all__ = ["Engine", "Explanation", "Masked", "Masker", "Piece"]


class Explanation(NamedTuple):
    kind: str
    action: str
    """`mask`, `label`, `withhold` or `open`."""
    rule: str


class Rules(NamedTuple):
    """The policy and the answers in force for a conversation."""

    decider: Decider
    reader: Reader


class Engine:
    def __init__(
        self, store: Store, policy: Policy, detector: Detector | None = None, review: Review | None = None
    ) -> None:
        self.scopes = Scopes(store)
        self.entities = Entities(detector) if detector else None
        self.review = review
        self.limits: Limits | None = None
        """On the work of one request. A server sets them."""
        self.set_policy(policy)

    @property
    def policy(self) -> Policy:
        return self._policy

    def set_policy(self, policy: Policy) -> None:
        """Apply `policy` to new text. If it cannot be applied, the old one stays in force."""
        scope = self.scopes.current(PROJECT)
        for index, rule in enumerate(policy.rules):
            if rule.action == "open" and rule.network and scope.addresses.overlaps_issued(Net.parse(rule.network)):
                raise PolicyError(
                    f"rules[{index}] opens a network that overlaps surrogates this project has issued, so its real "
                    "addresses could not be told from them; open a smaller network, or start a new project"
                )
        decider = Decider(policy)
        reader = Reader(decider)
        self._learn(reader.listed, decider)
        self._policy = policy
        self._rules: dict[str | None, Rules] = {None: Rules(decider, reader)}

    def masker(
        self, conversation: str | None = None, *, isolated: bool = False, checkpoint: Checkpoint | None = None
    ) -> Masker:
        """What one conversation reveals protects the others, unless it is `isolated` and has a scope to itself."""
        return Masker(self, conversation, isolated, checkpoint)

    def forget(self, conversation: str) -> None:
        """Erase a conversation's own scope. Its surrogates never restore again."""
        if conversation != PROJECT:
            self.scopes.forget(conversation)
            self._rules.pop(conversation, None)

    def rules(self, conversation: str | None = None, *, fresh: bool = True) -> Rules:
        """Unless `fresh`, the rules last used are given without waiting for the store."""
        cached = self._rules
        rules = cached.get(conversation) or cached[None]
        if not (self.review and fresh):
            return rules
        answers = self.review.answers(conversation)
        if answers != rules.decider.answers:
            decider = Decider(rules.decider.policy, answers)
            rules = Rules(decider, Reader(decider))
            if answers == self.review.answers(None):
                cached[None] = rules
            cached[conversation] = rules
        return rules

    def learn(self, candidates: Iterable[Candidate]) -> int:
        """Add values to the project's inventory, and return how many were new."""
        return self._learn(candidates, self.rules().decider)

    def warm(self) -> None:
        """Compile the patterns and index what is known now, rather than during the first request."""
        masker = self.masker()
        sample = read_text(Path(__file__).parent.parent / "data" / "warm-up.txt").text
        masker.restore(sample)
        masker.find(sample)

    def explain(self, value: str, conversation: str | None = None, kind: str | None = None) -> list[Explanation]:
        """What happens to `value` as `kind`, or else as each class that it is known or recognised to be."""
        decider, reader = self.rules(conversation)
        if kind and kind not in (*Kind, *(custom.name for custom in self.policy.custom)):
            raise InputError(f"there is no class {kind!r}; the classes are {', '.join(Kind)}")
        document = reader.read(Piece(value.strip()))
        plain = document.view.text
        if kind:
            found = [Candidate(kind, plain)]
        else:
            spans = sorted(document.findings, key=lambda span: span.start - span.end)
            found = [Candidate(span.kind, plain[span.start : span.end]) for span in spans if span.kind != LITERAL]
            found = found or [known for known in self.inventory() if known.value.casefold() == plain.casefold()]
            found = found or [Candidate(span.kind, plain) for span in self.masker(conversation).find(plain)]
        return list(dict.fromkeys(_explanation(kind, decider.decide(kind, text)) for kind, text in found))

    def inventory(self) -> Iterator[Candidate]:
        """Every real value that was masked or learnt, in any scope. Secrets are not kept."""
        names = self.scopes.names()
        return iter(dict.fromkeys(value for name in names for value in self.scopes.current(name).known.inventory()))

    def _learn(self, candidates: Iterable[Candidate], decider: Decider) -> int:
        values = list(candidates)
        return self.scopes.change(
            [PROJECT], lambda scopes, writing: Batch(scopes[0], Chooser(scopes, decider), writing).learn(values)
        )


def _explanation(kind: str, decision: Decision) -> Explanation:
    masked = "withhold" if kind == Kind.SECRET else "label" if decision.style == "labels" else "mask"
    return Explanation(str(kind), "open" if decision.action == "open" else masked, decision.rule)
