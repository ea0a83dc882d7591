"""The lab's NetworkPolicy enforcer, for tests only: it keeps one nftables table in step with the cluster.

It follows the specification, for IPv4; forwarded IPv6 is dropped. Pod-to-pod packets reach the forward hook after
Service DNAT. Pod-to-node packets reach only the input hook, so egress rules apply there too. Node-to-pod is always
allowed. As on several real clusters, a new pod is open until its address shows in the API.

While STATE/enforcement-off exists, it enforces nothing. While STATE/node-open does, a pod can reach its node, as on
EKS, in the version of IP that the file names. STATE/netpol.nft is the table in force.
"""

import os
import subprocess
import sys
from pathlib import Path

from tests.lab.watching import Mirror

NO_TABLE = "table inet netpol\ndelete table inet netpol\n"


def selects(selector, item):
    labels = item["metadata"].get("labels") or {}
    for expression in selector.get("matchExpressions") or []:
        key, operator = expression["key"], expression["operator"]
        found = key in labels if "Exist" in operator else labels.get(key) in expression["values"]
        if found != (operator in ("In", "Exists")):
            return False
    return all(labels.get(key) == value for key, value in (selector.get("matchLabels") or {}).items())


def peer_matches(peer, field, own_namespace, pods, namespaces):
    """Yield (nftables match, pod or None) for one `to` or `from` entry."""
    if block := peer.get("ipBlock"):
        if ":" not in block["cidr"]:
            exceptions = "".join(f" ip {field} != {network}" for network in block.get("except", []))
            yield f"ip {field} {block['cidr']}{exceptions}", None
        return
    if "namespaceSelector" in peer:
        chosen = {item["metadata"]["name"] for item in namespaces if selects(peer["namespaceSelector"], item)}
    else:
        chosen = {own_namespace}
    for pod in pods:
        if pod["metadata"]["namespace"] in chosen and selects(peer.get("podSelector", {}), pod):
            yield f"ip {field} {pod['status']['podIP']}", pod


def named_ports(pod, name, protocol):
    for container in pod["spec"]["containers"] + pod["spec"].get("initContainers", []):
        for port in container.get("ports", []):
            if (port.get("name"), port["protocol"].lower()) == (name, protocol):
                yield port["containerPort"]


def port_matches(ports, destinations):
    """Yield nftables matches. A named port is looked up on each possible destination."""
    if not ports:
        yield ""
    for entry in ports or []:
        protocol, port = entry.get("protocol", "TCP").lower(), entry.get("port")
        if port is None:
            yield f"meta l4proto {protocol}"
        elif isinstance(port, int):
            yield f"{protocol} dport {port}" + (f"-{entry['endPort']}" if "endPort" in entry else "")
        else:
            for pod in destinations:
                for number in named_ports(pod, port, protocol):
                    yield f"ip daddr {pod['status']['podIP']} {protocol} dport {number}"


def chain(direction, policies, pods, namespaces):
    own, other, key = ("saddr", "daddr", "to") if direction == "Egress" else ("daddr", "saddr", "from")
    for pod in pods:
        namespace, this_pod = pod["metadata"]["namespace"], f"ip {own} {pod['status']['podIP']}"
        specs = [
            policy["spec"]
            for policy in policies
            if policy["metadata"]["namespace"] == namespace
            and direction in policy["spec"]["policyTypes"]
            and selects(policy["spec"].get("podSelector", {}), pod)
        ]
        for rule in (rule for spec in specs for rule in spec.get(direction.lower()) or []):
            peers = [
                match
                for peer in rule.get(key) or []
                for match in peer_matches(peer, other, namespace, pods, namespaces)
            ]
            for match, peer in peers if rule.get(key) else [("", None)]:
                destinations = [pod] if direction == "Ingress" else [peer] if peer else pods
                for port in port_matches(rule.get("ports"), destinations):
                    yield f"{this_pod} {match} {port} return"
        if specs:
            yield f"{this_pod} counter drop # {namespace}/{pod['metadata']['name']}"


def has_own_network(pod):
    status = pod["status"]
    return status.get("podIP") and not pod["spec"].get("hostNetwork") and status["phase"] in ("Pending", "Running")


def render(policies, pods, namespaces, node_open):
    pods = [pod for pod in pods if has_own_network(pod)]
    egress, ingress = ("\n    ".join(chain(way, policies, pods, namespaces)) for way in ("Egress", "Ingress"))
    # The API server is on the node here, and is not on EKS.
    to_node = f'meta nfproto {node_open} tcp dport != 6443 accept comment "node-open";' if node_open else ""
    return f"""{NO_TABLE}table inet netpol {{
  chain pod_egress {{
    {egress}
  }}
  chain pod_ingress {{
    {ingress}
  }}
  chain forward {{ type filter hook forward priority -10; meta nfproto ipv6 drop;
    ct state established,related accept; jump pod_egress; jump pod_ingress; }}
  chain input {{ type filter hook input priority -10; {to_node}
    meta l4proto ipv6-icmp accept; iifname "cni0" meta nfproto ipv6 drop;
    ct state established,related accept; iifname "cni0" jump pod_egress; }}
}}
"""


def main(state):
    if os.uname().nodename != "lab" or os.getppid() != 1:
        sys.exit("refusing to change a firewall outside the lab's node")
    cluster = Mirror(
        policies="/apis/networking.k8s.io/v1/networkpolicies", pods="/api/v1/pods", namespaces="/api/v1/namespaces"
    )
    wanted = in_force = None
    while True:
        if cluster.changed.wait(0.3):
            cluster.changed.clear()
            seen = cluster["policies"], cluster["pods"], cluster["namespaces"]
            wanted = {node_open: render(*seen, node_open) for node_open in ("", "ipv4", "ipv6")}
        try:
            node_open = (state / "node-open").read_text()
        except FileNotFoundError:
            node_open = ""
        rules = NO_TABLE if (state / "enforcement-off").exists() else wanted and wanted[node_open]
        if rules != in_force:
            subprocess.run(["nft", "-f", "-"], input=rules, text=True, check=True)
            (state / "netpol.nft").write_text(rules)
            in_force = rules


if __name__ == "__main__":
    main(Path(sys.argv[1]))
