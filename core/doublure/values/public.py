"""The built-in lists of what is public. The policy, an answer and the workspace all outrank them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from doublure.text.lexicon import (
    any_of,
    is_an_application,
    is_coined,
    is_generic,
    is_rare,
    is_software,
    is_technical,
    long_list,
    split_words,
    words,
)
from doublure.text.spans import Evidence
from doublure.values.classes import PLACES, Kind
from doublure.values.domains import AZURE_REGION, anatomy, is_shared_label
from doublure.values.networks import PRIVATE, Net, index_of
from doublure.values.notation import parse

_EVERYONES = index_of(
    *("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4", "255.0.0.0/8"),
    *("fe80::/126", "fd00:ec2::/32", "::ffff:7f00:0/104"),
    # The public resolvers of Google, Cloudflare and Quad9.
    *("8.8.8.8/32", "8.8.4.4/32", "1.1.1.1/32", "1.0.0.1/32"),
    *("9.9.9.9/32", "9.9.9.10/31", "149.112.112.112/32", "149.112.112.10/31"),
    *("2001:4860:4860::/48", "2606:4700:4700::/48", "2620:fe::/48"),
)
_NAMED_RANGES = index_of(
    *("192.0.0.0/24", "192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24"), "2001:db8::/32"
).payloads
_SHORTEST_OWNED = {32: 9, 128: 17}
_MOST_PARTS = 5
_NUMBERED = re.compile(r"[A-Za-z]-?[0-9]{2,}")
_A_DAEMONS = re.compile(r"systemd-[a-z-]+|_[a-z]+")
_A_MIRROR = re.compile(r"(?:[a-z]{2}|azure|[a-z]+(?:-[a-z]+)+-?\d\.(?:ec2|gce))\.archive")
_ENDINGS_OF_PUBLISHERS = ("com", "org", "net", "io", "dev", "ai", "sh")
_PAGES = ("github.io", "gitlab.io")
# Their owners name ssh's algorithms like mailboxes.
_ALGORITHM_DOMAINS = ("openssh.com", "libssh.org", "lysator.liu.se")
# Their notice heads every file of a program, and a line of it may start anywhere.
_IN_GNU_LICENCES = re.compile(
    r"(?:(?:free )?software )?foundation(?:,? inc\.?)?|(?:gnu )?affero(?: general(?: public(?: license)?)?)?"
    r"|(?:51 franklin st(?:reet)?|59 temple place|675 mass ave)(?s:.{0,48}(?:boston|cambridge|floor|330).{0,24})?"
)
_SIGNS_CERTIFICATES = re.compile(
    r"(?:let's encrypt|internet security research group|google trust services|digicert|sectigo|globalsign|zerossl"
    r"|entrust|godaddy\.com|the usertrust network)(?:,? (?:inc|llc|limited|nv-sa)\.?)?"
)
_CONTINENTS = frozenset(
    {"africa", "america", "americas", "asia", "europe", "oceania", "north america", "south america", "antarctica"}
)


@lru_cache(maxsize=16384)
def is_public(kind: str, value: str, evidence: Evidence = Evidence.POSITION) -> bool:
    """Whether naming this tells nothing about who names it."""
    is_listed, strongest = _LISTS.get(kind, (None, 0))
    return bool(is_listed and evidence <= strongest and is_listed(value.lower()))


def owners(kind: str, value: str) -> Iterator[str]:
    """Each name under which a workspace could show that the value is its own."""
    name = value.lower()
    if kind in (Kind.HOST, Kind.EMAIL):
        labels = name.rpartition("@")[2].split(".")
        yield from (".".join(labels[first:]) for first in range(len(labels)))
        yield from labels[-3:-2] if name.endswith(_PAGES) else ()
    else:
        yield re.split(r"[/.]", name)[0]


@lru_cache(maxsize=16384)
def is_everyones(value: str) -> bool:
    """Loopback, a netmask, a whole private range and the like: the same on every network."""
    if not (written := parse(value)):
        return False
    net = written.net
    host = Net(net.width, net.value, net.width)
    if net.width == 32 and net.length == 32 and _is_netmask(net):
        return True
    if net.value & net.host_mask:
        return _EVERYONES.covering(host) is not None
    root = PRIVATE.covering(host)
    names_a_range = root is not None and root.value == net.value and (net.length <= root.length or net == host)
    names_a_range |= root is not None and net == host and net.value == root.value | root.host_mask
    return bool(
        names_a_range or net in _NAMED_RANGES or net.length < _SHORTEST_OWNED[net.width] or _EVERYONES.covering(net)
    )


def is_public_host(name: str) -> bool:
    """`name` is in lower case. Only a host that is known to be public is one, whoever's domain it is under."""
    if "." not in name:
        is_a_service = _is_a_product(name) and words("unhosted-products").isdisjoint(split_words(name))
        return is_a_service or name.startswith("ip6-")
    labels, (private, registered) = name.split("."), anatomy(name)
    site = name.removeprefix("www.")
    is_listed = site in any_of("public-domains", "mail-domains", "shared-hosts") or site in long_list("common/sites")
    if is_listed or not private:
        return True
    # kubectl writes a kind of object before its API group.
    if name.endswith(".k8s.io") and len(labels) > 3 and labels[0].isalpha() and is_public_host(name.partition(".")[2]):
        return True
    # Only Google names a host straight under this domain.
    if name.partition(".")[2] == "googleapis.com":
        return True
    if name.endswith(_PAGES):
        return _is_a_known_owner(labels[-3])
    if any(".".join(labels[first:]) in words("catalogue-domains") for first in range(len(labels) - 1)):
        is_a_tenants = not registered and "readthedocs" not in labels and "sourceforge" not in labels
        return all(
            _is_plain(label, may_be_rare=(len(labels) < 4 or "pool" in labels) and not is_a_tenants)
            for label in labels[:-2]
        )
    below = labels[: private - 1]
    is_a_publishers = bool(below) and _is_a_publishers(labels[private - 1], ".".join(labels[private:]))
    # A famous site has a front page in each country.
    is_a_publishers |= below == ["www"] and f"{labels[private - 1]}.com" in words("public-domains")
    is_known = is_a_publishers or is_known_domain(".".join(labels[private - 1 :]))
    # A public archive has a mirror in each country, and in each region of a cloud.
    unlisted = set(["archive"] if _A_MIRROR.fullmatch(".".join(below)) else below) - words("site-labels")
    return registered and is_known and not unlisted


