"""One idempotent pass that brings a session's objects to what its spec asks for. It serves creation and drift alike."""

from collections.abc import Callable
from datetime import UTC, datetime

from doublure.agents.profiles import PROFILES
from doublure.policy.destinations import grant_name
from doublure_operator import metrics, names
from doublure_operator.keys.vault import ProjectKeys, VaultError
from doublure_operator.kube.cluster import ApiError, Cluster, annotation, is_terminating
from doublure_operator.kube.objects import NameTakenError, converge, owned
from doublure_operator.manifests import supporting
from doublure_operator.manifests.network import network_policy
from doublure_operator.manifests.pod import pod as pod_manifest
from doublure_operator.manifests.pod import with_inner_fence
from doublure_operator.manifests.ports import Ports
from doublure_operator.names import Manifest
from doublure_operator.policy import assignment, policies
from doublure_operator.policy.policies import CheckedPolicy
from doublure_operator.resources.session import Phase, Session, SessionSpec, SessionStatus
from doublure_operator.resources.site import Site
from doublure_operator.resources.values import Users
from doublure_operator.resources.verdicts import Verdict, conditions, fails, holds, kubectl_advice
from doublure_operator.sessions import fence, idling, pods, setup
from doublure_operator.sessions.proxy_report import ProxyReport, read_report

_CONFIG_DIGEST = f"{names.GROUP}/config-digest"
_UID_RANGE = "openshift.io/sa.scc.uid-range"
# A shorter text would match ordinary words of a refusal.
_SHORTEST_HIDDEN = 4
# Watches bring every change of an object. These pauses are for what only the proxy or Vault can tell.
_WAITING_SECONDS = 3
_RUNNING_SECONDS = 30
_RESTING_SECONDS = 900
# With none, the API server would forget the pod while its agent was still running.
_FENCE_GRACE_SECONDS = 1
_NOT_PROVED = Verdict("Unknown", "NotProved", "No running pod has proved its isolation.")
_SUSPENDED = fails("Suspended", "The data is kept. Set spec.suspend to false to resume.")
_IDLE = fails("Idle", f"The data is kept. Attach, or change the annotation {names.WAKE_ANNOTATION}, to wake it.")
_SETTING_UP = fails("SettingUp", "The script in spec.agent.setup is running.")
_RECONFIGURING = fails("Reconfiguring", "The proxy restarts with the installer's new settings. The agent runs on.")


