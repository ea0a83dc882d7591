"""The CEL rules that refuse a bad resource at `apply`, by the name of the model that they belong to.

A policy's own validators have the last word: the operator runs them too, and reports what they find in `status`.
"""

from doublure_operator.manifests import agent

_ROUTING = "|".join(sorted({name.upper() for name in agent.setup().env} | {"ALL_PROXY", "HOME", "CLAUDE_CONFIG_DIR"}))
_RESOURCES = "['cpu', 'memory', 'ephemeral-storage', 'nvidia.com/gpu']"
_NO_DEVICES = "only cpu, memory, ephemeral-storage and nvidia.com/gpu can be asked for: a device can be a way out"
_NEVER_OPENED = "a secret can never be opened"

SESSION_NAME = {
    "self.metadata.name.matches('^[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?$')": (
        "a session's name is at most 40 lower-case letters, digits and hyphens"
    ),
}

RULES: dict[str, dict[str, str]] = {
    "Repository": {
        "self.url.matches('^((https?|ssh)://[^/ ]+/|[A-Za-z0-9_][^/:@ ]*@[^/:@ ]+:)[^ ]+$')": (
            "the URL must be https://, http://, ssh:// or USER@HOST:PATH"
        ),
        "!self.url.matches('^(https?://[^/]*|ssh://[^/]*:[^/]*)@')": (
            "the URL must hold no user or token, which the agent could read: give the destination a credential"
        ),
    },
    "Variable": {
        f"!self.name.matches('(?i)^({_ROUTING}|CLAUDE_CODE_USE_.*|DOUBLURE_.*)$')": (
            "Doublure sets this variable, to keep the agent's traffic on its way through the proxy"
        ),
        "!self.name.startsWith('ANTHROPIC_') || self.name.endsWith('_MODEL')": (
            "the provider's address and credential belong to the proxy; of ANTHROPIC_*, only a model can be set"
        ),
        "!self.name.matches('(?i)(^|_)(TOKEN|API_?KEY|PASSWORD|SECRET|SECRET_ACCESS_KEY|PRIVATE_KEY)$')": (
            "the agent holds no credential: give it to a destination in the policy, and the proxy adds it"
        ),
    },
    "TaskSpec": {
        "self == oldSelf": "a task cannot be changed: delete it, or create another",
        "has(self.prompt) != has(self.promptFrom)": "a task takes one of prompt or promptFrom",
    },
    "PromptSource": {
        "has(self.configMapKeyRef) != has(self.secretKeyRef)": "promptFrom takes one of configMapKeyRef or secretKeyRef"
    },
    "Resources": {
        f"!has(self.requests) || self.requests.all(name, name in {_RESOURCES})": _NO_DEVICES,
        f"!has(self.limits) || self.limits.all(name, name in {_RESOURCES})": _NO_DEVICES,
    },
    "Policy": {
        "!has(self.classes) || self.classes[?'secret'].?action.orValue('mask') != 'open'": _NEVER_OPENED,
    },
    "Rule": {
        "self.?class.orValue('') != 'secret' || self.?action.orValue('mask') != 'open'": _NEVER_OPENED,
        "self.?class.orValue('') != 'secret' || !has(self.value)": "a policy must not hold a secret",
        "has(self.value) ? !has(self.zone) && !has(self.network) : has(self.zone) ? !has(self.network) "
        ": has(self.network) || has(self.class)": "a rule takes one of value, zone or network, or else a class",
    },
    "Egress": {
        "!has(self.allowNetworks) || size(self.allowNetworks) == 0": (
            "allowNetworks is for the installer to set, in the chart's values"
        ),
    },
    "Destination": {
        "self.class != 'tunnel' || !(has(self.methods) || has(self.paths) || has(self.credential) || has(self.ca))": (
            "a tunnel is not read, so it takes only a host and a port"
        ),
        "self.class != 'fetch' || !has(self.methods) || self.methods.all(m, m == 'GET' || m == 'HEAD')": (
            "fetch allows only GET and HEAD"
        ),
        "self.class == 'guarded' || !has(self.forbid)": "forbid goes with class guarded",
        "!has(self.credential) || !self.host.startsWith('*')": "a credential goes with one host, not a wildcard",
        "(self.class == 'ssh' || self.class == 'postgres') == has(self.login)": (
            "the classes ssh and postgres take a login, and no other class does"
        ),
        "(self.class == 'ssh') == (has(self.hostKeys) && size(self.hostKeys) > 0)": (
            "class ssh takes the server's hostKeys, and no other class does"
        ),
        "!has(self.login) || !self.host.startsWith('*')": "a login goes with one host, not a wildcard",
        "!self.host.contains('/')": "a host has no scheme or path",
    },
    "Login": {"has(self.secret) != has(self.vault)": "a login comes from one of secret or vault"},
    "Credential": {"has(self.secret) != has(self.vault)": "a credential comes from one of secret or vault"},
}
