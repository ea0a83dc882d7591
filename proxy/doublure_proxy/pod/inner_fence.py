"""The fence inside the pod: packet rules in its own network namespace, which no plugin or operator has a part in.

They last as long as the pod's network does. Changing them takes NET_ADMIN, which only the step that sets them has.
Every start waits for that step, so it imports little.
"""

import os
import socket
import subprocess

from doublure.base.errors import UnavailableError

# The first two lines make a second run harmless. The agent's rule comes before the one for established connections,
# so that it cannot even answer one. That rule is for the kubelet's probes of the hook.
_RULES = """
table inet doublure
delete table inet doublure
table inet doublure {{
  chain output {{
    type filter hook output priority filter; policy drop;
    oifname "lo" accept
    meta skuid {agent} reject
    meta skuid {proxy} accept
    ct state established,related accept
    icmpv6 type {{ nd-router-solicit, nd-neighbor-solicit, nd-neighbor-advert, mld2-listener-report }} accept
  }}
}}
"""


def raise_fence(agent_uid: int, proxy_uid: int, gateway: tuple[str, int]) -> None:
    """Leave only the proxy's user a way past loopback, and see the agent's refused the way to the gateway."""
    rules = _RULES.format(agent=agent_uid, proxy=proxy_uid)
    done = subprocess.run(["nft", "--file", "-"], input=rules, text=True, capture_output=True)
    if done.returncode:
        raise UnavailableError(f"this node or runtime does not take nftables rules: {done.stderr.strip()}")
    if not _is_refused(agent_uid, gateway):
        raise UnavailableError("this node or runtime took the rules, and does not apply them")


def _is_refused(uid: int, endpoint: tuple[str, int]) -> bool:
    """The kernel refuses a datagram at once, so this needs no wait for silence."""
    family, kind, _, _, address = socket.getaddrinfo(*endpoint, type=socket.SOCK_DGRAM)[0]
    os.seteuid(uid)
    try:
        with socket.socket(family, kind) as probe:
            probe.sendto(b"", address)
    except PermissionError:
        return True
    finally:
        os.seteuid(0)
    return False
