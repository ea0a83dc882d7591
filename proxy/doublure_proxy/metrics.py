"""The proxy's Prometheus metrics. No name or label holds a real value."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

# The project's stored counters, each with its label and its meaning.
_COUNTERS = {
    "masked": ("class", "Values masked."),
    "unread": ("what", "What the policy let through unread."),
    "withheld": ("why", "Blocks replaced by a notice, and tool calls kept from running."),
    "tokens": ("kind", "Tokens that the provider reported: input, output, or read from its cache."),
    "unrestored": (None, "Hosts, addresses and labels in replies that were no surrogate."),
    "exposed": (None, "Values that were sent before they were recognised."),
}


class Metrics(Collector):
    def __init__(self, report: Callable[[], Mapping[str, Any]]) -> None:
        self._report = report
        self._registry = registry = CollectorRegistry()
        self.requests = Counter("doublure_requests", "Model API requests.", ["route", "outcome"], registry=registry)
        self.masking = Histogram("doublure_masking_seconds", "Time taken to mask a request.", registry=registry)
        ProcessCollector(registry=registry)
        registry.register(self)

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        report = self._report()
        valid = report["policy"]["error"] is None
        yield GaugeMetricFamily("doublure_ready", "Whether the proxy can serve.", report["ready"])
        yield GaugeMetricFamily("doublure_policy_valid", "Whether the policy file is the one in force.", valid)
        for name, (label, meaning) in _COUNTERS.items():
            family = CounterMetricFamily(f"doublure_{name}", meaning, labels=[label] if label else [])
            for counter, total in (report["counters"] if label else {name: 0} | report["counters"]).items():
                kind, _, detail = counter.partition(":")
                if kind == name:
                    family.add_metric([detail] if label else [], total)
            yield family
        meaning = "Tokens of each of the latest conversations."
        family = CounterMetricFamily("doublure_conversation_tokens", meaning, labels=["conversation", "kind"])
        for conversation, tokens in report.get("usage", {}).get("conversations", {}).items():
            for kind, total in tokens.items():
                family.add_metric([conversation, kind], total)
        yield family
