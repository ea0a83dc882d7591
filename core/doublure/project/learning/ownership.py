"""Which names a workspace shows to be the team's own. Such a name is private even where a list holds it for public."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from doublure.text.lexicon import (
    Rarity,
    any_of,
    is_coined,
    is_common,
    is_everyday,
    is_unknown_in_english,
    long_list,
    rarity,
    split_words,
    words,
)
from doublure.values.domains import anatomy
from doublure.values.public import is_known_domain, is_public_host

_ORIGIN = re.compile(
    r'(?m)^\[remote "origin"\]\s(?:[ \t].*\n)*?[ \t]*url *= *(?:\w+://)?(?:[^\s/]*@)?([\w.-]+)(?::\d+/|[:/])([\w./-]+)'
)
_SHARED_FORGE = re.compile(r"github\.com|gitlab\.com|bitbucket\.org|pypi\.org|docker\.io")
_JAVA_SOURCES = re.compile(
    r"(?:^|/)src/main/(?:java|kotlin|scala)/[a-z]{2,3}/(?:(?:ac|com?|edu|go[bv]|ne|net|org?|github)/)?([a-z]\w{3,})$"
)
_TWO_WORDS = re.compile(r"^([A-Z][a-z]+)([A-Z][a-z]+)$")
_SAYS_IT_IS_A_TEAM = re.compile(r"([a-z]{3,}?)-?(?:project|labs?|team|hq|inc|software|systems|official)")
_ACADEMIC = re.compile(r"\.(?:edu|gov|ac)(?:\.[a-z]{2})?$")
# A zone names several of its provider's.
_A_NAME_SERVER = re.compile(r"d?ns[0-9-]|[a-z]+\.ns\.")
_MADE_UP = re.compile(r"(?:your|my)?-?(?:company|domain|site|website|email|test|app|org|host|server)\.")
_LEAST_AUTHORS, _SHARE_OF_AUTHORS = 3, 0.3
_LEAST_HOSTS, _LEAST_HOSTS_IF_FAMOUS = 4, 12
_LEAST_FILES = 2
# More than these are a list of other people, which was copied.
_MOST_TIED = 3
_SHORTEST_NAME = 3


@dataclass
class Ownership:
    """Gathers the signs while a workspace is read."""

    _owners: set[str] = field(default_factory=set)
    _repositories: set[str] = field(default_factory=set)
    _domains: set[str] = field(default_factory=set)
    _authors: set[str] = field(default_factory=set)
    _files_by_mail_domain: Counter[str] = field(default_factory=Counter)
    hosts: set[str] = field(default_factory=set)
    """Each dotted host that its configuration names."""
    titles: set[str] = field(default_factory=set)
    """How prose writes an owner whose capitals show its words: `OakHack` as `Oak Hack`."""

    def add_git_config(self, config: str) -> None:
        """Only `origin` counts, since other remotes are often other people's."""
        if origin := _ORIGIN.search(config):
            written = origin[2].strip("/").partition("/")[0]
            host, (owner, *path) = origin[1].lower(), origin[2].lower().removesuffix(".git").strip("/").split("/")
            if is_public_host(host):
                self._owners |= {owner, *_acronyms(written), *_stem(owner)}
                self.titles.update(" ".join(parts) for parts in _TWO_WORDS.findall(written))
            else:
                self._domains.add(host)
            self._repositories.update(path[-1:])

    def add_author(self, line: str) -> None:
        if "@" in line and "noreply" not in line:
            self._authors.add(line.lower())

    def add_mail_domains(self, domains: Iterable[str]) -> None:
        """Those of one file."""
        self._files_by_mail_domain.update({domain for one in domains if (domain := registered(one))})

    def add_listed(self, values: Iterable[str]) -> None:
        """A person who lists a famous domain means it."""
        listed = {value.lower() for value in values}
        self._domains |= {value for value in listed if is_known_domain(value) and not _SHARED_FORGE.match(value)}

    def add_served(self, hosts: Iterable[str]) -> None:
        """A site that many projects link to is run by someone. A famous one is more likely on a list of exceptions."""
        famous = any_of("public-domains", "catalogue-domains", "mail-domains")
        self._domains |= {host for host in hosts if is_public_host(host) and registered(host) not in famous}

    def add_folder(self, path: PurePath) -> None:
        if root := _JAVA_SOURCES.search(path.as_posix()):
            self._owners.add(root[1])

    def names(self) -> list[str]:
        owners = {owner for owner in self._owners if owner not in any_of("placeholders", "roles")}
        named = owners | {name for name in self._repositories if not is_common(name) and name not in words("roles")}
        parts = (part for name in owners | self._repositories for part in name.split("-"))
        named |= {part for part in parts if len(part) > 4 and is_coined(part)}
        hosts = self.hosts | set(self._files_by_mail_domain) | {author.rpartition("@")[2] for author in self._authors}
        domains = {domain for host in hosts if (domain := registered(host)) and _is_called(host, named)}
        domains |= {*self._of_most_authors(), *self._of_many_hosts(), *filter(None, map(registered, self._domains))}
        domains |= set(self._of_most_mail())
        initials = (name for domain in domains for name in _short_parts(domain.partition(".")[0]) if "-" in domain)
        return sorted({*owners, *domains, *(name for name in initials if rarity(name) is Rarity.RARE)})

    def _of_most_mail(self) -> Iterator[str]:
        """A famous domain is more likely that of a service which the program writes to."""
        most = max(_LEAST_FILES, max(self._files_by_mail_domain.values(), default=0))
        tied = [domain for domain, files in self._files_by_mail_domain.items() if files == most]
        return (domain for domain in tied if len(tied) <= _MOST_TIED and not is_known_domain(domain))

    def _of_most_authors(self) -> Iterator[str]:
        counts = Counter(filter(None, (registered(author.rpartition("@")[2]) for author in self._authors)))
        least = max(_LEAST_AUTHORS, _SHARE_OF_AUTHORS * len(self._authors))
        return (domain for domain, count in counts.items() if count >= least)

    def _of_many_hosts(self) -> Iterator[str]:
        """Nobody else's configuration has several hosts of a domain that are not known to the public."""
        under: dict[str | None, int] = defaultdict(int)
        for host in self.hosts:
            under[registered(host)] += not (is_public_host(host) or _A_NAME_SERVER.match(host))
        least = {name: _LEAST_HOSTS_IF_FAMOUS if name and is_known_domain(name) else _LEAST_HOSTS for name in under}
        return (name for name, count in under.items() if name and count >= least[name])


