"""The operator's jobs, and which change in the cluster calls for which."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from doublure.base.files import written_whole
from doublure.policy.destinations import GRANT_LABEL, grant_name
from doublure_operator import metrics, names
from doublure_operator.keys import vault
from doublure_operator.kube.cluster import Cluster, annotation, is_terminating
from doublure_operator.manifests.events import event
from doublure_operator.manifests.supporting import DELETION_POLICY, SESSION_UID
from doublure_operator.names import Manifest
from doublure_operator.policy import policies
from doublure_operator.resources.session import Condition, Session, SessionStatus
from doublure_operator.resources.site import Site
from doublure_operator.resources.task import has_ended
from doublure_operator.resources.values import Values
from doublure_operator.resources.verdicts import Verdict, conditions, holds, with_new_reason
from doublure_operator.sessions import deletion, idling
from doublure_operator.sessions.reconcile import SessionPass
from doublure_operator.shared import installation
from doublure_operator.shared.trial_vault import TrialVault
from doublure_operator.tasks.reconcile import Delivery, TasksPass
from doublure_operator.work import URGENT, Job, WorkQueue

log = logging.getLogger(__name__)

_VAULT_CA = Path("/tmp/vault-ca.crt")
_VAULT_TOKEN = Path("/run/doublure/tokens/vault")
_SITE_SECONDS = 15
_TRIAL_VAULT_SECONDS = 2
_AT_REST = ("Suspended", "Idle")


class Controller:
    """The `saw_*` methods only queue work, so that a failure is retried and a burst of changes costs one pass."""

    def __init__(self, cluster: Cluster, namespace: str, values: Values) -> None:
        self._cluster, self._namespace, self._values = cluster, namespace, values
        self._site = self._survey()
        settings = values.vault
        address, ca_file = self._site.vault_address, _VAULT_CA if self._site.vault_ca_cert else None
        self._keys = vault.ProjectKeys(vault.connect(address, ca_file, settings.namespace), settings, _VAULT_TOKEN)
        self._trial = TrialVault(cluster, vault.connect(address, ca_file), namespace, settings)
        self._sessions: set[Job] = set()
        self._active: set[Job] = set()
        self._last_deletion_policy: dict[Job, tuple[str, str]] = {}
        self._unfinished_tasks: dict[Job, set[str]] = {}
        self._deliveries: dict[Job, Delivery] = {}
        self._jobs: dict[str, Callable[[Job], float | None]] = {
            "session": self._reconcile_session,
            "tasks": self._reconcile_tasks,
            "policy": self._judge_policy,
            "site": self._tend_site,
            "vault": self._tend_vault,
        }
        self.queue = WorkQueue(lambda job: self._jobs[job.kind](job))
        self.queue.add(Job("site"))
        if not settings.address:
            self.queue.add(Job("vault"))

    def saw_session(self, body: Manifest, deleted: bool) -> None:
        job, spec = Job("session", body["metadata"]["namespace"], body["metadata"]["name"]), body.get("spec", {})
        if deleted:
            self._sessions.discard(job)
            self._last_deletion_policy[job] = body["metadata"]["uid"], spec.get("deletionPolicy", "Retain")
        else:
            self._sessions.add(job)
        self.queue.add(job)
        # The first pass also withdraws the orders of tasks that were deleted while the operator was down.
        if deleted or job in self._unfinished_tasks or job not in self._deliveries:
            self.queue.add(job._replace(kind="tasks"))

    def saw_task(self, body: Manifest, deleted: bool) -> None:
        session, uid = Job("session", body["metadata"]["namespace"], body["spec"]["session"]), body["metadata"]["uid"]
        before = self._unfinished_tasks.get(session, set())
        if after := before - {uid} if deleted or has_ended(body) else before | {uid}:
            self._unfinished_tasks[session] = after
        else:
            self._unfinished_tasks.pop(session, None)
        self.queue.add(session._replace(kind="tasks"))
        if bool(before) != bool(after):
            self.queue.add(session)

    def saw_policy(self, body: Manifest) -> None:
        namespace, name = body["metadata"]["namespace"], body["metadata"]["name"]
        self.queue.add(Job("policy", namespace, name))
        # Any policy of the namespace can change which one a session may have.
        for job in self._sessions.copy():
            if job.namespace == namespace:
                self.queue.add(job)

    def saw_part(self, body: Manifest, urgent: bool) -> None:
        """A session's pod, account or ConfigMap, or its grant."""
        metadata = body["metadata"]
        labels = metadata.get("labels", {})
        namespace = labels.get(GRANT_LABEL, metadata["namespace"])
        if names.SESSION_LABEL in labels:
            self.queue.add(Job("session", namespace, labels[names.SESSION_LABEL]), URGENT if urgent else 0)

    def saw_network_policy(self, body: Manifest) -> None:
        """A policy that selects one session concerns only that one, and the one whose name it has."""
        namespace, name = body["metadata"]["namespace"], body["metadata"]["name"]
        only = body["spec"].get("podSelector", {}).get("matchLabels", {}).get(names.SESSION_LABEL)
        for job in self._active.copy():
            if job.namespace == namespace and (only in (None, job.name) or name == names.object_name(job.name)):
                self.queue.add(job, URGENT)

    def _survey(self) -> Site:
        site = installation.survey(self._cluster, self._namespace, self._values)
        with written_whole(_VAULT_CA) as file:
            file.write(site.vault_ca_cert.encode())
        return site

    def _tend_site(self, _: Job) -> float:
        before, self._site = self._site, self._survey()
        if self._site != before:
            for job in self._active.copy():
                self.queue.add(job)
        installation.provision_detector(self._cluster, self._namespace, self._values)
        installation.publish_webhook_ca(self._cluster, self._site)
        if self._values.serve.enabled:
            self._keys.ensure(f"{self._namespace}.{names.SERVE}")
        return _SITE_SECONDS

    def _tend_vault(self, _: Job) -> float:
        try:
            self._trial.tend()
        except vault.VaultError as error:
            log.warning("the trial Vault is not ready: %s", error)
        return _TRIAL_VAULT_SECONDS

    def _reconcile_session(self, job: Job) -> float | None:
        body = self._cluster.get("DoublureSession", job.namespace, job.name)
        if not self._clean_up_deleted_session(job, body):
            return 2
        if body is None or is_terminating(body):
            self._active.discard(job)
            metrics.SESSIONS.statuses.pop(job[1:], None)
            return None
        session = replace(Session.of(body), has_tasks=job in self._unfinished_tasks)
        # It counts as active from before its policies are read, so that no change of one falls between.
        self._active.add(job)
        status, pause = SessionPass(self._cluster, self._keys, self._site, session).run()
        if status.phase in _AT_REST and not status.pod_name:
            self._active.discard(job)
        metrics.SESSIONS.statuses[job[1:]] = status
        if status != session.status:
            self._cluster.set_status(body, status.model_dump(mode="json", exclude_none=True))
            for condition in with_new_reason(session.status.conditions, status.conditions):
                self._announce(session, condition)
        return pause

    def _clean_up_deleted_session(self, job: Job, body: Manifest | None) -> bool:
        """Clean up after a deleted session, even if another has since taken its name. False: not done yet."""
        name = grant_name(job.namespace, names.object_name(job.name))
        grant = self._cluster.get("ConfigMap", self._namespace, name)
        uid = annotation(grant, SESSION_UID)
        if grant and uid and not (body and body["metadata"]["uid"] == uid):
            # The spec may have changed just before the deletion, and its last word on the data is the one that counts.
            last_uid, deletion_policy = self._last_deletion_policy.get(job, ("", ""))
            if last_uid == uid and deletion_policy != annotation(grant, DELETION_POLICY):
                grant = self._cluster.annotate(grant, {DELETION_POLICY: deletion_policy})
            if not deletion.clean_up(self._cluster, self._keys, grant):
                return False
        self._last_deletion_policy.pop(job, None)
        return True

    def _reconcile_tasks(self, job: Job) -> float | None:
        session = job._replace(kind="session")
        delivery = self._deliveries.setdefault(session, Delivery())
        pause = TasksPass(self._cluster, self._namespace, (job.namespace, job.name), delivery).run()
        if session not in self._sessions:
            del self._deliveries[session]
        return pause

    def _judge_policy(self, job: Job) -> None:
        body = self._cluster.get("DoublurePolicy", job.namespace, job.name)
        if body is None:
            return
        judged = policies.judge(body, self._values.egress.limits)
        verdict = judged if isinstance(judged, Verdict) else holds("Valid", "Sessions can use this policy.")
        before = SessionStatus.model_validate(body.get("status", {})).conditions
        now = idling.timestamp(datetime.now(UTC))
        after = conditions(before, {"Valid": verdict}, body["metadata"]["generation"], now)
        if after != before:
            self._cluster.set_status(body, {"conditions": [condition.model_dump() for condition in after]})

    def _announce(self, session: Session, condition: Condition) -> None:
        log.info(condition.reason, extra={"session": f"{session.namespace}/{session.name}", "type": condition.type})
        self._cluster.create(event(session, condition, idling.timestamp(datetime.now(UTC))))
