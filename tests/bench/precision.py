"""How many lines of Python's standard library masking changes, in one project with the name model on.

A changed line is excused only if all that changed in it is an e-mail address, a URL, an IP address, a name under
.com, .org, .net, .edu or .gov, or a full name that the library credits somewhere (after "by", "Author", "Copyright" or
"Thanks to") and whose surname it never uses as a plain word.
The rule does not ask the product. It errs against it: a person who is cited but never credited, a surname alone,
a country and a real company all count as wrong changes. `--list` prints those lines.
"""

import re
import sys
import sysconfig
import tokenize
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

from doublure.engine.engine import Piece
from doublure_detector.embedded import load
from tests.support.engines import scratch_project

TARGET = 3
_LEFT_OUT = {"test", "tests", "idle_test", "site-packages", "dist-packages"}
_ADDRESS = (
    r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b(?:[a-z+]+://|www\.)[^\s'\"<>]+|\b(?:[\w-]+\.)+(?:com|org|net|edu|gov)\b"
    r"|\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[0-9a-fA-F]{4}:[0-9a-fA-F]{0,4}:[0-9a-fA-F:]*"
)
_NAME_WORD = r"[A-Z][^\W\d_A-Z]+(?:[-']?[A-Z][^\W\d_A-Z]+)?"
_CREDIT = re.compile(
    r"\b(?i:author\w*|copyright|thanks to|by)"
    rf"(?:\([cC]\)|[^A-Za-z\n])+({_NAME_WORD}(?: (?:[A-Z]\.|van|von|de))* {_NAME_WORD})"
)


def library():
    """The text of each module, in an order that is always the same."""
    root = Path(sysconfig.get_path("stdlib"))
    paths = [path for path in sorted(root.rglob("*.py")) if _LEFT_OUT.isdisjoint(path.relative_to(root).parts)]
    Random(0).shuffle(paths)
    for path in paths:
        # This one holds the paths of the machine that built Python.
        if not path.name.startswith("_sysconfigdata"):
            with tokenize.open(path) as source:
                yield str(path.relative_to(root)), source.read()


def excuses(texts):
    plain = {word for text in texts for word in re.findall(r"(?<= )[a-z]+(?= )", text)}
    credited = {name for text in texts for name in _CREDIT.findall(text)}
    # "Required by Python Software" credits nobody.
    names = {name for name in credited if name.split()[-1].lower() not in plain}
    return re.compile("|".join([_ADDRESS, *(rf"\b{re.escape(name)}\b" for name in sorted(names, reverse=True))]))


def is_excused(line, masked, excuse):
    return re.fullmatch(".+".join(map(re.escape, excuse.split(line))), masked) is not None


def changed_lines(text, masked):
    """Each line that changed, with what it became."""
    before, after = text.split("\n"), masked.split("\n")
    if len(before) == len(after):
        return [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    changes = [change for change in SequenceMatcher(None, before, after).get_opcodes() if change[0] != "equal"]
    return [(line, "") for _, start, end, _, _ in changes for line in before[start:end]]


def run() -> None:
    modules = dict(library())
    excuse = excuses(modules.values())
    lines = changed = wrong = 0
    with scratch_project(detector=load()) as project:
        masker = project.engine.masker()
        for name, text in modules.items():
            lines += text.count("\n")
            for line, masked in changed_lines(text, masker.mask_all([Piece(text)])[0].text):
                changed += 1
                if not is_excused(line, masked, excuse):
                    wrong += 1
                    if "--list" in sys.argv:
                        print(f"{name}\n  - {line.strip()}\n  + {masked.strip()}")
    print(f"Python's standard library: {len(modules)} files, {lines:,} lines")
    print(f"  lines changed in 1,000: {1000 * changed / lines:.2f} ({changed:,})")
    print(f"  less real names, addresses and URLs: {1000 * wrong / lines:.2f} ({wrong:,}; target {TARGET})")


if __name__ == "__main__":
    run()
