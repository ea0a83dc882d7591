"""What the agent is told: its variables, its managed settings, and a kubeconfig with no token."""

from doublure.agents.agent_environment import BUNDLE_FILE, agent_environment
from doublure.agents.profile import PodSetup, Wiring
from doublure.agents.profiles import PROFILES
from doublure_operator.manifests.ports import PORTS, Ports
from doublure_operator.names import Manifest

HOME = "/home/agent"
WORKSPACE = "/workspace"
TRUST_DIR = "/run/doublure/trust"
KUBECONFIG_DIR = "/run/doublure/kube"
SSH_AGENT = f"{TRUST_DIR}/ssh-agent.sock"

LOOPBACK = "127.0.0.1"
FORWARD_LISTEN = f"{LOOPBACK}:3128"


def setup(kind: str = "claude", provider: str = "anthropic", ports: Ports = PORTS) -> PodSetup:
    """Its variables keep the agent's traffic on its way through the proxy. A session cannot set these."""
    routes = agent_environment(f"http://{FORWARD_LISTEN}", TRUST_DIR)
    wiring = Wiring(f"http://{LOOPBACK}:{ports.model}", f"http://{LOOPBACK}:{ports.hook}", routes, provider)
    return PROFILES[kind].in_pod(wiring, WORKSPACE)


def environment() -> dict[str, str]:
    return {
        **agent_environment(f"http://{FORWARD_LISTEN}", TRUST_DIR),
        "HOME": HOME,
        "SSH_AUTH_SOCK": SSH_AGENT,
        "KUBECONFIG": f"{HOME}/.kube/config:{KUBECONFIG_DIR}/kubeconfig",
        # The top folder of a volume belongs to root, which git would take for another user's repository.
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "safe.directory",
        "GIT_CONFIG_VALUE_0": WORKSPACE,
    }


def kubeconfig() -> Manifest:
    """It works once the policy declares `kubernetes.default.svc`, with a credential."""
    cluster = {"server": "https://kubernetes.default.svc", "certificate-authority": f"{TRUST_DIR}/{BUNDLE_FILE}"}
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "doublure",
        "clusters": [{"name": "doublure", "cluster": cluster}],
        "users": [{"name": "doublure", "user": {"username": "agent"}}],
        "contexts": [{"name": "doublure", "context": {"cluster": "doublure", "user": "doublure"}}],
    }
