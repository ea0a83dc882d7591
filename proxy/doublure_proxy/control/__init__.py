"""The proxy's controls, on a Unix socket that only its own container has, and the upkeep of its keys and log."""

from doublure_proxy.control.live import Live
from doublure_proxy.control.server import control_socket
from doublure_proxy.control.upkeep import Upkeep, parse_interval

__all__ = ["Live", "Upkeep", "control_socket", "parse_interval"]
