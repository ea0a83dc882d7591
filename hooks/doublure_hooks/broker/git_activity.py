"""Commits, counted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple

from pydantic import Field

from doublure.base.errors import InputError
from doublure.base.repository import Repository
from doublure_hooks.broker.groups import folded, is_service_account
from doublure_hooks.broker.reach import SECONDS, Arguments, Reach

_PERIODS = {"year": "%Y", "month": "%Y-%m", "week": "%G-W%V", "weekday": "%u %A", "hour": "%H"}
# The last second of the year 9999. A commit can claim any time.
_LATEST = 253402300799


class GitActivity(Arguments):
    """Count a git repository's commits and authors, by period or by folder. Use this in place of a long `git log`."""

    path: str = "."
    """A repository, or a folder or file in one, to which the count is then limited."""
    revision: str = Field("HEAD", pattern=r"^\w[\w./~^@{}-]*$")
    """A branch, a tag or a range such as `v1..v2`."""
    since: date = date.min
    until: date = date.max
    """Author dates are in UTC, and both ends are included."""
    group_by: Literal["year", "month", "week", "weekday", "hour", "folder", "extension"] = "month"


class _Commit(NamedTuple):
    time: datetime
    author: str
    files: list[str]


def git_activity(asked: GitActivity, reach: Reach) -> dict[str, Any]:
    path = reach.path(asked.path)
    repository = Repository.around(path)
    if repository is None:
        raise InputError("is not in a git repository")
    inside = PurePosixPath(path.relative_to(repository.top))
    options = [] if asked.group_by in _PERIODS else ["--name-only", "--no-renames"]
    only = [str(inside)] if inside.parts else []
    log = repository.log("--format=%x00%at %aE", *options, asked.revision, "--", *only, seconds=SECONDS)
    groups: Counter[str] = Counter()
    authors: Counter[str] = Counter()
    for commit in _commits(log):
        if asked.since <= commit.time.date() <= asked.until:
            authors[commit.author] += 1
            groups.update(_labels(commit, asked.group_by, len(inside.parts)))
    services = [author for author in authors if is_service_account(author)]
    running_totals = accumulate(count for _, count in authors.most_common())
    return {
        "commits": authors.total(),
        "people": len(authors) - len(services),
        "service_accounts": len(services),
        "commits_by_service_accounts": sum(authors[author] for author in services),
        "authors_of_half_the_commits": next(
            (n for n, sum_ in enumerate(running_totals, 1) if 2 * sum_ >= authors.total()), 0
        ),
        **folded(groups, reach.min_group_size, most=300, by_label=asked.group_by in _PERIODS),
    }


def _commits(lines: Iterable[str]) -> Iterator[_Commit]:
    commit = None
    for line in lines:
        if line.startswith("\0"):
            if commit:
                yield commit
            seconds, _, author = line[1:].partition(" ")
            commit = _Commit(datetime.fromtimestamp(min(int(seconds or 0), _LATEST), UTC), author.lower(), [])
        elif commit and line:
            commit.files.append(line)
    if commit:
        yield commit


def _labels(commit: _Commit, group_by: str, depth: int) -> set[str]:
    """A commit counts once in each group that it touches."""
    files = map(PurePosixPath, commit.files)
    if group_by == "folder":
        return {"/".join(file.parent.parts[: depth + 1]) or "." for file in files}
    if group_by == "extension":
        return {file.suffix or "(none)" for file in files}
    return {commit.time.strftime(_PERIODS[group_by])}