def _is_a_publishers(name: str, ending: str) -> bool:
    """Anyone may have the same word under a country's ending, or under `market`."""
    return len(name) > 2 and ending in _ENDINGS_OF_PUBLISHERS and name in any_of("common/owners", "products")


def is_known_domain(domain: str) -> bool:
    is_famous = domain in any_of("public-domains", "catalogue-domains", "mail-domains")
    return is_famous or domain in long_list("common/sites")


def _is_netmask(net: Net) -> bool:
    inverted = ~net.value & 0xFFFFFFFF
    return not inverted & inverted + 1


def _is_plain(label: str, *, may_be_rare: bool) -> bool:
    parts = split_words(label)
    is_a_machines = _NUMBERED.search(label) or any(part in words("environments") for part in parts)
    return is_shared_label(label) or (not is_a_machines and (may_be_rare or not any(map(is_rare, parts))))


def _is_nobodys(email: str) -> bool:
    """`user@example.com`, `noreply@github.com`, `aes256-gcm@openssh.com`."""
    local, _, domain = email.rpartition("@")
    if domain in _ALGORITHM_DOMAINS:
        return not local.isalpha() or is_technical(local)
    is_shared = local in any_of("shared-accounts", "placeholders")
    if not anatomy(domain).private or domain == "example.test":
        return is_shared or not any(map(_could_be_a_name, split_words(local)))
    return is_shared and domain not in words("mail-domains") and domain in any_of("public-domains", "catalogue-domains")


def _could_be_a_name(word: str) -> bool:
    return word in words("name-words") or not (word in long_list("english") or word in words("placeholders"))


def _is_a_product(name: str) -> bool:
    """`redis`, `argocd-server`, `kube-proxy`: a public product's name, with nothing but words of the trade around."""
    parts = split_words(name)
    is_plain = all(is_generic(part) and part not in words("environments") for part in parts)
    return is_plain and any(part in words("products") for part in parts) and not _NUMBERED.search(name)


