"""Where else the agent may connect, and how what it sends there is treated."""

import re
from base64 import b64decode
from ipaddress import ip_address
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from doublure.policy.base import Section, canonical_network
from doublure.policy.masking import Name

DestinationClass = Literal["internal", "masked", "fetch", "guarded", "tunnel", "ssh", "postgres"]
Method = Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
Preset = Literal[
    "pypi", "npm", "crates", "go", "maven", "rubygems", "debian", "ubuntu", "alpine", "github", "gitlab", "codeberg"
]
READS = ("GET", "HEAD")
# These carry any bytes unread, and need no client that knows of a proxy.
TCP_CLASSES = ("tunnel", "ssh", "postgres")

_LOGIN_PORTS = {"ssh": 22, "postgres": 5432}
_SSH_USER = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]*")
_HOST_KEY = re.compile(r"(?:\S+\s+)?(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp[0-9]{3})\s+([A-Za-z0-9+/]+=*)(?:[ \t].*)?")
_LABEL = r"[a-z0-9_][a-z0-9_-]{0,62}"
# A last label that starts with a digit is how `2130706433` and `0x7f.1` spell an address.
_DNS_NAME = re.compile(rf"({_LABEL}\.)*[a-z_][a-z0-9_-]{{0,62}}")


def canonical_host(host: str) -> str:
    """The one spelling of a DNS name or an address. Raises `ValueError` for anything else."""
    name = host.lower().removesuffix(".")
    if host.isascii() and len(name) <= 253 and _DNS_NAME.fullmatch(name):
        return name
    try:
        address = ip_address(name.removeprefix("[").removesuffix("]").replace("%", "?"))
    except ValueError:
        raise ValueError("must be a host name, `*.zone` or an address, with no scheme, port or path") from None
    return str(getattr(address, "ipv4_mapped", None) or address)


def _canonical_pattern(pattern: str) -> str:
    if pattern == "*":
        return pattern
    return "*." + canonical_host("x" + pattern[1:])[2:] if pattern.startswith("*.") else canonical_host(pattern)


def _canonical_host_key(line: str) -> str:
    """A line of a `.pub` file, of `known_hosts` or of `ssh-keyscan`, less its host and comment."""
    if (found := _HOST_KEY.fullmatch(line.strip())) and not len(found[2]) % 4 and _is_whole_key(found[1], found[2]):
        return f"{found[1]} {found[2]}"
    raise ValueError("must be one whole public key, such as `ssh-ed25519 AAAA...`, and not its fingerprint")


def _is_whole_key(kind: str, encoded: str) -> bool:
    """A key is fields that each follow their length, and the first repeats its kind."""
    blob, fields, end = b64decode(encoded), [], 0
    while end < len(blob):
        start = end + 4
        end = start + int.from_bytes(blob[end:start])
        fields.append(blob[start:end])
    return end == len(blob) and len(fields) == (2 if kind == "ssh-ed25519" else 3) and fields[0] == kind.encode()


HostKey = Annotated[str, Field(max_length=4096), AfterValidator(_canonical_host_key)]
HostPattern = Annotated[str, Field(min_length=1, max_length=253), AfterValidator(_canonical_pattern)]
Network = Annotated[str, Field(max_length=64), AfterValidator(canonical_network)]
Port = Annotated[int, Field(ge=1, le=65535)]
PathPattern = Annotated[str, Field(pattern=r"^/[^?#\s]*$", max_length=1024)]
_FileName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9._-]*$", max_length=253)]


class SecretKey(Section):
    """A key of a Secret in the session's namespace. Off a cluster, the file `credentials/NAME/KEY` of the state."""

    name: _FileName
    key: _FileName = "token"


class VaultKey(Section):
    """A field of a secret in Vault, read with the session's own login."""

    path: str = Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9._-]*(/[A-Za-z0-9_][A-Za-z0-9._-]*)+$", max_length=512)
    """The path in Vault's API, such as `secret/data/doublure/NAMESPACE/git`."""
    key: _FileName = "token"


class Credential(Section):
    """A token that the proxy adds on the way out, and that the agent never holds."""

    type: Literal["bearer", "basic", "header"] = "bearer"
    username: str | None = Field(None, pattern=r"^[^:]+$", max_length=256)
    """With `basic`. The token is the password."""
    header: str | None = Field(None, pattern=r"^[A-Za-z][A-Za-z0-9-]*$", max_length=64)
    """With `header`: its name, such as `PRIVATE-TOKEN`."""
    secret: SecretKey | None = None
    vault: VaultKey | None = None
    over_http: bool = False
    """Also add it to requests that are not encrypted."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.secret is None) == (self.vault is None):
            raise ValueError("a credential comes from one of secret or vault")
        if (self.type == "basic") != (self.username is not None):
            raise ValueError("type basic takes a username, and no other type does")
        if (self.type == "header") != (self.header is not None):
            raise ValueError("type header takes a header, and no other type does")
        return self


class Login(Section):
    """Whom the proxy logs in as. The private key or the password stays in the proxy's container."""

    username: str = Field(pattern=r"^[^\x00-\x1f]+$", max_length=256)
    secret: SecretKey | None = None
    vault: VaultKey | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.secret is None) == (self.vault is None):
            raise ValueError("a login comes from one of secret or vault")
        return self