class SessionPass:
    """`run` acts, and returns the new status and the seconds until the next pass is due."""

    def __init__(
        self,
        cluster: Cluster,
        keys: ProjectKeys,
        site: Site,
        session: Session,
        report_of: Callable[[Manifest], ProxyReport | None] = read_report,
    ) -> None:
        self._cluster, self._keys, self._site, self._session = cluster, keys, site, session
        self._report_of = report_of
        self._now = datetime.now(UTC)
        self._wake = idling.last_wake(session, self._now)
        self._verdicts: dict[str, Verdict] = {}
        self._facts: dict[str, object] = {"operator_namespace": site.namespace, "fences": None}
        self._pause: float = _WAITING_SECONDS

    def run(self) -> tuple[SessionStatus, float]:
        session = self._session
        try:
            phase, self._verdicts["Ready"] = self._converge()
        except NameTakenError as error:
            phase, self._verdicts["Ready"] = "Pending", fails("NameTaken", str(error))
        except ApiError as error:
            if not error.is_refusal:
                raise
            phase, self._verdicts["Ready"] = "Pending", self._refusal(error)
        # The cause of a stop stays in view until a new pod has proved itself.
        if not self._recorded_hole():
            self._verdicts.setdefault("Isolated", _NOT_PROVED)
        found = conditions(session.status.conditions, self._verdicts, session.generation, idling.timestamp(self._now))
        changes = {"phase": phase, "conditions": found, "observed_generation": session.generation}
        return session.status.model_copy(update={**changes, "last_wake": self._wake, **self._facts}), self._pause

    def _converge(self) -> tuple[Phase, Verdict]:
        session = self._session
        pod = owned(self._cluster, "Pod", session.namespace, session.object_name)
        self._facts["pod_name"] = session.object_name if pod else None
        if pod is None:
            self._facts["policy_generation"], self._verdicts["UpToDate"] = None, pods.CURRENT
            self._note_setup(setup.verdict(session, None))
        resting = self._resting()
        hole = self._guard(pod) if pod or not resting else None
        policy = self._settle_policy()
        if hole:
            self._verdicts["Isolated"] = hole
            self._ensure(network_policy(session, self._site, Ports.of(pod)))
            return (resting[0] if resting else "Stopped"), hole
        if resting:
            self._pause = _RESTING_SECONDS
            if pod:
                self._stop(pod)
            return resting
        if policy is None:
            return "Pending", self._verdicts["PolicyApplied"]
        return self._provision(pod, policy)

    def _resting(self) -> tuple[Phase, Verdict] | None:
        if field := self._session.unreadable:
            return "Pending", fails("SpecInvalid", f"The session cannot run until {field} is mended.")
        kind, provider = self._session.spec.agent.kind, self._site.values.upstream.provider
        if provider not in PROFILES[kind].providers:
            return "Pending", fails("SpecInvalid", f"The agent {kind} cannot use the installer's provider, {provider}.")
        if self._session.spec.suspend:
            return "Suspended", _SUSPENDED
        return ("Idle", _IDLE) if idling.stays_idle(self._session, self._wake) else None

    def _guard(self, pod: Manifest | None) -> Verdict | None:
        """Stop the pod if the fence has a hole. This comes first, since all that follows can be slow or fail."""
        session = self._session
        found = list(self._cluster.list("NetworkPolicy", session.namespace))
        own = next((policy for policy in found if policy["metadata"]["name"] == session.object_name), None)
        labels = pod["metadata"].get("labels", {}) if pod else session.labels
        hole = fence.open_route(session.name, labels, found)
        if pod:
            hole = hole or fence.breach(session.name, pod, own)
            if hole and pod["metadata"].get("deletionGracePeriodSeconds", 2) > _FENCE_GRACE_SECONDS:
                self._cluster.delete(pod, _FENCE_GRACE_SECONDS)
                metrics.FENCE_STOPS.labels(hole.reason).inc()
            elif hole and (told := self._recorded_hole()):
                # Mending the fence changes how the hole looks, so the first account of it stands.
                return told
        return hole

    def _recorded_hole(self) -> Verdict | None:
        failed = (old for old in self._session.status.conditions if old.type == "Isolated" and old.status == "False")
        return next((fails(old.reason, old.message) for old in failed), None)

    def _settle_policy(self) -> CheckedPolicy | None:
        session, site = self._session, self._site
        grant = self._cluster.get("ConfigMap", site.namespace, grant_name(session.namespace, session.object_name))
        last_good = grant.get("data", {}).get(supporting.POLICY_KEY) if grant else None
        found = {item["metadata"]["name"]: item for item in self._cluster.list("DoublurePolicy", session.namespace)}
        candidates, fault = assignment.assign(session, found, last_good)
        policy = None
        if candidates:
            name, limits = candidates[0], site.values.egress.limits
            chosen_by = session.policy_chosen_by if name == session.spec.policy else None
            policy, flaw = policies.choose(name, found.get(name), last_good, limits, chosen_by)
            fault = fault or flaw
        self._facts["policy"] = policy and policy.name
        converge(self._cluster, grant, supporting.grant(session, site, policy))
        self._verdicts["PolicyApplied"] = fault or Verdict(
            "Unknown", "Loading", "No proxy has this policy in force yet."
        )
        return policy

    def _provision(self, pod: Manifest | None, policy: CheckedPolicy) -> tuple[Phase, Verdict]:
        session = self._session
        fence_uid = self._ensure(network_policy(session, self._site, Ports.of(pod)))["metadata"]["uid"]
        self._ensure(supporting.service_account(session))
        self._ensure(supporting.settings_map(session, self._site))
        config = self._ensure(supporting.config_map(session, self._site, policy, Ports.of(pod)))
        config_digest = config["metadata"]["resourceVersion"]
        namespace = self._cluster.get("Namespace", "", session.namespace)
        users = self._site.values.users.in_range(annotation(namespace, _UID_RANGE))
        wanted = pod_manifest(session, self._site, users, policy.secrets)
        wanted["metadata"]["annotations"] |= {fence.POLICY_UID: fence_uid, _CONFIG_DIGEST: config_digest}
        if pod is None:
            return self._start(wanted, users)
        if is_terminating(pod):
            return "Starting", fails("Restarting", "The last pod is stopping.")
        if replaced := pods.why_replace(pod, wanted):
            self._stop(pod)
            return "Starting", replaced
        # The kubelet refreshes a pod's files when the pod changes, and otherwise only about once a minute.
        marks = {_CONFIG_DIGEST: config_digest, pods.IMAGES_DIGEST: pods.images_digest(pod)}
        if any(annotation(pod, key) != value for key, value in marks.items()):
            self._cluster.annotate(pod, marks)
        self._verdicts["UpToDate"] = pods.freshness(pod, wanted)
        if pods.is_cut_off(pod, wanted, supporting.proxy_settings(self._site)):
            return "Starting", self._verdicts["UpToDate"]
        return self._observe(pod, policy)

    def _start(self, wanted: Manifest, users: Users) -> tuple[Phase, Verdict]:
        if fault := self._ensure_key():
            return "Pending", fault
        for claim in supporting.claims(self._session):
            live = self._cluster.get(claim["kind"], self._session.namespace, claim["metadata"]["name"])
            if live is None:
                self._cluster.create(claim)
            elif is_terminating(live):
                return "Pending", fails("VolumeTerminating", "A volume of this name is still being deleted.")
        created = self._create_pod(wanted, users)
        self._cluster.annotate(created, {pods.IMAGES_DIGEST: pods.images_digest(created)})
        return "Starting", pods.why_not_ready(created, ())

    def _create_pod(self, plain: Manifest, users: Users) -> Manifest:
        """With the inner fence wherever that is admitted. A dry run tells a refusal of it from one of any pod."""
        mode, fenced = self._site.values.sessions.inner_fence, with_inner_fence(plain, self._site, users)
        if mode != "auto":
            return self._cluster.create(fenced if mode == "required" else plain)
        self._cluster.create(plain, dry_run=True)
        try:
            return self._cluster.create(fenced)
        except ApiError as error:
            if not error.is_refusal:
                raise
        return self._cluster.create(plain)

    def _observe(self, pod: Manifest, policy: CheckedPolicy) -> tuple[Phase, Verdict]:
        if proof := fence.proof(pod):
            self._verdicts["Isolated"] = proof
            if proof.status == "False":
                return "Stopped", proof
            self._facts["fences"] = fence.proved_fences(pod)
        report = self._report_of(pod)
        if report:
            self._note_report(report, policy)
        if fault := self._proxy_fault(report):
            return "Starting", fault
        if not pods.is_ready(pod):
            selector = f"involvedObject.uid={pod['metadata']['uid']},reason=FailedMount"
            events = self._cluster.list("Event", self._session.namespace, fieldSelector=selector)
            return "Starting", pods.why_not_ready(pod, events)
        # A script that failed holds nothing back: people need a shell to see why.
        set_up = self._note_setup(
            setup.verdict(self._session, report.setup_exit_code) if report else setup.last_verdict(self._session)
        )
        if set_up == setup.PENDING:
            return "Starting", _SETTING_UP
        return self._serving(pod, policy, report, set_up)

    def _serving(
        self, pod: Manifest, policy: CheckedPolicy, report: ProxyReport | None, set_up: Verdict | None
    ) -> tuple[Phase, Verdict]:
        lacking = pods.lacking_secrets(pod, policy.secrets)
        if lacking and (replaced := self._mount_secrets(pod, lacking, report)):
            return "Starting", replaced
        if report:
            since = pods.condition(pod, "Ready")["lastTransitionTime"]
            left = idling.seconds_left(self._session, self._wake, since, report.quiet_seconds, self._now)
            if left <= 0:
                # The next pass stops the pod, once the phase is on record.
                self._pause = 0
                return "Idle", _IDLE
            is_loading = report.policy.digest != policy.digest and not report.policy.error
            if not is_loading and not lacking:
                self._pause = min(left, _RUNNING_SECONDS)
        attach = kubectl_advice(f"doublure attach {self._session.name}", self._session.namespace)
        warnings = [report and report.warning, set_up and set_up.status == "False" and set_up.message]
        return "Ready", holds("Ready", f"Run {attach}." + "".join(f" Warning: {each}" for each in warnings if each))

    def _note_setup(self, verdict: Verdict | None) -> Verdict | None:
        if verdict:
            self._verdicts["SetUp"] = verdict
        return verdict

    def _proxy_fault(self, report: ProxyReport | None) -> Verdict | None:
        if report is None:
            return None
        if report.reason == "KeyUnavailable":
            self._verdicts["KeyReady"] = self._ensure_key() or fails(report.reason, report.message)
            return self._verdicts["KeyReady"]
        if not report.ready and report.reason != "Starting":
            return fails(report.reason, report.message)
        return None if report.settings_digest in (None, supporting.settings_digest(self._site)) else _RECONFIGURING

    def _mount_secrets(self, pod: Manifest, lacking: list[str], report: ProxyReport | None) -> Verdict | None:
        """Replace the pod, but only once it is known that no work would be lost."""
        need = f"The policy names the Secret {lacking[0]}, which only a new pod can mount."
        if report is None or report.workless_seconds is None:
            delete = kubectl_advice(f"delete pod {self._session.object_name}", self._session.namespace)
            self._verdicts["PolicyApplied"] = fails("RestartNeeded", f"{need} When it suits, run {delete}.")
        elif idling.can_restart(self._wake, report.quiet_seconds, self._now):
            self._stop(pod)
            return fails("Restarting", need)
        else:
            wait = "The pod is replaced as soon as no work runs in it and nobody is attached."
            self._verdicts["PolicyApplied"] = fails("RestartPending", f"{need} {wait}")
        return None

    def _note_report(self, report: ProxyReport, policy: CheckedPolicy) -> None:
        self._facts |= {
            "policy_generation": report.policy.generation,
            "questions": report.questions,
            "tokens": report.tokens,
        }
        if report.ready:
            self._verdicts["KeyReady"] = holds("KeyUnwrapped", "The proxy holds the project's data key.")
        if self._verdicts["PolicyApplied"].status == "False":
            return
        if report.policy.digest == policy.digest:
            self._verdicts["PolicyApplied"] = holds("PolicyInForce", "The proxy has the current policy in force.")
        elif report.policy.error:
            message = f"The proxy keeps the last good policy: {report.policy.error}"
            self._verdicts["PolicyApplied"] = fails("PolicyRefused", message)

    def _ensure_key(self) -> Verdict | None:
        try:
            self._keys.ensure(names.key_name(self._session.namespace, self._session.name))
            self._verdicts["KeyReady"] = holds("KeyExists", "Vault holds the project's transit key.")
        except VaultError as error:
            self._verdicts["KeyReady"] = fails(error.reason, f"The session waits: {error}.")
            return self._verdicts["KeyReady"]
        return None

    def _ensure(self, wanted: Manifest) -> Manifest:
        live = owned(self._cluster, wanted["kind"], self._session.namespace, wanted["metadata"]["name"])
        return converge(self._cluster, live, wanted)

    def _stop(self, pod: Manifest) -> None:
        if not is_terminating(pod):
            self._cluster.delete(pod)

    def _refusal(self, error: ApiError) -> Verdict:
        """A quota or an admission rule says why in words that can quote the spec, which may name private hosts."""
        detail = error.detail
        # The longest first, since one may be part of another.
        for text in sorted(_free_texts(self._session.spec), key=len, reverse=True):
            detail = detail.replace(text, "...")
        return fails(f"{error.kind}Refused", f"The cluster refused the session's {error.kind}: {detail}")


def _free_texts(spec: SessionSpec) -> list[str]:
    """What a person typed that goes into the pod. A script counts line by line, since its line ends get escaped."""
    texts = [spec.agent.image, *(variable.value for variable in spec.agent.env)]
    texts += map(str.strip, (spec.agent.setup or "").splitlines())
    if spec.repository:
        texts += spec.repository.url, spec.repository.branch
    return [text for text in texts if text and len(text) >= _SHORTEST_HIDDEN]
