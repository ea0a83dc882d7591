"""The chart's values, which are also the operator's settings. values.yaml and its schema are generated from here."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from doublure.agents.providers import PROVIDERS
from doublure.policy.base import Section
from doublure.policy.egress import Limit, Network
from doublure_operator.resources.workload import ObjectName, Quantity, Reference, Resources, Scheduling

Url = Annotated[str, Field(pattern=r"^https?://[^\s@]+$")]
CloudVariable = Annotated[str, Field(pattern=r"^(AWS|AZURE|GOOGLE)_[A-Z0-9_]+$")]
OptionalUrl = Annotated[str, Field(pattern=r"^(https?://[^\s@]+)?$")]
# `--set` in place of `--set-file` gives a file's name.
OptionalPem = Annotated[str, Field(pattern=r"^$|-----BEGIN ")]
Mount = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+(/[A-Za-z0-9_-]+)*$")]
Uid = Annotated[int, Field(ge=1, le=2**31 - 1)]
SideRoute = Annotated[str, Field(pattern=r"^(node|ipv4|ipv6|interface/[A-Za-z0-9_.-]{1,15})$")]


class Image(Section):
    """Doublure's images: `REGISTRY/NAME:TAG`."""

    registry: str = Field("localhost/doublure", min_length=1)
    """Where `agent`, `proxy`, `hook`, `gateway`, `detector` and `operator` are."""
    tag: str = ""
    """Empty, the chart's `appVersion`."""
    agent: str = ""
    """The agent's image in full, if it is not with the others. It holds Claude Code, so it is never published."""
    pull_policy: Literal["Always", "IfNotPresent", "Never"] = "IfNotPresent"
    """For every container."""
    pull_secrets: tuple[Reference, ...] = ()
    """For the pods in Doublure's namespace. A session names its own."""

    def named(self, name: str) -> str:
        return self.agent if name == "agent" and self.agent else f"{self.registry}/{name}:{self.tag}"


class Users(Section):
    """The UID, and GID, of each part. In a namespace with OpenShift's UID range, a session takes its first three."""

    agent: Uid = 1000
    """Also the group of a session's volumes."""
    proxy: Uid = 10001
    """Also for the proof and the guard."""
    hook: Uid = 10002
    """It must differ from those two."""
    gateway: Uid = 10003
    """In Doublure's namespace, like those below."""
    detector: Uid = 10004
    """The name model."""
    operator: Uid = 10005
    """The operator."""
    serve: Uid = 10001
    """The redaction service."""
    vault: Uid = 1000
    """The trial one."""

    @model_validator(mode="after")
    def _keeps_a_pods_users_apart(self) -> Self:
        if len({self.agent, self.proxy, self.hook}) < 3:
            raise ValueError("agent, proxy and hook must differ")
        return self

    def in_range(self, uid_range: str | None) -> Self:
        """`uid_range` is as OpenShift writes it on a namespace: FIRST/SIZE or FIRST-LAST."""
        found = re.match(r"([1-9][0-9]*)[/-]", uid_range or "")
        if not found:
            return self
        first = int(found[1])
        return self.model_copy(update={"agent": first, "proxy": first + 1, "hook": first + 2})


class Upstream(Section):
    """The model provider. A session cannot choose another."""

    url: Url = "https://api.anthropic.com"
    """The provider's address, or that of anything that speaks its API."""
    provider: Literal["anthropic", "bedrock", "mantle", "vertex", "foundry", "openai", "google"] = "anthropic"
    """Whose API that is. It decides which agents can run."""
    ca_cert: OptionalPem = ""
    """A private CA for it and for `tokenUrls`, in PEM."""
    credential_header: Literal["x-api-key", "authorization", "api-key", "x-goog-api-key"] = "x-api-key"
    """How a session's credential is sent. `authorization` sends it as a bearer token."""
    sign_in: Literal["key", "cloud"] = "key"
    """`cloud` signs in as AWS's, Google's or Azure's library does, for `bedrock`, `mantle`, `vertex` and `foundry`."""
    cloud_env: dict[CloudVariable, str] = Field(default_factory=dict)
    """That library's variables, such as `AWS_REGION` or `AZURE_CLIENT_ID`. No secret goes here."""
    token_audience: str = ""
    """For workload identity: the proxy gets a token of its pod's for this audience."""
    token_urls: tuple[Url, ...] = ()
    """Where that library exchanges tokens. The gateway lets a proxy reach these, and never an agent."""

    @model_validator(mode="after")
    def _has_a_cloud_to_sign_in_to(self) -> Self:
        if self.sign_in == "cloud" and not PROVIDERS[self.provider].cloud:
            raise ValueError(f"signIn cannot be cloud with the provider {self.provider}")
        return self