class Destination(Section):
    """One place that the agent may reach."""

    host: HostPattern
    """A name, an address, `*.zone` for every name under a zone, or `*` for every name."""
    kind: DestinationClass = Field(alias="class")
    """`internal` passes real values, `masked` swaps them, `fetch` only downloads, `guarded` refuses a post that
    holds a forbidden class, and `tunnel` relays unread. So do `ssh` and `postgres`, once the proxy has logged in."""
    port: Port | None = None
    """Unset, 443 and 80; or 22 for `ssh`, and 5432 for `postgres`."""
    methods: tuple[Method, ...] = Field((), max_length=7)
    """Unset, every method that the class allows."""
    paths: tuple[PathPattern, ...] = Field((), max_length=64)
    """Each covers what lies under it, and `*` stands for any text. Unset, every path."""
    credential: Credential | None = None
    login: Login | None = None
    """With `ssh`, a user and a private key. With `postgres`, a user and a password."""
    host_keys: tuple[HostKey, ...] = Field((), max_length=8)
    """With `ssh`: the server's public keys, such as `ssh-ed25519 AAAA...`. The key signs for no other server."""
    forbid: tuple[Name, ...] = Field((), max_length=64)
    """With `guarded`: the classes that a post must not hold, besides secrets. Unset, all that the policy masks."""
    ca: str | None = Field(None, max_length=65536)
    """A private CA, in PEM, that is trusted for this destination besides the public ones."""
    own_cluster: bool = False
    """This is a front for the API server of the cluster that Doublure runs in, with a certificate of its own."""

    @field_validator("ca")
    @classmethod
    def _is_a_certificate(cls, pem: str | None) -> str | None:
        if pem is not None:
            import ssl

            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)
            except (ssl.SSLError, ValueError, TypeError):
                raise ValueError("must be one or more certificates in PEM") from None
            if "PRIVATE KEY" in pem:
                raise ValueError("must not hold a private key")
        return pem

    @model_validator(mode="after")
    def _suits_its_class(self) -> Self:
        if self.kind == "tunnel" and (self.methods or self.paths or self.credential or self.ca or self.own_cluster):
            raise ValueError("a tunnel is not read, so it takes only a host and a port")
        if self.kind == "fetch" and not set(self.methods) <= set(READS):
            raise ValueError("fetch allows only GET and HEAD")
        if self.forbid and self.kind != "guarded":
            raise ValueError("forbid goes with class guarded")
        if self.credential and self.host.startswith("*"):
            raise ValueError("a credential goes with one host, not a wildcard")
        return self

    @model_validator(mode="after")
    def _suits_its_login(self) -> Self:
        if (self.kind in _LOGIN_PORTS) != (self.login is not None):
            raise ValueError("the classes ssh and postgres take a login, and no other class does")
        if (self.kind == "ssh") != bool(self.host_keys):
            raise ValueError("class ssh takes the server's hostKeys, and no other class does")
        if self.login is None:
            return self
        if self.methods or self.paths or self.credential or self.own_cluster or (self.ca and self.kind == "ssh"):
            raise ValueError("besides a host, a port and a login, ssh takes only hostKeys, and postgres only a ca")
        if self.host.startswith("*"):
            raise ValueError("a login goes with one host, not a wildcard")
        if self.kind == "ssh" and not _SSH_USER.fullmatch(self.login.username):
            raise ValueError("an ssh username takes only letters, digits, `.`, `_` and `-`")
        if self.kind == "postgres" and not _DNS_NAME.fullmatch(self.host):
            raise ValueError("class postgres takes a name and not an address, since only a name leads to the proxy")
        return self

    @property
    def ports(self) -> tuple[int, ...]:
        port = self.port or _LOGIN_PORTS.get(self.kind)
        return (port,) if port else (443, 80)


class Egress(Section):
    """Where else the agent may connect. Anything that is not here is refused."""

    destinations: tuple[Destination, ...] = Field((), max_length=256)
    """The first one that matches a request decides."""
    presets: tuple[Preset, ...] = Field((), max_length=32)
    """Shipped destinations for registries and forges, to download from. They come after `destinations`."""
    allow_networks: tuple[Network, ...] = Field((), max_length=64)
    """Loopback or link-local networks that a name may resolve to. In a cluster only the installer can say so."""


class Limit(Section):
    """Part of the widest egress that the installer lets a session ask for."""

    host: HostPattern
    port: Port | None = None
    """Unset, any port."""
    classes: tuple[DestinationClass, ...] = ("internal", "masked", "fetch", "guarded")
