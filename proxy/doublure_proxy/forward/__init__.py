"""The forward proxy: the agent's way to every destination but the model provider."""

from doublure_proxy.forward.server import ForwardProxy

__all__ = ["ForwardProxy"]
