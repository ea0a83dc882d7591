"""The secrets that a workspace or an environment holds. Once known, one is withheld however a program prints it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from doublure.project.learning.handover import MAX_LENGTH
from doublure.project.learning.readings import Read
from doublure.recognisers.keys import Strength
from doublure.recognisers.secrets import asked
from doublure.recognisers.secrets.containers import is_a_setting
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.text.lexicon import is_rare, is_technical, split_words
from doublure.text.spans import Evidence
from doublure.values.classes import NAMES, Kind

# These are searched besides the files that are read for their names.
_KEPT_FOR_SECRETS = re.compile(
    r"(?i)(?:^|/)(?:\.env[\w.-]*|[^/]+\.env|\.(?:npmrc|pypirc|netrc|pgpass|my\.cnf|git-credentials|dev\.vars)"
    r"|[^/]*(?:secret|cred|passw|token|account|config|settings)[^/]*\.(?:jsonl?|xml|txt|php|py)"
    r"|(?:web|app)\.(?:\w+\.)?config"
    r"|credentials)$"
)
_MAY_BE_NAMED_FOR_ONE = re.compile(r"(?i)secret|pass|pw|token|key")
_GOES_WITH_ONE = re.compile(r"(?i)(?:id|name|user|login|hosts?|region|ur[il]|bucket|endpoint)\Z")
_REMARK = re.compile(r"(?m)^#+ .*")
_HAS_A_KEY = re.compile(r":|=[^=]")
_IS_A_MODEL = re.compile(r"(?i)[._-](?:example|sample|template|dist|tpl)\b")
_MAY_BE_NONE = re.compile(
    r" .* |,\w+,"  # a sentence, a list
    r"|@[\w.-]+\.[a-z]{2,6}\Z"  # an e-mail address
    r"|\A(?:[a-z]+[-_])+(?:key|password|secret|token)\Z"  # a secret's name
    r"|\A(?:[~.]{0,2}/(?![^.]*[+=])|[A-Za-z]:[\\/])"  # a path, such as a shell keeps in `PWD`
    r"|\A(?:[\W\d]+|(?:\w-\w)+)\Z"  # what any number or pattern could hold
)
_A_FEW_WORDS = re.compile(r"[a-z]+\d?(?:[-_./#:](?:[a-z]+\d?|\d{1,3})){1,2}")
_A_CLASS = re.compile(r"(?:[a-z_]+\d?\.){2,}[A-Z][A-Za-z]+")
_SHORTEST_WORD = 4
_HEAD = 8000
_SHORTEST = 8
_MOST_VERSIONS = 4


def is_kept_for_secrets(path: PurePath) -> bool:
    return _KEPT_FOR_SECRETS.search(path.as_posix()) is not None


def is_named_for_one(path: PurePath) -> bool:
    """As `secrets/db_password` and Rails's `master.key` are, which hold nothing else."""
    tail = "/".join(path.parts[-2:])
    is_named = _MAY_BE_NAMED_FOR_ONE.search(tail) is not None and asked.names_a_secret(tail)
    return is_named and not _GOES_WITH_ONE.search(path.stem)


def by_itself(text: str) -> Iterator[str]:
    """Of a file that is named for it. The file may also hold remarks, and the secret's last few versions."""
    lines = [line.strip().strip("\"'") for line in _REMARK.sub("", text[:_HEAD]).strip().splitlines() if line.strip()]
    if len(text) > _HEAD or len(lines) > _MOST_VERSIONS or any(len(line.split()) > 1 for line in lines):
        return
    if len(lines) > 1 and not all(map(_is_a_bare_token, lines)):
        return
    for line in lines:
        if asked.in_an_answer(line) and not is_a_setting(line):
            yield from telling(Read(line, ("password",)))


def _is_a_bare_token(line: str) -> bool:
    return not _HAS_A_KEY.search(line) and grade(line, 0, len(line)) is Grade.RANDOM


def is_a_model(path: PurePath) -> bool:
    """It shows what to fill in, as `.env.example` does."""
    return _IS_A_MODEL.search(path.name) is not None


def in_environment(variables: Mapping[str, str]) -> Iterator[str]:
    return (secret for name, value in variables.items() for secret in telling(Read(value, (name,))))


def opens_with_one(table: str) -> bool:
    """Most tables have none, and are long."""
    return bool(Read(table[:_HEAD]).secrets)


def telling(read: Read) -> Iterator[str]:
    """Only what is sure and looks like one, since nobody may ever read the place that would explain a mistake."""
    text = read.reading.view.text
    names = _names_in(read) if read.secrets else set()
    for secret, (start, end, _, evidence) in read.secrets:
        fits = _SHORTEST <= len(secret) <= MAX_LENGTH and secret.isprintable() and not _MAY_BE_NONE.search(secret)
        looks = grade(text, start, end, quoted=True) if fits and evidence > Evidence.GUESS else Grade.NOTHING
        if looks is Grade.RANDOM or (looks is Grade.MIXED and secret not in names and not _is_a_programs(secret)):
            yield secret


def _names_in(read: Read) -> set[str]:
    """In development, a database's password is often its name or its user's."""
    text = read.reading.view.text
    keyed = (one for kind in NAMES for one in read.classified.get(kind, ()))
    names = {field for field, sense in keyed if sense.strength > Strength.WEAK}
    names -= {field for field, _ in read.classified.get(Kind.SECRET, ())}
    return {text[field.start : field.end] for field in names}


def _is_a_programs(secret: str) -> bool:
    """`s3-backup` and `users#reset` are, and `winter-otter-lamp` is a passphrase."""
    parts = [part for part in split_words(secret) if len(part) >= _SHORTEST_WORD]
    is_in_words = _A_FEW_WORDS.fullmatch(secret) and not any(map(is_rare, parts)) and any(map(is_technical, parts))
    return bool(is_in_words or _A_CLASS.fullmatch(secret))
