"""Who last changed a policy or a session's choice of one, and who made a task. Only an admission webhook is told."""

from doublure_operator import names
from doublure_operator.kube.cluster import annotation
from doublure_operator.names import Manifest


def author(old: Manifest | None, new: Manifest, user: str) -> str | None:
    """What the resource's annotation must say once `user` has made this change."""
    return annotation(old, names.AUTHOR_ANNOTATION) if old and _decision(old) == _decision(new) else user


def _decision(resource: Manifest) -> object:
    spec = resource.get("spec", {})
    if resource["kind"] == "DoublureSession":
        return spec.get("policy")
    return spec, annotation(resource, names.SESSIONS_ANNOTATION)
