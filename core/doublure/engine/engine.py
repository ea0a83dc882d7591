"""One project's masking: its policy, its scopes and its detector."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from doublure.base.errors import InputError, PolicyError
from doublure.engine.masker import Asker, Masker, RulesInForce
from doublure.engine.masking.batch import Batch, Masked
from doublure.engine.masking.documents import LITERAL, Piece, Reader
from doublure.engine.masking.entities import Entities
from doublure.engine.masking.shapes import Shape
from doublure.engine.masking.targets import Chooser
from doublure.engine.scopes import PROJECT, Scopes
from doublure.policy import Policy
from doublure.policy.decisions import Decider, Decision
from doublure.policy.masking import Rule
from doublure.store import Store
from doublure.surrogates.atoms import atoms
from doublure.surrogates.known.reach import IN_PLACE
from doublure.surrogates.known.workspace import Workspace
from doublure.text.allowance import Checkpoint, Limits
from doublure.text.spans import Candidate, Evidence
from doublure.values.classes import INFRASTRUCTURE, Kind
from doublure.values.detection import Detector
from doublure.values.networks import Net

__all__ = ["Engine", "Explanation", "Masked", "Masker", "Piece"]


class Explanation(NamedTuple):
    kind: str
    action: str
    """`mask`, `label`, `withhold` or `open`."""
    rule: str
    reach: str = ""
    """Where a known word is masked, if not wherever it stands."""


class Reviewer(Asker, Protocol):
    """Takes the questions, and has the answers."""

    def answers(self, conversation: str | None) -> Sequence[Rule]: ...


class Engine:
    def __init__(
        self, store: Store, policy: Policy, detector: Detector | None = None, review: Reviewer | None = None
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
        decider = Decider(policy, workspace=self._workspace)
        reader = Reader(decider)
        self._learn(reader.listed, decider)
        self._policy = policy
        self._rules: dict[str | None, RulesInForce] = {None: RulesInForce(decider, reader)}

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

    def rules(self, conversation: str | None = None, *, fresh: bool = True) -> RulesInForce:
        """Unless `fresh`, the rules last used are given without waiting for the store."""
        cached = self._rules
        rules = cached.get(conversation) or cached[None]
        if fresh:
            self.scopes.current(PROJECT)  # another process may have learnt what is the team's own
        if not (self.review and fresh):
            return rules
        answers = self.review.answers(conversation)
        if answers != rules.decider.answers:
            decider = Decider(rules.decider.policy, answers, self._workspace)
            rules = RulesInForce(decider, Reader(decider))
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
        sample = (Path(__file__).parent.parent / "data" / "warm-up.txt").read_text(encoding="utf-8")
        masker.restore(sample)
        masker.find(sample)

    def explain(self, value: str, conversation: str | None = None, kind: str | None = None) -> list[Explanation]:
        """What happens to `value` as `kind`, or else as each class that it is known or recognised to be."""
        decider, reader = self.rules(conversation)
        if kind and kind not in (*Kind, *(custom.name for custom in self.policy.custom)):
            raise InputError(f"there is no class {kind!r}; the classes are {', '.join(Kind)}")
        document = reader.read(Piece(value.strip()))
        plain = document.view.text
        findings = sorted((*document.findings, *document.public), key=lambda one: one.start - one.end)
        found = [(one.kind, plain[one.start : one.end], one.evidence) for one in findings if one.kind != LITERAL]
        if Chooser([self.scopes.current(PROJECT)], decider).is_overruled(plain):
            others = (_explanation(one[0], decider.decide_found(*one)) for one in found if one[0] != Kind.SECRET)
            return list(dict.fromkeys([Explanation(str(Kind.SECRET), "open", "a person overruled it"), *others]))
        if kind or found:
            named = [(kind, plain, Evidence.FIELD)] if kind else found
            decisions = ((one[0], _unless_kept(*one[:2], decider.decide_found(*one), decider)) for one in named)
            explained = list(dict.fromkeys(_explanation(*one) for one in decisions))
            # What is open as one class may have words that are known as another.
            is_open = not kind and all(one.action == "open" for one in explained)
            words = self._explain_word(plain, decider, conversation) if is_open else ()
            return explained + [one for one in words if one.action != "open"]
        return self._explain_word(plain, decider, conversation)

    def _explain_word(self, word: str, decider: Decider, conversation: str | None) -> list[Explanation]:
        """What no recogniser finds is masked only as far as what was learnt of it reaches."""
        reaches = {span.kind: "" for span in self.masker(conversation).find(word)}
        reaches |= self.scopes.current(PROJECT).known.reaches(word)
        for known in self.inventory():
            if known.value.casefold() == word.casefold():
                reaches.setdefault(known.kind, "" if reaches else IN_PLACE)
        decisions = {kind: _unless_kept(kind, word, decider.decide(kind, word), decider) for kind in reaches}
        return [_explanation(kind, decisions[kind], reach) for kind, reach in reaches.items()]

    def inventory(self) -> Iterator[Candidate]:
        """Every real value that was masked or learnt, in any scope. Secrets are not kept."""
        names = self.scopes.names()
        return iter(dict.fromkeys(value for name in names for value in self.scopes.current(name).known.inventory()))

    def _workspace(self) -> Workspace:
        return self.scopes.get(PROJECT).known.workspace

    def _learn(self, candidates: Iterable[Candidate], decider: Decider) -> int:
        values = list(candidates)
        return self.scopes.change(
            [PROJECT], lambda scopes, writing: Batch(scopes[0], Chooser(scopes, decider), writing).learn(values)
        )


def _unless_kept(kind: str, value: str, decision: Decision, decider: Decider) -> Decision:
    is_a_name = kind in INFRASTRUCTURE and Chooser((), decider).shape(kind, value) is Shape.NAME
    if decision.action == "mask" and is_a_name and not atoms(kind, value, decider.policy.keep):
        return Decision(
            "open", "it has only words that `keep` lets pass, such as those for roles; a rule would mask it"
        )
    return decision


def _explanation(kind: str, decision: Decision, reach: str = "") -> Explanation:
    if decision.action == "open":
        return Explanation(str(kind), "open", decision.rule)
    if kind == Kind.SECRET:
        return Explanation(str(kind), "withhold", decision.rule, reach)
    return Explanation(str(kind), "label" if decision.style == "labels" else "mask", decision.rule, reach)
