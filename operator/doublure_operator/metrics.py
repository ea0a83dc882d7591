"""The operator's Prometheus metrics."""

from collections.abc import Iterator

from prometheus_client import REGISTRY, Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from doublure_operator.resources.session import SessionStatus

JOB_SECONDS = Histogram("doublure_operator_reconcile_seconds", "Time taken by one reconcile.", ["kind"])
JOB_FAILURES = Counter("doublure_operator_reconcile_failures", "Reconciles that failed and were retried.", ["kind"])
FENCE_STOPS = Counter("doublure_operator_fence_stops", "Pods stopped because isolation was lost.", ["reason"])
CERTIFICATE_EXPIRY = Gauge(
    "doublure_operator_certificate_expiry_timestamp_seconds", "When an internal certificate ends.", ["certificate"]
)


class SessionStates(Collector):
    """The last status of each session, by namespace and name."""

    def __init__(self) -> None:
        self.statuses: dict[tuple[str, str], SessionStatus] = {}

    def collect(self) -> Iterator[GaugeMetricFamily]:
        session = ["session_namespace", "session"]
        phases = GaugeMetricFamily("doublure_session_phase", "1 for a session's phase.", labels=[*session, "phase"])
        failing = GaugeMetricFamily(
            "doublure_session_condition_false", "1 for each false condition.", labels=[*session, "condition", "reason"]
        )
        for key, status in self.statuses.copy().items():
            phases.add_metric([*key, status.phase or ""], 1)
            for condition in status.conditions:
                if condition.status == "False":
                    failing.add_metric([*key, condition.type, condition.reason], 1)
        yield from (phases, failing)


SESSIONS = SessionStates()
REGISTRY.register(SESSIONS)