class TrialVault(Section):
    """A single-node Vault, started when `address` is empty. Its unseal key lies in a Secret: for trials only."""

    image: str = "docker.io/hashicorp/vault:2.0.1"
    """An image with `vault` on its PATH."""
    storage_class: str = ""
    """Empty, the cluster's default."""
    size: Quantity = "1Gi"
    """Its volume, which outlives the release."""
    resources: Resources = Resources.of("20m", "128Mi", "512Mi")


class Vault(Section):
    """Where each project's key is. `doublure vault setup` prepares an existing Vault."""

    address: OptionalUrl = ""
    """The team's Vault. Empty starts the trial one."""
    ca_cert: OptionalPem = ""
    """A private CA for it, in PEM."""
    namespace: str = ""
    """A Vault Enterprise namespace."""
    auth_mount: Mount = "kubernetes"
    """The Kubernetes auth method."""
    transit_mount: Mount = "doublure-transit"
    """The transit engine, with one key a project."""
    anchor_mount: Mount = "doublure-anchors"
    """The KV version 2 engine that holds the head of each access log."""
    trial: TrialVault = TrialVault()


class CorporateProxy(Section):
    """An HTTP proxy that the gateway must go through."""

    url: OptionalUrl = ""
    """Empty, the gateway connects directly."""
    no_proxy: tuple[str, ...] = ()
    """Names and networks that are reached directly."""
    ca_cert: OptionalPem = ""
    """A private CA for an `https://` proxy, in PEM."""


class EgressLimits(Section):
    """The installer's limits, which win over every DoublurePolicy."""

    limits: tuple[Limit, ...] = (Limit(host="*"),)
    """The widest egress that a policy may ask for. `tunnel`, `ssh` and `postgres` must be named in `classes`."""
    cluster_networks: tuple[Network, ...] = ()
    """Pod, service and node ranges, which no destination may resolve to. Helm adds those that it can look up."""
    allow_networks: tuple[Network, ...] = ()
    """Exceptions to that, and to loopback and link-local. For kubectl, name the API server's service address."""
    corporate_proxy: CorporateProxy = CorporateProxy()


class Autoscaling(Section):
    """A HorizontalPodAutoscaler, from `replicas` up. It needs the metrics API."""

    enabled: bool = False
    """Whether to make one."""
    max_replicas: int = Field(6, ge=1)
    """Its ceiling."""
    target_cpu_percent: int = Field(80, ge=1)
    """Of the CPU request."""


class Gateway(Scheduling):
    """The relay that is every session's only way out."""

    replicas: int = Field(2, ge=1)
    """With two or more, a node can be drained with no outage."""
    autoscaling: Autoscaling = Autoscaling()
    drain_seconds: int = Field(300, ge=0)
    """How long a stopping gateway waits for its busy connections."""
    resources: Resources = Resources.of("50m", "64Mi", "256Mi")


class Gpu(Section):
    """The detector on a GPU."""

    image: str = ""
    """Empty, `detector-cuda` from `image.registry`."""
    runtime_class_name: str = ""
    """Such as `nvidia`, where that is not the nodes' default runtime."""
    resources: Resources = Resources.of("500m", "2Gi", "4Gi")


