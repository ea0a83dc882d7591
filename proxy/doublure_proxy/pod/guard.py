"""Watches a running pod's fence, with no help from the operator or the proxy.

On a hole it leaves a file that the agent's container can read and cannot change. That container then ends itself, and
the kubelet ends it if it does not. The file lasts as long as the pod, so only a new proof lets an agent run again.
"""

import asyncio
import errno
import socket

from doublure.policy.destinations import Endpoint
from doublure_proxy.pod.isolation import PAUSE_SECONDS, Probes, prove, watch_isolation
from doublure_proxy.pod.marks import Marks, leave, read
from doublure_proxy.pod.proof import Proof

_PORT_TAKEN = Proof(False, "IsolationLost", "Another user's program holds the proxy's status port.")


async def keep_guard(probes: Probes, status: Endpoint, marks: Marks) -> Proof:
    """Return what went wrong, once the agent has been told to stop."""
    if earlier := read(marks.breach):
        return earlier
    with socket.socket(socket.AF_INET6 if ":" in status.host else socket.AF_INET) as holder:
        found = await _arm_and_watch(probes, marks) if _hold(holder, status) else _PORT_TAKEN
        leave(marks.breach, found)
    return found


async def _arm_and_watch(probes: Probes, marks: Marks) -> Proof:
    """A new pod is often open for a moment. That is no breach, since nothing of the agent's runs before a proof."""
    while not marks.armed.exists():
        proof = await prove(probes, timeout=0)
        if not proof.isolated:
            await asyncio.sleep(PAUSE_SECONDS)
        elif not marks.armed.exists():
            marks.armed.touch()
            leave(marks.proof, proof)
    return await watch_isolation(probes)


def _hold(holder: socket.socket, status: Endpoint) -> bool:
    """Bind without listening. The kernel then shares the port only with this user, which is also the proxy's."""
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    try:
        holder.bind(status)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        return False
    return True
