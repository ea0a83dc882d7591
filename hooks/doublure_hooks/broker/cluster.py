"""Lists Kubernetes objects as the agent's kubectl would, through the agent's proxy.

The agent can write a kubeconfig, so nothing that one names is run, and no token file is read.
"""

import base64
import os
import ssl
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec
import yaml

from doublure.base.errors import InputError
from doublure.base.untrusted import read_small
from doublure_hooks.broker.reach import MAX_DOCUMENT_BYTES, Reach

Item = TypeVar("Item")

_PAGE = 200
_WAY_ROUND = "Save `kubectl get … -o json` to a file in the workspace, and give that as `file`."


class Shape(msgspec.Struct, rename="camel", frozen=True):
    """Part of a Kubernetes object. What is not named is skipped, and takes no memory."""


class Metadata(Shape, frozen=True):
    namespace: str = ""
    next_page: str = msgspec.field(default="", name="continue")


class Listing(Shape, Generic[Item], frozen=True):
    items: list[Item]
    metadata: Metadata = Metadata()


class _Server(NamedTuple):
    url: str
    token: str
    trust: ssl.SSLContext


def decode(data: bytes, shape: type[Item]) -> Item:
    try:
        return msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise InputError("is not the JSON list that this tool reads") from None


def listed(
    reach: Reach, group: str, resource: str, namespace: str | None, shape: type[Listing[Item]]
) -> Iterator[Item]:
    """`group` is `api/v1`, `apis/apps/v1` or the like."""
    import httpx  # It takes memory that a sidecar which never asks a cluster can do without.

    env = reach.surroundings.env
    server = _current_server(env, reach.surroundings.home)
    reach.allow("WebFetch", url=server.url)
    url = "/".join((server.url, group, *(("namespaces", namespace) if namespace else ()), resource))
    headers = {"Authorization": f"Bearer {server.token}"} if server.token else {}
    query = {"limit": str(_PAGE)}
    try:
        direct = urlsplit(url).hostname in env.get("NO_PROXY", "").split(",")
        proxy = None if direct else env.get("HTTPS_PROXY")
        with httpx.Client(proxy=proxy, verify=server.trust, headers=headers, trust_env=False, timeout=15) as client:
            while True:
                with client.stream("GET", url, params=query) as reply:
                    if reply.status_code != 200:
                        raise InputError(f"answered {reply.status_code}. {_WAY_ROUND}")
                    page = decode(_whole(reply.iter_bytes(), reach), shape)
                yield from page.items
                if not page.metadata.next_page:
                    return
                query["continue"] = page.metadata.next_page
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        raise InputError(f"cannot be reached. {_WAY_ROUND}") from None


def _whole(chunks: Iterator[bytes], reach: Reach) -> bytes:
    body = bytearray()
    for chunk in chunks:
        reach.deadline.check()
        body += chunk
        if len(body) > MAX_DOCUMENT_BYTES:
            raise InputError("answered with too much")
    return bytes(body)


def _current_server(env: Mapping[str, str], home: str) -> _Server:
    paths = (env.get("KUBECONFIG") or f"{home}/.kube/config").split(os.pathsep)
    try:
        files = [yaml.load(_read(path), yaml.BaseLoader) or {} for path in paths if os.path.isfile(path)]
        context = _entry(files, "context", next(filter(None, (file.get("current-context") for file in files)), ""))
        cluster, user = _entry(files, "cluster", context["cluster"]), _entry(files, "user", context.get("user"))
        token = user["token"].strip() if "token" in user else ""
        return _Server(cluster["server"].rstrip("/"), token, _trust(cluster, env))
    except (yaml.YAMLError, RecursionError, InputError, LookupError, TypeError, AttributeError, ValueError):
        raise InputError(f"has no usable kubeconfig. {_WAY_ROUND}") from None


def _entry(files: list[Any], kind: str, name: object) -> Any:
    """As for kubectl, the first file to define a name wins."""
    entries = (entry for file in files for entry in file.get(f"{kind}s") or ())
    return next((entry[kind] for entry in entries if isinstance(entry, dict) and entry["name"] == name), {})


def _trust(cluster: Mapping[str, str], env: Mapping[str, str]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    files = filter(None, (cluster.get("certificate-authority"), env.get("SSL_CERT_FILE")))
    authorities = [
        pem for pem in (base64.b64decode(cluster.get("certificate-authority-data", "")), *map(_read, files)) if pem
    ]
    for pem in authorities:
        with suppress(ssl.SSLError):
            context.load_verify_locations(cadata=pem.decode("ascii", "ignore"))
    if not authorities:
        context.load_default_certs()
    return context


def _read(path: str) -> bytes:
    return read_small(Path(os.path.realpath(path)))