class Detector(Scheduling):
    """The name model, shared by all sessions."""

    device: Literal["auto", "gpu", "cpu"] = "auto"
    """`auto` asks for `nvidia.com/gpu` where a node offers one. With `gpu`, it refuses to start without."""
    replicas: int = Field(1, ge=1)
    """With two or more, a node can be drained with no outage."""
    autoscaling: Autoscaling = Autoscaling()
    queue_size: int = Field(256, ge=4)
    """Requests that may wait in each replica. One session may hold a quarter of them."""
    resources: Resources = Resources.of("250m", "512Mi", "1Gi")
    recognisers_config_map: str = ""
    """A ConfigMap of yours, whose key `recognisers.yaml` has Presidio recognisers. It is read at the start."""
    gpu: Gpu = Gpu()


class Operator(Scheduling):
    """The operator. Running sessions do not depend on it."""

    resources: Resources = Resources.of("50m", "128Mi", "512Mi")


class Sessions(Section):
    """What every session's pod gets. A change reaches a running pod at its next start."""

    agent_resources: Resources = Resources.of("50m", "256Mi", "4Gi")
    """For a session that sets none."""
    proxy_resources: Resources = Resources.of("25m", "288Mi", "1Gi")
    """The proxy starts near 130Mi, and settles near 250Mi once varied text has filled its caches."""
    hook_resources: Resources = Resources.of("10m", "64Mi", "512Mi")
    inner_fence: Literal["auto", "required", "never"] = "auto"
    """Packet rules in the pod that leave the agent only loopback. `auto` sets them where the namespace admits it."""
    accepted_routes: tuple[SideRoute, ...] = ()
    """What a pod with no inner fence may reach and still start: `node`, `interface/NAME`, `ipv4` or `ipv6`."""
    proof_timeout_seconds: int = Field(20, ge=2)
    """How long a new pod waits for its NetworkPolicy to be enforced before `Isolated` turns false."""
    termination_grace_period_seconds: int = Field(30, ge=1)
    """For an ordinary stop. A pod that has lost its isolation gets one second."""
    stream_access_log: bool = False
    """Prints each entry of the access log on the proxy's standard output, for a log collector."""


class Serve(Scheduling):
    """The shared redaction service, `doublure serve`, at `https://doublure-serve.NAMESPACE.svc:8443`."""

    enabled: bool = False
    """Whether to run it. Its CA is `ca.crt` in the Secret `doublure-serve-tls`."""
    callers_secret: ObjectName = "doublure-serve-callers"
    """A Secret of yours, whose key `callers.yaml` lists who may call."""
    policy: Literal["triage", "default"] = "triage"
    """A shipped policy."""
    policy_config_map: str = ""
    """A ConfigMap of yours, whose key `policy.yaml` takes the place of that policy."""
    storage_class: str = ""
    """Empty, the cluster's default."""
    size: Quantity = "1Gi"
    """The volume of its store, which outlives the release."""
    resources: Resources = Resources.of("100m", "128Mi", "1Gi")


class Monitoring(Section):
    """Prometheus and Grafana. Every part serves `/metrics` on its port named `metrics`."""

    pod_monitor: bool = False
    """Makes a PodMonitor. It needs the Prometheus operator."""
    alerts: bool = False
    """Makes a PrometheusRule. It needs the Prometheus operator."""
    dashboard: bool = False
    """Makes a ConfigMap that Grafana's sidecar picks up."""
    labels: dict[str, str] = Field(default_factory=dict)
    """Added to those three, for Prometheus's selectors."""
    scrapers: tuple[dict[str, Any], ...] = ()
    """NetworkPolicy peers that may read a session's metrics, besides the operator."""


class Values(Section):
    """The chart's values."""

    image: Image = Image()
    users: Users = Users()
    upstream: Upstream = Upstream()
    vault: Vault = Vault()
    egress: EgressLimits = EgressLimits()
    gateway: Gateway = Gateway()
    detector: Detector = Detector()
    operator: Operator = Operator()
    sessions: Sessions = Sessions()
    serve: Serve = Serve()
    monitoring: Monitoring = Monitoring()
    admission_policy: bool = True
    """Guards the sidecars, each session's fence, and the officer's and the installer's decisions."""
