"""The private parts of URLs, repositories and container images."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.names.judging import named
from doublure.text.allowance import counted
from doublure.text.lexicon import words
from doublure.text.scanning import Scanner, Sieve
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.public import is_public_host

_SEGMENT = r"[\w.-]+"
# A template's hole may have spaces in it.
_HOLE = r"\$?\{\{[^}\n]{1,100}\}\}|<%=[^%\n]{1,100}%>"
_AUTHORITY = re.compile(
    rf'([a-z][a-z0-9+.-]{{0,30}})://(?:(?:{_HOLE}|([^\s/@:"]{{0,128}}))'
    rf'(?::(?:{_HOLE}|(?:(?!"[,}}\]])[^\s/]){{0,256}}))?@)?([\w.-]*)'  # JSON's next member is no password
)
_BUCKET_SCHEMES = ("s3", "s3a", "s3n", "gs", "gcs", "oss", "az", "abfs", "abfss", "wasb", "wasbs")
_NO_HOST = frozenset(
    "file unix sqlite data chrome vscode docker containerd cri-o aws gce azure "
    "source php phar salt classpath res resource asset content intent webpack otpauth".split()
)
_FORGES = (
    r"(?:(?:^|[^\w.-]|www\.|api\.|gist\.|codeload\.)github\.com|gitlab\.com|bitbucket\.org|codeberg\.org"
    r"|(?:raw|gist)\.githubusercontent\.com|dev\.azure\.com)"
)
_REGISTRIES = r"(?:docker\.io|ghcr\.io|lscr\.io|gcr\.io|quay\.io|pkg\.dev|ecr\.aws|registry\.gitlab\.com)"
_OWN_FORGE = r"\b(?:git|gitlab|github|gitea|forgejo|bitbucket|gerrit|scm)[\w-]*(?:\.[\w-]+){1,5}"
_OWN_REGISTRY = (
    r"(?:\b(?:cr|(?:registry|harbor|docker|images|artifactory|nexus|quay)[\w-]*)(?:\.[\w-]+){0,4}\.[\w-]{2,}"
    r"|\.azurecr\.io|\.ecr\.[\w-]+\.amazonaws\.com)(?::\d+)?"
)
# Where a forge's own pages begin.
_FORGE_PAGE = re.compile(
    r"\.git\b|/-(?!\w)|/(?:_git|blob|tree|issues|pulls?|commits?|merge_requests|releases|raw|info)\b"
)
_SITE_PAGES = frozenset("api advisories users explore help admin assets oauth healthz health".split())

_API_VERSION = re.compile(r"v\d(?:\.\d+)?")


class _Path:
    """A pattern whose group is a path: on a site where anyone can publish, or on a forge or a registry of one's own."""

    def __init__(self, kind: Kind, pattern: str, *, public_site: bool) -> None:
        self.kind, self.scanner, self.public_site = kind, Scanner(pattern), public_site


_PATHS = (
    _Path(Kind.REPOSITORY, rf"{_FORGES}[:/](?:repos/|orgs/|users/)?({_SEGMENT}(?:/{_SEGMENT})?)", public_site=True),
    _Path(Kind.REPOSITORY, rf"gitlab\.com[:/]({_SEGMENT}(?:/{_SEGMENT}){{2,5}})", public_site=True),
    _Path(Kind.REPOSITORY, rf"{_OWN_FORGE}(?::\d+/|[:/])({_SEGMENT}(?:/{_SEGMENT}){{1,5}})", public_site=False),
    _Path(
        Kind.REPOSITORY,
        rf"[@/][\w-]+(?:\.[\w-]+)*(?::\d+/|[:/])((?:[\w-]+/){{0,5}}{_SEGMENT})\.git\b",
        public_site=True,
    ),
    _Path(Kind.REPOSITORY, rf"(?:--repo[ =]|\bgh repo \w+ |\buses: )([\w-]+/{_SEGMENT})", public_site=True),
    _Path(Kind.REPOSITORY, rf"\.(?:azure|visualstudio)\.com:v3/({_SEGMENT}(?:/{_SEGMENT}){{2}})", public_site=True),
    _Path(Kind.REPOSITORY, rf"/_git/({_SEGMENT})", public_site=False),
    _Path(Kind.IMAGE, rf"{_REGISTRIES}/({_SEGMENT}(?:/{_SEGMENT}){{1,4}})", public_site=True),
    _Path(Kind.IMAGE, rf"{_OWN_REGISTRY}/({_SEGMENT}(?:/{_SEGMENT}){{0,4}})", public_site=False),
    _Path(
        Kind.IMAGE,
        rf"\.[a-z]+(?::\d+)?/([\w-]+(?:/{_SEGMENT}){{0,4}})(?::v?\d+\.\d|:latest|@sha256)",
        public_site=False,
    ),
    _Path(
        Kind.IMAGE,
        rf"""(?i:image|repository)(?:["']?[:=] *["']?| ["'])([\w-]+/{_SEGMENT})"""
        rf"|newName: ([\w-]+/{_SEGMENT})|- name: ([\w-]+/{_SEGMENT})\r?\n[\d\s]*(?:new(?:Name|Tag)|digest):"
        rf"""|(?:FROM|docker (?:pull|push)) ([\w-]+/{_SEGMENT})""",
        public_site=True,
    ),
)
_AFTER_A_SCHEME = re.compile(r"://(?=[\w:${<])")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*+\Z")
_LONGEST_SCHEME = 31
_SIEVE = Sieve([path.scanner for path in _PATHS])
_HOST_BEFORE = re.compile(r"([\w-]+(?:\.[\w-]+)+)(?::\d+/|[:/])\Z")


def find(view: View) -> Iterator[Finding]:
    for mark in counted(_AFTER_A_SCHEME.finditer(view.lower)):
        if scheme := _SCHEME.search(view.lower, max(0, mark.start() - _LONGEST_SCHEME), mark.start()):
            yield from _authority(view, scheme.start())
    if "/" in view.lower or ".git" in view.lower:
        for index in _SIEVE.matching(view.data):
            for start, end in _PATHS[index].scanner.ranges(view.data):
                yield from _path(view, start, end, _PATHS[index])


def _authority(view: View, start: int) -> Iterator[Finding]:
    url = _AUTHORITY.match(view.lower, start)
    if not url or url[1] in _NO_HOST:
        return
    if url[2]:
        yield from named(view, *url.span(2), Kind.USER, Strength.SURE, Evidence.POSITION)
    if not url[3] or view.lower.startswith(("$", "{", "%"), url.end()):
        return
    end = url.start(3) + len(url[3].rstrip(".-"))
    kind = Kind.BUCKET if url[1] in _BUCKET_SCHEMES else Kind.HOST
    yield from named(view, url.start(3), end, kind, Strength.SURE, Evidence.SHAPE)


def _path(view: View, start: int, end: int, rule: _Path) -> Iterator[Finding]:
    page = _FORGE_PAGE.search(view.lower, start, end)
    path = view.lower[start : page.start() if page else end].rstrip(".")
    owner = path.partition("/")[0]
    if owner in _SITE_PAGES or _API_VERSION.fullmatch(owner) or owner in words("placeholders"):
        return
    host = _HOST_BEFORE.search(view.lower, max(0, start - 100), start)
    if not rule.public_site and host and is_public_host(host[1]):
        return  # its paths are its own pages, and name no customer
    evidence = Evidence.POSITION if rule.public_site else Evidence.SHAPE
    yield from named(view, start, start + len(path), rule.kind, Strength.SURE, evidence)
