"""What the provider can work out from surrogates alone, in this project's figures."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from doublure.policy import Policy
from doublure.project import sent
from doublure.project.project import Project
from doublure.text.lexicon import split_words, words
from doublure.text.spans import Candidate
from doublure.values.classes import Kind
from doublure.values.domains import RESERVED_SUFFIXES, public_suffix
from doublure.values.networks import PRIVATE, Net
from doublure.values.notation import parse

_NAMED_FOR_ENVIRONMENTS = (Kind.HOST, Kind.CLUSTER, Kind.NAMESPACE, Kind.BUCKET, Kind.PROJECT, Kind.RESOURCE)
_TOOL = re.compile(r"\bmcp__[\w-]+")
_NETWORK_LENGTH = {32: 24, 128: 64}
# The report is made inside a running proxy, so only this much history is searched for shared surrogates.
_CONVERSATIONS_COMPARED = 50
_CHARACTERS_A_CONVERSATION = 500_000


class Split(msgspec.Struct):
    visible: bool
    """Whether surrogates show this under the policy in force."""
    counts: dict[str, int]
    opened: list[str]
    """The classes of which some values or all were opened. Those left as they are, and are not in `counts`."""


class Links(msgspec.Struct, rename="camel"):
    visible: bool
    conversations: int
    compared: int = 0
    linked: int = 0
    """How many of those compared share a surrogate with another."""
    shared_surrogates: int = 0


class Deductions(msgspec.Struct):
    environments: Split
    networks: Split
    accounts: Split
    boundary: Split
    links: Links
    offsets: bool
    """Whether a surrogate keeps an address's place in its network."""
    role: bool
    """Whether a surrogate keeps the words for a machine's role."""
    tools: int
    """How many MCP tools were named in the conversations compared."""


class _Values(NamedTuple):
    distinct: Sequence[Candidate]

    def of(self, *kinds: str) -> list[str]:
        return [value for kind, value in self.distinct if kind in kinds]


def deduce(project: Project, distinct: Sequence[Candidate], opened: Collection[str]) -> Deductions:
    policy, values = project.engine.policy, _Values(distinct)
    keep, hosts, addresses = policy.keep, _plausible(policy, Kind.HOST), _plausible(policy, Kind.IP)
    named = any(_plausible(policy, kind) for kind in _NAMED_FOR_ENVIRONMENTS)
    nets = [written.net for value in values.of(Kind.IP) if (written := parse(value))]

    def among(*kinds: str) -> list[str]:
        return [str(kind) for kind in kinds if kind in opened]

    # A label names its class, so it tells a service account from a person whatever is kept.
    shows_accounts = keep.account_type or not _plausible(policy, Kind.SERVICE_ACCOUNT)
    shows_sides = keep.boundary and (hosts or addresses)
    conversations = project.store.scopes(sent.COLLECTION)
    latest = conversations[-_CONVERSATIONS_COMPARED:]
    environments = _environments(values.of(*_NAMED_FOR_ENVIRONMENTS))
    return Deductions(
        Split(keep.environment and named, environments, among(*_NAMED_FOR_ENVIRONMENTS)),
        Split(keep.network and addresses, _networks(nets), among(Kind.IP)),
        Split(shows_accounts, _accounts(values), among(Kind.PERSON, Kind.USER, Kind.EMAIL, Kind.SERVICE_ACCOUNT)),
        Split(shows_sides, _boundary(values.of(Kind.HOST), nets), among(Kind.HOST, Kind.IP)),
        _links(project, latest, len(conversations)),
        offsets=keep.offsets and keep.network and addresses,
        role=keep.role and hosts,
        tools=len({tool for name in latest for text in _texts_sent(project, name) for tool in _TOOL.findall(text)}),
    )


def _plausible(policy: Policy, kind: str) -> bool:
    rule = policy.classes.get(kind)
    return ((rule and rule.style) or policy.style) == "plausible"


def _environments(names: Iterable[str]) -> dict[str, int]:
    known = words("environments")
    found = (next((word for word in split_words(name) if word in known), "none shown") for name in names)
    return dict(Counter(found).most_common())


def _networks(nets: Iterable[Net]) -> dict[str, int]:
    """Networks are numbered by size, since even their addresses are real values."""
    hosts = {net._replace(length=net.width) for net in nets if net.length == net.width or net.value & net.host_mask}
    sizes = Counter(host.widened(_NETWORK_LENGTH[host.width]) for host in hosts)
    ranked = sorted(((size, _side(net), net.length) for net, size in sizes.items()), reverse=True)
    return {f"network {rank} ({side} /{length})": size for rank, (size, side, length) in enumerate(ranked, 1)}


def _side(net: Net) -> str:
    return "internal" if PRIVATE.covering(net) else "external"


def _accounts(values: _Values) -> dict[str, int]:
    logins = [*values.of(Kind.USER), *(address.rpartition("@")[0] for address in values.of(Kind.EMAIL))]
    marked = sum(not words("service-words").isdisjoint(split_words(login)) for login in logins)
    return {
        "people's accounts and mailboxes": len(logins) - marked,
        "people by name": len(values.of(Kind.PERSON)),
        "service accounts": len(values.of(Kind.SERVICE_ACCOUNT)) + marked,
    }


def _boundary(hosts: Iterable[str], nets: Iterable[Net]) -> dict[str, int]:
    counts = Counter(f"{_side(net)} addresses" for net in nets)
    for host in hosts:
        external = "." in host and (host.rpartition(".")[2] in RESERVED_SUFFIXES or public_suffix(host))
        counts["external hosts" if external else "internal hosts"] += 1
    sides = ("internal hosts", "external hosts", "internal addresses", "external addresses")
    return {side: counts[side] for side in sides}


def _links(project: Project, latest: Sequence[str], kept: int) -> Links:
    if project.engine.policy.scope != "project":
        return Links(False, kept)
    used = [_surrogates_sent(project, name) for name in latest]
    shared = {surrogate for surrogate, times in Counter(one for each in used for one in each).items() if times > 1}
    return Links(True, kept, len(used), sum(bool(each & shared) for each in used), len(shared))


def _surrogates_sent(project: Project, conversation: str) -> set[str]:
    masker, texts = project.engine.masker(conversation), _texts_sent(project, conversation)
    return {text[start:end].lower() for text in texts for start, end, _ in masker.surrogates(text)}


def _texts_sent(project: Project, conversation: str) -> Iterator[str]:
    read = 0
    for entry in sent.entries(project.store, conversation):
        if entry.origin == "masked":
            yield (text := "\n".join(sent.strings(entry.value()))[: _CHARACTERS_A_CONVERSATION - read])
            read += len(text)
        if read >= _CHARACTERS_A_CONVERSATION:
            break
