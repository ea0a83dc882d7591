"""Watches a running pod's fence, with no help from the operator or the proxy.

On a hole it leaves a file that the agent's container can read and cannot change. That container then ends itself, and
the kubelet ends it if it does not. The file lasts as long as the pod, so only a new proof lets an agent run again.
"""

import errno
import json
import socket
from pathlib import Path

from doublure.base.files import written_whole
from doublure.policy.destinations import Endpoint
from doublure_proxy.pod.isolation import Probes, Proof, watch_isolation

_PORT_TAKEN = Proof(False, "IsolationLost", "Another user's program holds the proxy's status port.")


async def keep_guard(probes: Probes, status: Endpoint, breach: Path) -> Proof:
    """Return what went wrong, once the agent has been told to stop."""
    if breach.exists():
        return Proof(**json.loads(breach.read_bytes()))
    with socket.socket(socket.AF_INET6 if ":" in status.host else socket.AF_INET) as holder:
        found = await watch_isolation(probes) if _hold(holder, status) else _PORT_TAKEN
        with written_whole(breach) as file:
            file.write(found.as_json().encode())
    return found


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