def _runs_a_service(name: str) -> bool:
    """A workload or a database that is called what its program is: `home-assistant`, `pretix-worker`."""
    parts = name.split("-")[:_MOST_PARTS]
    while len(parts) > 1 and "".join(parts) not in words("common/services") and _is_a_plain_part(parts[-1]):
        parts.pop()
    is_listed = "".join(parts) in words("common/services") or _is_a_products_part(name) or _is_much_deployed(name)
    return (name.count("-") < _MOST_PARTS and is_listed) or _is_a_product(name)


def _is_much_deployed(name: str) -> bool:
    """`sealed-secrets` and `external-secrets`: the name of a program or of its makers, which many teams write."""
    is_its_makers = name in words("common/owners") and name in long_list("common/pairs")
    return is_its_makers or name in words("common/workloads")


def _is_a_products_part(name: str) -> bool:
    """`argocd-image-updater`: a published program that is named after the product which it serves."""
    parts = name.split("-")
    while len(parts) > 2 and not is_software("-".join(parts)) and _is_a_plain_part(parts[-1]):
        parts.pop()
    return len(parts) > 1 and parts[0] in words("products") and is_software("-".join(parts))


def _is_a_plain_part(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and is_generic(word) and word not in words("environments")


def _is_a_shared_account(name: str) -> bool:
    is_a_services = name in words("common/services") and is_an_application(name, could_be_a_login=True)
    is_listed = name in any_of("shared-accounts", "daemon-accounts", "common/workloads")
    is_a_daemons = bool(_A_DAEMONS.fullmatch(name)) and not (name[0] == "_" and is_coined(name[1:]))
    return is_listed or is_a_services or is_a_daemons or _is_a_product(name)


def _is_a_known_owner(name: str) -> bool:
    return name in any_of("public-owners", "products", "common/owners")


def _is_published(path: str) -> bool:
    owner, *rest = path.split("/")
    is_its_makers = owner in words("common/services") and is_an_application(owner, could_be_a_login=True)
    return is_its_makers or _is_a_known_owner(owner) or "/".join([owner, *rest[:1]]) in long_list("common/repositories")


def _is_a_publisher(name: str) -> bool:
    is_an_owner = _is_a_known_owner(name) or name in long_list("common/npm-scopes")
    return is_an_owner or _is_in_a_licence(name) or _SIGNS_CERTIFICATES.fullmatch(name) is not None


def _is_known_everywhere(name: str) -> bool:
    return name in _CONTINENTS or _is_in_a_licence(name) or AZURE_REGION.fullmatch(name) is not None


def _is_in_a_licence(name: str) -> bool:
    return _IN_GNU_LICENCES.fullmatch(name) is not None


def _is_a_public_project(name: str) -> bool:
    """Also the owner of a Java package, which is a domain written backwards."""
    owner = name.partition(".")[0]
    is_a_library = owner in long_list("common/teams-words") and is_software(owner)
    has_a_known_site = any(is_known_domain(owner + end) for end in _PACKAGE_ROOTS)
    return _is_a_product(name) or _is_a_known_owner(owner) or is_a_library or has_a_known_site


_PACKAGE_ROOTS = (".org", ".io", ".com", ".net")
# For each class: its list, and the strongest evidence that the list is believed against. `company: Oracle` is a
# customer, and a path on a team's own forge is the team's.
_LISTS: dict[str, tuple[Callable[[str], bool], Evidence]] = {
    Kind.HOST: (is_public_host, Evidence.SHAPE),
    Kind.EMAIL: (_is_nobodys, Evidence.SHAPE),
    Kind.USER: (_is_a_shared_account, Evidence.FIELD),
    Kind.SERVICE_ACCOUNT: (_is_a_shared_account, Evidence.FIELD),
    Kind.REPOSITORY: (_is_published, Evidence.FIELD),
    Kind.IMAGE: (_is_published, Evidence.FIELD),
    Kind.PROJECT: (_is_a_public_project, Evidence.POSITION),
    Kind.ORGANISATION: (_is_a_publisher, Evidence.POSITION),
    **dict.fromkeys((*PLACES, Kind.PERSON), (_is_known_everywhere, Evidence.POSITION)),
    Kind.STREET_ADDRESS: (_is_in_a_licence, Evidence.SHAPE),
    Kind.CLUSTER: (_is_a_product, Evidence.FIELD),
    **dict.fromkeys((Kind.NAMESPACE, Kind.RESOURCE), (_runs_a_service, Evidence.FIELD)),
}
