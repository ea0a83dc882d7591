"""Lines of code, configuration, changelogs and manuals, as examples of what holds no name."""

import random
import re
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path

from doublure_detector.model.features import Listed
from training.examples import UNSURE, Example, plain

_SUFFIXES = ".md .py .go .rb .java .ts .js .yml .yaml .tf .sh .json .xml .html .j2 .tpl .properties .sql .conf .rst"
_LINES_A_PROJECT = 14_000
_LINES_A_FILE = 250
_CREDITS = re.compile(r"(?i)author|copyright|\(c\)|©|thank|maintainer|contribut|credit|sponsor|written by|\bby [A-Z@]")
_WORDS = re.compile(r"[^\W\d_]{2,}")
_CAPITALISED_RUN = re.compile(r"[A-ZÀ-ÞА-Я][^\W\d_]*(?:[ .-]+[A-ZÀ-ÞА-Я][^\W\d_]*)*")
_NAMELIKE = Listed.GIVEN_NAME | Listed.FAMILY_NAME | Listed.PLACE
_HARMLESS = Listed.ORDINARY | Listed.TECHNICAL


def lines(sources: Path, listed: Mapping[str, int]) -> Iterator[Example]:
    """Mostly lines with a capital or a rare word, since the engine gives the model few others."""
    draw = random.Random(1)
    library = Path(sysconfig.get_path("stdlib"))
    projects = [sorted(project.rglob("*")) for project in sorted((sources / "code").iterdir())]
    for project in [*projects, sorted(library.glob("*.py"))]:
        found: dict[str, None] = {}
        for file in draw.sample(project, len(project)):
            if (
                file.suffix
                and file.suffix in _SUFFIXES.split()
                and file.is_file()
                and len(found) < _LINES_A_PROJECT * 3
            ):
                every = [line for line in file.read_text(errors="replace").splitlines() if 3 < len(line) < 240]
                most = _LINES_A_FILE * (8 if file.stem.upper() in ("CHANGELOG", "HISTORY") else 1)
                found |= dict.fromkeys(map(plain, draw.sample(every, min(len(every), most))))
        chosen = [line for line in found if _WORDS.search(line) and draw.random() < _interest(line, listed)]
        yield from (Example(line, _doubts(line, listed)) for line in chosen[:_LINES_A_PROJECT])


def _interest(line: str, listed: Mapping[str, int]) -> float:
    capitalised = re.findall(r"(?<![\w./])[A-Z][a-z]{2,}\b", line)
    if any(listed.get(word.lower(), 0) & (_NAMELIKE | Listed.ORDINARY) != Listed.ORDINARY for word in capitalised):
        return 1
    return 0.5 if not line.isascii() else 0.25 if capitalised else 0.1


def _doubts(line: str, listed: Mapping[str, int]) -> list[tuple[int, int, str]]:
    """These files do name some people and places."""

    def is_namelike(word: str) -> bool:
        flags = listed.get(word.lower(), 0)
        return bool(flags & _NAMELIKE and not flags & _HARMLESS and len(word) > 2)

    def is_doubtful(run: str) -> bool:
        words = _WORDS.findall(run)
        is_full_name = len(words) > 1 and listed.get(words[0].lower(), 0) & Listed.GIVEN_NAME
        is_credited = _CREDITS.search(line) and not all(listed.get(word.lower(), 0) & _HARMLESS for word in words)
        return bool(is_full_name or is_credited or any(map(is_namelike, words)))

    runs = [run.span() for run in _CAPITALISED_RUN.finditer(line) if is_doubtful(run[0])]
    return [(start, end, UNSURE) for start, end in runs]
