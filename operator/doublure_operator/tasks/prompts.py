"""Finds a task's prompt. The admission policy has checked that the task's author may read it there."""

import base64
from datetime import timedelta

from doublure.base.errors import InputError
from doublure.base.textfiles import decode
from doublure_operator import names
from doublure_operator.kube.cluster import ApiError, Cluster
from doublure_operator.names import Manifest
from doublure_operator.resources.task import LARGEST_PROMPT_BYTES, PromptKey, Task
from doublure_operator.resources.verdicts import kubectl_advice
from doublure_operator.tasks.progress import BRIEFLY, Obstacle


class NoPromptError(Exception):
    def __init__(self, message: str, patience: timedelta = timedelta()) -> None:
        self.obstacle = Obstacle("PromptUnavailable", message, patience)


def read_prompt(cluster: Cluster, task: Task, pod: Manifest, operator_namespace: str) -> bytes:
    source = task.spec.prompt_from
    if source and (wanted := source.secret_key_ref):
        if wanted.name in _secrets_of(pod):
            raise NoPromptError(f"The session takes a credential from the Secret {wanted.name}. Use another.")
        text = _text(_secret(cluster, task, wanted, operator_namespace), "Secret", wanted)
    elif source and (wanted := source.config_map_key_ref):
        text = _text(cluster.get("ConfigMap", task.namespace, wanted.name), "ConfigMap", wanted)
    else:
        text = task.spec.prompt or ""
    if not text.strip():
        raise NoPromptError("The prompt is empty.")
    if len(prompt := text.encode(errors="replace")) > LARGEST_PROMPT_BYTES:
        raise NoPromptError(f"The prompt is longer than {LARGEST_PROMPT_BYTES >> 10} KiB. Put the rest in a file.")
    return prompt


def _secrets_of(pod: Manifest) -> set[str]:
    return {volume["secret"]["secretName"] for volume in pod["spec"]["volumes"] if "secret" in volume}


def _secret(cluster: Cluster, task: Task, wanted: PromptKey, operator_namespace: str) -> Manifest | None:
    try:
        return cluster.get("Secret", task.namespace, wanted.name)
    except ApiError as error:
        if error.code != 403:
            raise
    role, account = f"read-{wanted.name}", f"{operator_namespace}:{names.OPERATOR}"
    commands = (
        f"create role {role} --verb=get --resource=secrets --resource-name={wanted.name}",
        f"create rolebinding {role} --role={role} --serviceaccount={account}",
    )
    advice = " and ".join(kubectl_advice(command, task.namespace) for command in commands)
    raise NoPromptError(f"The operator may not read the Secret {wanted.name}. To let it, run {advice}.", BRIEFLY)


def _text(found: Manifest | None, kind: str, wanted: PromptKey) -> str:
    if found is None:
        raise NoPromptError(f"There is no {kind} {wanted.name}.", BRIEFLY)
    if kind == "ConfigMap" and wanted.key in found.get("data", {}):
        return str(found["data"][wanted.key]).removeprefix("\ufeff")
    encoded = found.get("data" if kind == "Secret" else "binaryData", {}).get(wanted.key)
    if encoded is None:
        raise NoPromptError(f"The {kind} {wanted.name} has no key {wanted.key}.", BRIEFLY)
    try:
        return decode(base64.b64decode(encoded), "The prompt").text
    except InputError as error:
        raise NoPromptError(f"{error}.") from None
