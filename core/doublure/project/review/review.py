"""Keeps a project's questions and answers."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from pydantic import BaseModel, ConfigDict

from doublure.base.errors import InputError
from doublure.policy import Policy
from doublure.policy.decisions import Decider
from doublure.policy.masking import Rule
from doublure.policy.openings import target_of
from doublure.project.accesslog import AccessLog
from doublure.project.review.questions import Question, Queue
from doublure.store import Store

_ANSWERS = "answers"


class Answer(BaseModel):
    """A stored format."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: int
    rule: Rule
    conversation: str | None
    actor: str
    time: float
    taken_back_by: str | None = None


class Review:
    def __init__(self, store: Store, log: AccessLog) -> None:
        self._store, self._log = store, log
        self.queue = Queue(store)
        self._in_force: tuple[int, dict[str | None, tuple[Rule, ...]]] = (0, {None: ()})
        self._counting = threading.Lock()
        self._counted_under: tuple[Policy, int] | None = None
        self._counted_to, self._pending = 0, set[int]()

    def ask(self, sightings: Iterable[tuple[str, str, str, int]], conversation: str | None) -> None:
        """Queue `(class, value, where, count)` for each value that no rule names. Secrets are left out."""
        self.queue.add(sightings, conversation)

    def pending(self, policy: Policy) -> list[Question]:
        """The questions that neither the policy nor an answer has settled."""
        return list(filter(self._unsettled(policy), self.queue.questions()))

    def count_pending(self, policy: Policy) -> int:
        """Reads only what is new since the last call, unless the policy or an answer has changed."""
        with self._counting:
            under, unsettled = (policy, self._store.revision(_ANSWERS, "")), self._unsettled(policy)
            if under != self._counted_under:
                self._counted_under, self._counted_to, self._pending = under, 0, set()
            for sequence, seen in self.queue.sightings(self._counted_to):
                (self._pending.add if unsettled(seen) else self._pending.discard)(hash(seen[:2]))
                self._counted_to = sequence
            return len(self._pending)

    def answers(self, conversation: str | None) -> Sequence[Rule]:
        """The answers in force, newest first and the conversation's before the project's.

        The same object is returned until an answer changes, in this process or another.
        """
        revision = self._store.revision(_ANSWERS, "")
        read_at, rules = self._in_force
        if revision != read_at:
            given: dict[str | None, list[Rule]] = {None: []}
            for answer in reversed(self.history()):
                if not answer.taken_back_by:
                    given.setdefault(answer.conversation, []).append(answer.rule)
            rules = {name: (*own, *(given[None] if name else ())) for name, own in given.items()}
            self._in_force = revision, rules
        return rules.get(conversation, rules[None])

    def history(self) -> list[Answer]:
        """Every answer ever given, oldest first."""
        with self._store.snapshot():
            stored = [Answer.model_validate_json(row) for _, row in self._store.scan(_ANSWERS, "")]
        return sorted(stored, key=lambda answer: answer.id)

    def answer(self, rule: Rule, actor: str, conversation: str | None = None, surrogate: str = "") -> Answer:
        """Store an answer as it is. `doublure.project.review.answering` first checks that it can be given."""
        with self._store.transaction():
            number = self._store.count(_ANSWERS, "") + 1
            answer = Answer(id=number, rule=rule, conversation=conversation or None, actor=actor, time=time.time())
            self._save(answer, "answer", actor, surrogate)
        return answer

    def take_back(self, number: int, actor: str) -> Answer:
        with self._store.transaction():
            stored = self._store.get(_ANSWERS, "", str(number))
            if stored is None:
                raise InputError(f"there is no answer {number}: `doublure questions --answered` lists them")
            answer = Answer.model_validate_json(stored)
            if answer.taken_back_by:
                raise InputError(f"answer {number} was taken back already")
            answer = answer.model_copy(update={"taken_back_by": actor})
            self._save(answer, "answer-taken-back", actor)
        return answer

    def _unsettled(self, policy: Policy) -> Callable[[Question], bool]:
        decider = cache(lambda rules: Decider(policy, rules))
        of_conversation = cache(lambda conversation: decider(self.answers(conversation)))
        return lambda question: of_conversation(question.conversation).decide(question.kind, question.value).asks

    def _save(self, answer: Answer, event: str, actor: str, surrogate: str = "") -> None:
        self._store.put(_ANSWERS, "", str(answer.id), answer.model_dump_json().encode())
        details = {"action": answer.rule.action, "target": target_of(answer.rule), "class": answer.rule.kind}
        details |= {"surrogate": surrogate, "conversation": answer.conversation}
        self._log.record(event, actor, answer=answer.id, **{name: text for name, text in details.items() if text})
