"""Who a bearer token belongs to, as the cluster's API server tells it (TokenReview), with a short cache."""

import asyncio
import hashlib
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from doublure.base.errors import UnavailableError
from doublure.serving.api_server import ApiServer

_ACCOUNT_PREFIX = "system:serviceaccount:"
# A deleted pod's token still works here for this long.
_ACCEPTED_SECONDS = 30
_REFUSED_SECONDS = 2
_CACHE_ENTRIES = 10_000
_LONGEST_TOKEN = 16_384


class Identity(NamedTuple):
    """`namespace` and `account` are empty unless the token is a service account's, `pod` unless it is bound to one."""

    username: str
    namespace: str = ""
    account: str = ""
    pod: str = ""
    groups: tuple[str, ...] = ()


def bearer_token(header: str | None) -> str:
    """The token of an `Authorization` or `Proxy-Authorization` header, or an empty string."""
    scheme, _, token = (header or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class TokenReviewer:
    """Accepts only tokens issued for `audience`; with None, those that the API server itself accepts. Thread-safe."""

    def __init__(
        self, audience: str | None, server: ApiServer | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._audience = audience
        self._server = server or ApiServer.in_cluster()
        self._clock = clock
        self._answers: dict[bytes, tuple[float, Identity | None]] = {}
        self._lock = threading.Lock()

    def review(self, token: str) -> Identity | None:
        """None means refused. Blocks on a cache miss, and raises `UnavailableError` if the API server cannot say."""
        if not token or len(token) > _LONGEST_TOKEN or not token.isascii():
            return None
        if fresh := self._fresh(token):
            return fresh[1]
        identity = self._identity(self._ask(token))
        with self._lock:
            if len(self._answers) >= _CACHE_ENTRIES:
                del self._answers[next(iter(self._answers))]
            lifetime = _ACCEPTED_SECONDS if identity else _REFUSED_SECONDS
            self._answers[_digest(token)] = self._clock() + lifetime, identity
        return identity

    async def review_async(self, token: str) -> Identity | None:
        """`review`, for an event loop."""
        if fresh := self._fresh(token):
            return fresh[1]
        return await asyncio.to_thread(self.review, token)

    def _fresh(self, token: str) -> tuple[float, Identity | None] | None:
        answer = self._answers.get(_digest(token))
        return answer if answer and answer[0] > self._clock() else None

    def _ask(self, token: str) -> dict[str, Any]:
        spec = {"token": token, "audiences": [self._audience] if self._audience else []}
        review = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenReview", "spec": spec}
        reply = self._server.call("POST", "/apis/authentication.k8s.io/v1/tokenreviews", review)
        if reply.status >= 300 or not isinstance(status := reply.body.get("status"), dict):
            raise UnavailableError(f"the API server answered {reply.status} to a TokenReview")
        return status

    def _identity(self, status: dict[str, Any]) -> Identity | None:
        user = status.get("user") or {}
        username = user.get("username")
        if status.get("authenticated") is not True or not username:
            return None
        # An authenticator that knows nothing of audiences accepts the token and leaves ours out of its answer.
        if self._audience and self._audience not in (status.get("audiences") or ()):
            return None
        namespace = account = ""
        if username.startswith(_ACCOUNT_PREFIX):
            namespace, _, account = username.removeprefix(_ACCOUNT_PREFIX).partition(":")
        pods = (user.get("extra") or {}).get("authentication.kubernetes.io/pod-name") or [""]
        return Identity(username, namespace, account, pods[0], tuple(user.get("groups") or ()))


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode("utf-8", "surrogatepass")).digest()
