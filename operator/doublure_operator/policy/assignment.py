"""Which of its namespace's policies a session may have. A developer writes the session, so its word is not enough.

A policy is for the sessions that its annotation names. A session that none names keeps the policy that it has. If it
has none, it may take the namespace's only policy, unless that is for others. The built-in default is for a namespace
without any, and for a session that had it before the first.
"""

import json
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from doublure_operator import names
from doublure_operator.kube.cluster import annotation
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Session
from doublure_operator.resources.verdicts import Verdict, fails, kubectl_advice


class Assignment(NamedTuple):
    candidates: tuple[str | None, ...]
    """The first is the one to run with, and `None` is the built-in default. With none, the session cannot run."""
    fault: Verdict | None = None


def assign(session: Session, policies: Mapping[str, Manifest], last_good: str | None) -> Assignment:
    wanted = session.spec.policy
    held = (json.loads(last_good)["metadata"].get("name"),) if last_good else ()
    assigned = tuple(name for name in sorted(policies) if _is_for(policies[name], session.name))
    allowed: tuple[str | None, ...] = assigned or (*held, *_open_to_all(policies, held))
    if wanted in allowed:
        return Assignment((wanted,))
    # The one that it has comes first, so that the officer's edits go on reaching a session that asks for another.
    fallback = tuple(sorted(allowed, key=lambda name: name not in held))
    if wanted is None and assigned:
        return Assignment(fallback)
    return Assignment(fallback if held else (), _refusal(session, policies, allowed))


def _is_for(policy: Manifest, session: str) -> bool:
    patterns = re.split(r"[\s,]+", annotation(policy, names.SESSIONS_ANNOTATION) or "")
    return any(fnmatchcase(session, pattern) for pattern in patterns)


def _open_to_all(policies: Mapping[str, Manifest], held: tuple[str | None, ...]) -> tuple[str | None, ...]:
    if not policies:
        return (None,)
    first, *others = policies.values()
    is_unclaimed = not others and annotation(first, names.SESSIONS_ANNOTATION) is None
    return tuple(policies) if is_unclaimed and not any(held) else ()


def _refusal(session: Session, policies: Mapping[str, Manifest], allowed: tuple[str | None, ...]) -> Verdict:
    wanted = session.spec.policy
    if wanted and wanted not in policies:
        return fails("PolicyNotFound", f"There is no DoublurePolicy {wanted} in this namespace: create it.")
    choices = " or ".join(filter(None, allowed))
    annotate = f"annotate dbp {wanted or 'POLICY'} {names.SESSIONS_ANNOTATION}={session.name}"
    return fails(
        "PolicyNotAllowed",
        f"The privacy officer has not given this session {f'the policy {wanted}' if wanted else 'the default policy'}. "
        f"{f'Set spec.policy to {choices}, or ask' if choices else 'Ask'} the officer to name the session on a policy, "
        f"as in {kubectl_advice(annotate, session.namespace)}.",
    )
