"""Which part of a DNS name its owner chose. Whether that owner is known to everyone is for `public.py` to say."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from doublure.text.lexicon import is_technical, split_words, words

INTERNAL_SUFFIXES = frozenset("internal local corp lan intranet intra localdomain private home".split())
RESERVED_SUFFIXES = frozenset({"example", "test", "invalid", "localhost"})
REGION = re.compile(
    r"(?:s3-(?:website-)?)?(?:us|eu|ap|sa|ca|me|af|il|mx|cn|europe|asia|australia|northamerica|southamerica)(?:-gov)?"
    r"-(?:east|west|north|south|central)(?:east|west)?-?\d{1,2}(?:-?[a-f])?(?:-docker)?"
)
AZURE_REGION = re.compile(
    r"(?:(?:north|south|east|west|central){1,2} ?(?:us|europe|asia|india)|(?:australia|brazil|canada|france|germany"
    r"|israel|italy|japan|korea|mexico|norway|poland|qatar|southafrica|spain|sweden|switzerland|uae|uk)"
    r" ?(?:north|south|east|west|central){1,2})\d?"
)
_CLUSTER_SUFFIX = re.compile(r"(?:^|\.)(?:(?:svc|pod)\.cluster\.local|cluster\.local|svc|(?:service|node)\.consul)$")
_PROVIDER_INTERNAL = re.compile(r"(?:^|\.)(?:(?:compute|ec2|google|docker|containers|minikube)\.internal|home\.arpa)$")
_SHARED_BY_PROVIDERS = ("storage.googleapis.com", "example.com", "example.org", "example.net")


class Anatomy(NamedTuple):
    """The first `private` labels are private. If `registered`, the others are a public suffix that must change too."""

    private: int
    registered: bool = False


@cache
def _suffix_list(only_icann: bool) -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, accept_encoded_idn=False, only_icann=only_icann)


def public_suffix(name: str) -> str | None:
    suffix: str | None = _suffix_list(True).publicsuffix(name)
    return suffix


@lru_cache(maxsize=4096)
def is_top_level(label: str) -> bool:
    # South Africa registers nothing straight under its own.
    return label in INTERNAL_SUFFIXES or label in RESERVED_SUFFIXES or public_suffix(f"a.co.{label}") is not None


def is_shared_label(label: str) -> bool:
    """A label that any cluster or cloud has: `default`, `kube-system`, `eu-west-3`."""
    return label in words("placeholders") or label.startswith("kube-") or REGION.fullmatch(label) is not None


@lru_cache(maxsize=16384)
def anatomy(name: str) -> Anatomy:
    """`name` is in lower case."""
    labels = name.split(".")
    # The address in a reverse name is masked as an address.
    if name.endswith((".in-addr.arpa", ".ip6.arpa")):
        return Anatomy(0)
    if shared := _CLUSTER_SUFFIX.search(name) or _PROVIDER_INTERNAL.search(name):
        return _customer_part(labels[: len(labels) - shared[0].strip(".").count(".") - 1], generic_is_public=True)
    if labels[-1] in INTERNAL_SUFFIXES or labels[-1] == "localhost":
        return Anatomy(0 if all(map(is_shared_label, labels[:-1])) else len(labels) - 1)
    for at in range(max(0, len(labels) - 3), len(labels) - 1):
        domain = ".".join(labels[at:])
        if domain in _SHARED_BY_PROVIDERS:
            return _customer_part(labels[:at], generic_is_public=True)
        if domain in words("tenant-domains"):
            # The label next to Amazon's domain or its region is always a service.
            service = domain == "amazonaws.com" and at and not REGION.fullmatch(labels[at - 1])
            return _customer_part(labels[: at - bool(service)])
    return _registered(name, labels)


def is_hosted(name: str) -> bool:
    """Whether `name` is under a cluster's or a provider's domain, which no piece of code is."""
    private, registered = anatomy(name)
    return not registered and 0 < private < name.count(".")


def mail_anatomy(name: str) -> Anatomy:
    """A made-up mailbox at a public provider could be someone's, so there the domain changes too."""
    found = anatomy(name)
    return (
        found if found.private or "example." in name or not public_suffix(name) else _registered(name, name.split("."))
    )


def _registered(name: str, labels: list[str]) -> Anatomy:
    suffix = labels[-1] if labels[-1] in RESERVED_SUFFIXES else public_suffix(name)
    if not suffix or len(labels) == 1:
        return Anatomy(len(labels))
    hosting = _suffix_list(False).publicsuffix(name) or suffix
    if hosting != suffix:
        return _customer_part(labels[: len(labels) - hosting.count(".") - 1], generic_is_public=True)
    return Anatomy(len(labels) - suffix.count(".") - 1, registered=True)


def _customer_part(labels: list[str], *, generic_is_public: bool = False) -> Anatomy:
    count = len(labels)
    while count and (labels[count - 1] in words("provider-labels") or is_shared_label(labels[count - 1])):
        count -= 1
    if count == 1 and labels[0] in words("products"):
        return Anatomy(0)
    generic = generic_is_public and all(
        is_shared_label(label) or (label.isalpha() and all(map(is_technical, split_words(label))))
        for label in labels[:count]
    )
    return Anatomy(0 if generic else count)
