"""What the agent's ssh is told of the declared hosts: whom to log in as, and which keys to expect."""

from doublure.policy.destinations import name_in_pod
from doublure.policy.egress import Egress

# ssh reads each `.conf` here, but only one that is root's, as a ConfigMap's files are.
FOLDER = "/etc/ssh/ssh_config.d"
CONFIG, KNOWN_HOSTS = "doublure.conf", "known_hosts"

_HOST = """Host {host}
  HostName {name}
  User {user}
  GlobalKnownHostsFile {known_hosts}
  StrictHostKeyChecking yes
"""


def files(egress: Egress) -> dict[str, str]:
    """They are a convenience. What holds the key to these hosts and users is the proxy."""
    config, known_hosts = "", ""
    for rule in egress.destinations:
        if rule.kind == "ssh" and rule.login:
            name, (port,) = name_in_pod(rule.host), rule.ports
            user = rule.login.username
            config += _HOST.format(host=rule.host, name=name, user=user, known_hosts=f"{FOLDER}/{KNOWN_HOSTS}")
            place = name if port == 22 else f"[{name}]:{port}"
            known_hosts += "".join(f"{place} {key}\n" for key in rule.host_keys)
    return {CONFIG: config, KNOWN_HOSTS: known_hosts}
