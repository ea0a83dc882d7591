"""The packages that a workspace takes from a public registry, and whose names are therefore anyone's."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from doublure.text.lexicon import is_unknown_in_english, split_words

Lister = Callable[[str], Iterator[str]]

_FROM_NPM = re.compile(r"https://registry\.(?:npmjs\.org|yarnpkg\.com)/((?:@[\w.-]+/)?[\w.-]+)/-/")
_IN_PNPM = re.compile(r"(?m)^  '?/?((?:@[\w.-]+/)?[\w.-]+)[@/]\d[^\n]*:\n    resolution: \{integrity: [^,}]+\}")
_GEMS = re.compile(r"(?m)^GEM\n  remote: https://rubygems\.org/?\n  specs:\n((?:    .*\n)*+)")
_GEM = re.compile(r"(?m)^    ([\w.-]+) \(")
_TOML_NAME = re.compile(r'(?m)^name = "([\w.-]+)"')
_TOML_SOURCE = re.compile(r"(?m)^(?:source = |\[package\.source\])(.*)")
_PUBLIC_SOURCE = re.compile(r"https://(?:pypi\.org/|github\.com/rust-lang/crates\.io-index|index\.crates\.io)")
_PINNED = re.compile(r"(?m)^([\w.-]+)(?:\[[\w,-]+\])?[=~>]=")
_ANOTHER_INDEX = re.compile(r"(?m)^(?:-i|--(?:extra-)?index-url|-f|--find-links)\b")
_COORDINATES = re.compile(
    r"""<dependency>\s*<groupId>([\w.-]+)</groupId>\s*<artifactId>([\w.-]+)"""
    r"""|group: ['"]([\w.-]+)['"], name: ['"]([\w.-]+)"""
    r"""|['"]([a-z]+\.[\w.-]+):([\w.-]+)[:'"]|\bid\(? ?['"]([a-z]+\.[\w.-]+)"""
)
_GO_MODULE = re.compile(r"(?m)^(?:require)?\s+github\.com/([\w-]+/[\w.-]+)\S* v\d")
_GO_OWNER = re.compile(r"(?m)^module github\.com/([\w-]+)")
_ACTION = re.compile(r"(?m)^[ -]+uses: ['\"]?([\w-]+/[\w.-]+)(?!\S*/workflows/)[\w/-]*@")
_DOWNLOAD = re.compile(r"https://github\.com/([\w-]+/[\w.-]+)/releases/(?:latest/)?download/")


def _npm(text: str) -> Iterator[str]:
    for name in {*_FROM_NPM.findall(text), *_IN_PNPM.findall(text)}:
        yield from name.lstrip("@").split("/")


def _gems(text: str) -> Iterator[str]:
    return (name for specs in _GEMS.findall(text) for name in _GEM.findall(specs))


def _toml_lock(text: str) -> Iterator[str]:
    """Cargo and uv give a registry's package its source, and Poetry gives one only to the others."""
    for package in text.split("[[package]]")[1:]:
        name, source = _TOML_NAME.search(package), _TOML_SOURCE.search(package)
        if name and (_PUBLIC_SOURCE.search(source[1]) if source else "python-versions" in package):
            yield name[1]


def _requirements(text: str) -> Iterator[str]:
    return iter(() if _ANOTHER_INDEX.search(text) else _PINNED.findall(text))


def _composer(text: str) -> Iterator[str]:
    for package in text.split("\n        },"):
        if "https://packagist.org/" in package and (name := re.search(r'"name": "([\w.-]+/[\w.-]+)"', package)):
            yield from name[1].split("/")


def _maven(text: str) -> Iterator[str]:
    """A build does not say which repository has what. The team's own group is known from its sources."""
    for coordinates in _COORDINATES.findall(text):
        group, *artifact = filter(None, coordinates)
        yield from (*group.split("."), *artifact)


def _go(text: str) -> Iterator[str]:
    own = tuple(_GO_OWNER.findall(text))
    return (path.lower() for path in _GO_MODULE.findall(text) if not path.startswith(own))


def published_in(configuration: str) -> Iterator[str]:
    """GitHub runs no private action of another owner's, and a script cannot fetch a private release at this address."""
    return (path.lower() for found in (_ACTION, _DOWNLOAD) for path in found.findall(configuration))


_BY_NAME: tuple[tuple[re.Pattern[str], Lister], ...] = (
    (re.compile(r"package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml"), _npm),
    (re.compile(r"Gemfile\.lock"), _gems),
    (re.compile(r"(?:Cargo|uv|poetry)\.lock"), _toml_lock),
    (re.compile(r"(?:requirements|constraints)[\w.-]*\.txt"), _requirements),
    (re.compile(r"go\.mod"), _go),
    (re.compile(r"composer\.lock"), _composer),
    (re.compile(r"pom\.xml|build\.gradle(?:\.kts)?"), _maven),
)


def lister_of(path: PurePath) -> Lister | None:
    return next((lister for name, lister in _BY_NAME if name.fullmatch(path.name)), None)


def public_names(lister: Lister, text: str) -> Iterator[str]:
    """Only a path, or a name with a number or a rare word, could pass for a private one. That word is public too."""
    for name in sorted(set(lister(text.replace("\r\n", "\n")))):
        rare = [word for word in split_words(name) if is_unknown_in_english(word)]
        if "/" in name:
            yield name
        elif rare or any(map(str.isdigit, name)):
            yield from dict.fromkeys((name.lower(), *rare))
