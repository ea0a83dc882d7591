"""The ports that a session's sidecars take. They share the agent's network, so none is one that dev servers want."""

from typing import NamedTuple, Self

from doublure_operator.names import Manifest

_VARIABLES = {
    "model": ("proxy", "DOUBLURE_LISTEN"),
    "hook": ("hook", "DOUBLURE_LISTEN"),
    "status": ("proxy", "DOUBLURE_STATUS_LISTEN"),
    "hook_status": ("hook", "DOUBLURE_STATUS_LISTEN"),
}


class Ports(NamedTuple):
    model: int = 19780
    hook: int = 19781
    status: int = 19790
    hook_status: int = 19791

    @classmethod
    def of(cls, pod: Manifest | None) -> Self:
        """A pod keeps the ports that it was made with, which its settings and its NetworkPolicy must go on naming."""
        containers = [*pod["spec"].get("initContainers", ()), *pod["spec"]["containers"]] if pod else []
        addresses = {
            (sidecar["name"], variable["name"]): variable.get("value", "")
            for sidecar in containers
            for variable in sidecar.get("env", ())
        }
        ports = {field: addresses.get(place, "").rpartition(":")[2] for field, place in _VARIABLES.items()}
        return cls(**{field: int(port) for field, port in ports.items() if port.isdecimal()})


PORTS = Ports()
