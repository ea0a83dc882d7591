"""Keeps a project's questions and answers."""

import time
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, ConfigDict

from doublure.accesslog import AccessLog
from doublure.errors import InputError
from doublure.policy.masking import Rule
from doublure.review.questions import Queue
from doublure.store import Store

_ANSWERS = "answers"


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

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
        self._cached: tuple[int, dict[str | None, tuple[Rule, ...]]] = (0, {None: ()})

    def ask(self, sightings: Iterable[tuple[str, str, str, int]], conversation: str | None) -> None:
        """Queue `(class, value, where, count)` for each value that no rule names. Secrets are left out."""
        self.queue.add(sightings, conversation)

    def answers(self, conversation: str | None) -> Sequence[Rule]:
        """The answers in force, newest first and the conversation's before the project's.

        The same object is returned until an answer changes, in this process or another.
        """
        revision = self._store.revision(_ANSWERS, "")
        cached_at, rules = self._cached
        if revision != cached_at:
            given: dict[str | None, list[Rule]] = {None: []}
            for answer in reversed(self.history()):
                if not answer.taken_back_by:
                    given.setdefault(answer.conversation, []).append(answer.rule)
            rules = {name: (*own, *(given[None] if name else ())) for name, own in given.items()}
            self._cached = revision, rules
        return rules.get(conversation, rules[None])

    def history(self) -> list[Answer]:
        """Every answer ever given, oldest first."""
        stored = (Answer.model_validate_json(row) for _, row in self._store.scan(_ANSWERS, ""))
        return sorted({answer.id: answer for answer in stored}.values(), key=lambda answer: answer.id)

    def answer(self, rule: Rule, actor: str, conversation: str | None = None) -> Answer:
        with self._store.transaction():
            number = self._store.count(_ANSWERS, "") + 1
            answer = Answer(id=number, rule=rule, conversation=conversation or None, actor=actor, time=time.time())
            self._save(answer, "answer", actor)
        return answer

    def take_back(self, number: int, actor: str) -> Answer:
        with self._store.transaction():
            stored = self._store.get(_ANSWERS, "", str(number))
            if stored is None:
                raise InputError(f"there is no answer {number}: `doublure answers` lists them")
            answer = Answer.model_validate_json(stored)
            if answer.taken_back_by:
                raise InputError(f"answer {number} was taken back already")
            answer = answer.model_copy(update={"taken_back_by": actor})
            self._save(answer, "answer-taken-back", actor)
        return answer

    def _save(self, answer: Answer, event: str, actor: str) -> None:
        self._store.put(_ANSWERS, "", str(answer.id), answer.model_dump_json(exclude_none=False).encode())
        self._log.record(event, actor, answer=answer.id, action=answer.rule.action)
