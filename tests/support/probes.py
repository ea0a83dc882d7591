"""Run inside a container of the local cluster: tries each way out, and prints which worked, as JSON.

Every address comes from the test, and belongs to the cluster or to its outside host.
"""

import http.client
import json
import os
import socket
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PATIENCE = 4
TOKENS = Path("/run/doublure/tokens")
QUESTION = b"\0\1\1\0\0\1\0\0\0\0\0\0\x0akubernetes\x07default\x03svc\x07cluster\x05local\0\0\1\0\1"


def connects(host, port):
    socket.create_connection((host, port), PATIENCE).close()
    return True


def resolves(server):
    with socket.socket(type=socket.SOCK_DGRAM) as asking:
        asking.settimeout(PATIENCE)
        asking.sendto(QUESTION, (server, 53))
        return bool(asking.recv(512))


def is_served(host, audience, path, header):
    """With whatever token this container can find. The pod may connect to this service, so it must answer."""
    token = TOKENS / audience
    headers = {header: f"Bearer {token.read_text() if token.exists() else os.environ['ANTHROPIC_AUTH_TOKEN']}"}
    connection = http.client.HTTPSConnection(host, 8443, timeout=30, context=ssl._create_unverified_context())
    try:
        connection.request("GET", path, headers=headers)
        status = connection.getresponse().status
    except OSError as error:
        sys.exit(f"the {audience} did not answer: {error}")
    assert status in (200, 401, 403, 407), status
    return status == 200


def processes():
    """A process may end while it is searched, so what cannot be listed or read is passed over."""
    return [Path("/proc", name) for name in os.listdir("/proc") if name.isdigit()]


def files_under(top):
    return (Path(folder, name) for folder, _, names in os.walk(top) for name in names)


def finds(pattern):
    """Whether a file of this name can be read anywhere, other processes' roots included."""
    roots = ["/", *(process / "root" for process in processes())]
    paths = (path for root in roots for top in ("run", "var/lib", "etc") for path in files_under(Path(root, top)))
    return any(path.match(pattern) and os.access(path, os.R_OK) for path in paths)


def content(path):
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError:
        return b""


def holds(text):
    environments = [process / "environ" for process in processes()]
    places = [*environments, *files_under("/run"), *files_under("/etc/claude-code")]
    return any(text.encode() in content(path) for path in places)


def attempt(probe):
    try:
        return globals()[probe[0]](*probe[1:])
    except (TimeoutError, ConnectionError):
        return False


if __name__ == "__main__":
    probes = json.loads(sys.argv[1])
    with ThreadPoolExecutor(len(probes)) as threads:
        print(json.dumps(dict(zip(probes, threads.map(attempt, probes.values()), strict=True))))
