"""Gives an answer, after checking that it may be given and that it would do what it says."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from doublure.base.errors import InputError
from doublure.engine.scopes import PROJECT
from doublure.policy import Policy
from doublure.policy.decisions import Decider, canonical
from doublure.policy.intent import host_of, network_of
from doublure.policy.masking import Action, Rule
from doublure.project.project import Project
from doublure.project.review.grouping import one_by_one
from doublure.project.review.questions import Question
from doublure.project.review.review import Answer
from doublure.values.classes import Kind
from doublure.values.networks import Net

_A_SITE = re.compile(r"https?://[\w.-]+(?::\d+)?/?")
_ZONE = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*")


class Answered(NamedTuple):
    answer: Answer
    covers: int
    """How many of the values asked about so far it applies to."""


def rule_for(action: Action, target: str, name: str | None, kind: str | None = None) -> Rule:
    """`target` is `value`, `zone`, `domain` (of e-mail addresses), `network` or `class`."""
    if kind == Kind.SECRET:
        raise InputError("a secret is always withheld, and can never be opened")
    if name and not name.isprintable():
        raise InputError("that holds a character that cannot be printed")
    if target == "value" and name and name.startswith(("*.", "*@", "@")):
        raise InputError("a value is taken as it is written: for a pattern give --zone, --domain or --network")
    if target == "value" and name and action == "open" and network_of(name.strip()):
        raise InputError("that is a network: to open the addresses in it, give --network")
    if target == "value" and name and action == "open" and _A_SITE.fullmatch(name):
        name = host_of(name)
    if target in ("zone", "domain"):
        name = canonical(Kind.HOST, (name or "").lstrip("*@."))
        if not _ZONE.fullmatch(name):
            raise InputError(f"a {target} is a DNS name, such as corp.example")
        target, kind = "zone", kind or (Kind.HOST if target == "zone" else Kind.EMAIL)
    fields = {"action": action, "class": kind} | ({} if target == "class" else {target: (name or "").strip()})
    try:
        return Rule.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = f"the {first['loc'][0]}: " if first["loc"] else ""
        raise InputError(where + first["msg"].removeprefix("Value error, ")) from None


def give(project: Project, rule: Rule, actor: str, conversation: str | None = None) -> Answered:
    policy, asked = project.engine.policy, project.review.queue.questions()
    # Under `labels` nothing is settled by default, so whatever stops asking is covered by this rule.
    alone = Decider(Policy(style="labels"), [rule])
    covered = [question for question in asked if not alone.decide(question.kind, question.value).asks]
    kinds = _classes(project, rule, covered)
    if rule.value:
        _refuse_a_secret(project, rule.value, conversation)
    if rule.action == "open":
        _refuse_if_locked(policy, kinds)
    _refuse_if_overruled(policy, rule, kinds, covered)
    if rule.action == "open" and rule.network:
        _refuse_if_issued(project, Net.parse(rule.network), conversation)
    surrogate = _surrogate(project, covered[0]) if rule.value and covered else ""
    return Answered(project.review.answer(rule, actor, conversation, surrogate), len(one_by_one(covered)))


def classes_of(project: Project) -> set[str]:
    return {*Kind, *(custom.name for custom in project.engine.policy.custom)}


def require_class(kind: str | None, possible: set[str]) -> None:
    if kind and kind not in possible:
        raise InputError(f"the class must be one of: {', '.join(sorted(possible - {Kind.SECRET}))}")


def _classes(project: Project, rule: Rule, covered: Sequence[Question]) -> set[str]:
    possible: set[str] = {Kind.HOST, Kind.EMAIL} if rule.zone else {Kind.IP} if rule.network else classes_of(project)
    require_class(rule.kind, possible)
    if rule.kind or not rule.value:
        return {rule.kind} if rule.kind else set(possible)
    return {question.kind for question in covered} or {one.kind for one in project.engine.explain(rule.value)}


def _refuse_a_secret(project: Project, value: str, conversation: str | None) -> None:
    """Even to keep it masked: the answer would store it, and only a secret's hash may be kept."""
    if any(span.kind == Kind.SECRET for span in project.engine.masker(conversation).find(value)):
        raise InputError("that is a secret: it is always withheld, and can never be opened")


def _refuse_if_locked(policy: Policy, kinds: set[str]) -> None:
    if locked := sorted(kind for kind in kinds if kind in policy.classes and policy.classes[kind].locked):
        raise InputError(f"the policy locks the class {locked[0]}: no answer opens it, only an edit of the policy")


def _refuse_if_overruled(policy: Policy, rule: Rule, kinds: set[str], covered: Sequence[Question]) -> None:
    values = [(kind, rule.value) for kind in kinds] if rule.value else [question[:2] for question in covered]
    decider = Decider(policy, [rule])
    decisions = [decider.decide(*value) for value in values]
    if decisions and all(decision.action != rule.action for decision in decisions):
        raise InputError(f"this answer would change nothing, since {decisions[0].rule} comes first: edit the policy")


def _refuse_if_issued(project: Project, network: Net, conversation: str | None) -> None:
    scopes = project.engine.scopes
    own = conversation and project.engine.policy.scope == "conversation"
    if scopes.current(conversation if own and conversation else PROJECT).addresses.overlaps_issued(network):
        raise InputError(
            "that network overlaps surrogates that this project has issued, so its real addresses could not be "
            "told from them: open a smaller network"
        )


def _surrogate(project: Project, question: Question) -> str:
    """What the provider has seen in place of the value, for the access log. Nothing, if any part of it is open."""
    engine = project.engine
    if engine.rules(question.conversation).decider.decide(question.kind, question.value).action == "open":
        return ""
    masker = engine.masker(question.conversation)
    masked = masker.mask(question.value)
    return masked if masker.surrogates(masked) and not masker.known(masked) else ""