def is_akin(name: str, own: Iterable[str]) -> bool:
    """Whether a name may be the team's too, as `norvik-labs` and `norviktools` are `norvik`'s."""
    stems = (word for one in own for word in (one, *split_words(one)) if word == one or is_unknown_in_english(word))
    return any(stem == name or (len(stem) > _SHORTEST_NAME and stem in name) for stem in stems)


def _stem(owner: str) -> Iterator[str]:
    """An account is called `qzvproject` or `norvik-labs` when the plain name was taken."""
    plain = _SAYS_IT_IS_A_TEAM.fullmatch(owner)
    if plain and not is_common(owner) and rarity(plain[1]) is Rarity.RARE:
        yield plain[1]


def _acronyms(owner: str) -> Iterator[str]:
    """A team goes by its initials, or by those in its account's name: `QuietZoneVentures`, `qzv-labs`."""
    parts = split_words(owner)
    short = _short_parts(owner.lower())
    initials = "".join(part[0] for part in parts if part in long_list("english"))
    found = [*short, initials] if len(initials) == len(parts) >= _SHORTEST_NAME else short
    return (name for name in found if not is_common(name) and not is_everyday(name))


def _short_parts(name: str) -> list[str]:
    return [part for part in name.split("-") if len(part) == _SHORTEST_NAME and part.isalpha()]


def registered(host: str) -> str | None:
    private, is_registered = anatomy(host)
    domain = ".".join(host.split(".")[private - 1 :])
    is_made_up = "example" in domain or _MADE_UP.match(domain)
    return domain if is_registered and domain not in words("mail-domains") and not is_made_up else None


def _is_called(host: str, names: set[str]) -> bool:
    """Whether a host's domain has one of the names. A department has the zone just below its university's."""
    private = anatomy(host).private
    first = private - 2 if private > 1 and _ACADEMIC.search(host) else private - 1
    labels = {label.replace("-", "") for label in host.split(".")[first:private]}
    labels |= {joint.join(host.split(".")[private - 1 :]) for joint in ("", "dot")}
    return any(len(name) >= _SHORTEST_NAME and name.replace("-", "") in labels for name in names)
