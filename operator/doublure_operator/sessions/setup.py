"""What a session's setup script has come to. Pure."""

from doublure_operator.manifests import setup_script
from doublure_operator.resources.session import Session
from doublure_operator.resources.verdicts import Verdict, fails, holds, kubectl_advice

PENDING = Verdict("Unknown", "SetupPending", "No running pod has finished spec.agent.setup.")
_NONE = holds("NoSetup", "The session has no setup script.")


def verdict(session: Session, exit_code: int | None) -> Verdict | None:
    """None for a session that never had a script."""
    if not session.spec.agent.setup:
        return _NONE if last_verdict(session) else None
    if exit_code is None:
        return PENDING
    if exit_code == 0:
        return holds("SetupSucceeded", "spec.agent.setup has run.")
    timed_out = exit_code == setup_script.TIMED_OUT
    cause = f"was stopped after {setup_script.MINUTES} minutes" if timed_out else f"exited with {exit_code}"
    output = kubectl_advice(f"doublure cp {session.name}:{setup_script.FOLDER}/output setup.log", session.namespace)
    again = "It runs again when it is changed, or the pod restarts."
    return fails("SetupFailed", f"spec.agent.setup {cause}. Get what it printed with {output}. {again}")


def last_verdict(session: Session) -> Verdict | None:
    found = (condition for condition in session.status.conditions if condition.type == "SetUp")
    return next((Verdict(each.status, each.reason, each.message) for each in found), None)
