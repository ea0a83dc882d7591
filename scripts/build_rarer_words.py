"""Rewrite the audit's list of rarer English words, which the name model takes for names: `Cannula`, `consignee`.

    python scripts/build_rarer_words.py DICTIONARIES

DICTIONARIES is /usr/share/dict, with Debian's `wamerican-large` and `wamerican-insane`.
"""

import sys
import textwrap
from pathlib import Path

from doublure.text.lexicon import is_common

TARGET = Path(__file__).parents[1] / "audit/doublure_audit/leaks/data/rarer-words.txt"
HEADING = """\
# Written by scripts/build_rarer_words.py, from SCOWL 2020.12.07: see core/doublure/data/SCOWL-LICENSE.txt.
# Its words up to size 70, less the common ones, plurals, and any that it also has as a proper name.
[words]
"""
# A shorter word is too likely to be a name in some language.
SHORTEST = 6


def main(dictionaries: Path) -> None:
    large, largest = (
        (dictionaries / f"american-english-{size}").read_text("utf-8").split() for size in ("large", "insane")
    )
    names = {word.lower() for word in largest if word[0].isupper()}
    plain = {word for word in large if word.isascii() and word.isalpha() and word.islower() and len(word) >= SHORTEST}
    rarer = {word for word in plain - names if not is_common(word)}
    singular = sorted(word for word in rarer if not (word.endswith("s") and word[:-1] in rarer))
    TARGET.write_text(HEADING + "\n".join(textwrap.wrap(" ".join(singular), 120)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
