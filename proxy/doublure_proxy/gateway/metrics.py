"""The gateway's figures. No label holds a host name."""

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.connections = Counter(
            "doublure_gateway_connections", "Requests for a tunnel, by decision.", ["decision"], registry=registry
        )
        self.bytes = Counter("doublure_gateway_bytes", "Bytes relayed.", ["direction"], registry=registry)
        self.tunnels = Gauge("doublure_gateway_tunnels", "Tunnels that are open now.", registry=registry)
