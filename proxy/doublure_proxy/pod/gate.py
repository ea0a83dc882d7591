"""The step that holds back all that runs in the agent's image, until the pod is isolated and its proxy serves.

The kubelet starts one container a second, so the sidecars start ahead of this step and the guard proves meanwhile. This
step takes the guard's proof if it comes first. It makes its own too, which says what is wrong when there is none.
"""

import asyncio
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from doublure.policy.destinations import Endpoint
from doublure_proxy.pod.isolation import Probes, prove
from doublure_proxy.pod.marks import Marks, read
from doublure_proxy.pod.proof import Proof

_LOOK_SECONDS = 0.1
_ANSWER_SECONDS = 5


def pass_gate(probes: Probes, timeout: float, marks: Marks, proxy: Endpoint | None) -> Proof:
    """There is no end to the wait for the proxy, which may itself be waiting for a sealed Vault."""
    found = asyncio.run(_first_proof(probes, timeout, marks))
    while found.isolated and proxy and not marks.breach.exists() and not _has_started(proxy):
        time.sleep(_LOOK_SECONDS)
    return read(marks.breach) or found


async def _first_proof(probes: Probes, timeout: float, marks: Marks) -> Proof:
    own = asyncio.create_task(prove(probes, timeout))
    while not (own.done() or marks.proof.exists()):
        await asyncio.wait([own], timeout=_LOOK_SECONDS)
    found = read(marks.proof) or own.result()
    if found.isolated:
        marks.armed.touch()
    # It serves once: should the pod be given a new network, this step runs again.
    marks.proof.unlink(missing_ok=True)
    return found


def _has_started(proxy: Endpoint) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(*proxy, timeout=_ANSWER_SECONDS)) as connection:
        connection.request("GET", "/startedz")
        return connection.getresponse().status == 200
    return False
