"""A site, sessions and pods for the operator's tests that need no cluster."""

import json
from uuid import uuid4

from doublure_operator.manifests.network import network_policy
from doublure_operator.manifests.pod import pod
from doublure_operator.resources.session import Session
from doublure_operator.resources.site import Site
from doublure_operator.resources.values import Values
from doublure_operator.sessions import fence


def a_site(**values):
    settings = Values.model_validate({"image": {"tag": "1"}, **values})
    return Site("doublure-system", settings, "CA", ("10.96.0.20",), "10.96.0.21", ("10.96.0.10:53",), "10.96.0.1:443")


def a_session(status=None, wake="", **spec):
    annotations = {"doublure.dev/wake": wake}
    metadata = {"namespace": "team", "name": "ledger", "uid": "session-1", "generation": 1, "annotations": annotations}
    return Session.of({"metadata": metadata, "spec": spec, "status": status or {}})


def a_task(name="fix", **spec):
    """Its body, as the API server would give it."""
    metadata = {"namespace": "team", "name": name, "uid": str(uuid4()), "creationTimestamp": "2030-01-01T00:00:00Z"}
    metadata["annotations"] = {"doublure.dev/changed-by": "system:serviceaccount:team:nightly"}
    return {"kind": "DoublureTask", "metadata": metadata, "spec": {"session": "ledger", "prompt": "Fix it", **spec}}


def a_network_policy():
    made = network_policy(a_session(), a_site())
    made["metadata"]["uid"] = "policy-1"
    return made


def wanted_pod(session, site, secrets=()):
    return pod(session, site, site.values.users, secrets)


def a_pod(*statuses, **spec):
    """A pod that has been made, with these statuses of its containers."""
    made = wanted_pod(a_session(**spec), a_site())
    made["metadata"]["annotations"][fence.POLICY_UID] = "policy-1"
    return made | {"status": {"containerStatuses": list(statuses)}}


def running(name):
    return {"name": name, "containerID": "c", "ready": True, "restartCount": 0, "state": {"running": {}}}


def exited(name, code, restarts=0, said=None):
    ended = {"exitCode": code, "message": json.dumps(said)}
    return {"name": name, "containerID": "c", "restartCount": restarts, "state": {"terminated": ended}}


def containers(manifest):
    spec = manifest["spec"]
    return {container["name"]: container for container in spec.get("initContainers", []) + spec["containers"]}


def environment(container):
    return {variable["name"]: variable.get("value") for variable in container["env"]}
