"""The service's Prometheus metrics. No label comes from a request."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector

_OUTCOMES = {200: "ok", 400: "invalid", 401: "unauthorised", 408: "invalid", 413: "invalid", 429: "busy"}
_FAILED = "failed"


class Metrics:
    def __init__(self, about: dict[str, str], gpu_fault: str | None, queue_depth: Callable[[], int]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Info("doublure_detector", "The model and the device in use.", registry=registry).info(about)
        fault = Gauge("doublure_detector_gpu_fault", "1 while CUDA cannot be used.", ["cause"], registry=registry)
        fault.labels(gpu_fault or "").set(bool(gpu_fault))
        depth = Gauge("doublure_detector_queue_depth", "Places held in the queue.", registry=registry)
        depth.set_function(queue_depth)
        self.characters = Counter("doublure_detector_characters", "Characters read.", registry=registry)
        self.seconds = Histogram("doublure_detector_request_seconds", "Time to answer.", registry=registry)
        self._requests = Counter("doublure_detector_requests", "Requests.", ["outcome"], registry=registry)
        for outcome in (*_OUTCOMES.values(), _FAILED):
            self._requests.labels(outcome)

    def count(self, status: int) -> None:
        self._requests.labels(_OUTCOMES.get(status, _FAILED)).inc()
