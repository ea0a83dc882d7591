"""Scores masked files against a source's labels, without asking the product what it found.

`labels.json` holds `source`, `commit`, `kind` and:

  files     {"path", "lines": [first, last]}, in the order that they are read. Without `lines`, the whole file.
  values    {"class", "value", "private", "named"}. `private` lists the parts that must not leave: by default, the
            whole value. `named` is true if a key, a column or a known position names the class.
  ordinary  The parts that are also ordinary words. These, and parts of one or two letters, count only on a line where
            the value stands as labelled. Any other part counts wherever it is a word or a piece of an identifier.
  unsure    Strings that it is as right to mask as to leave.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_EDGE = r"(?:(?<![^\W_])|(?![^\W_])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d]))"
_NUMBERED = re.compile(r"(\d+)\t(.*)")


@cache
def _word(part, any_case):
    return re.compile(f"{_EDGE}(?{'i' if any_case else ''}:{re.escape(part)}){_EDGE}")


def spans(part, text, any_case=True):
    """Where `part` stands as a word, or as a piece of `snake_case`, `camelCase` or `name42`."""
    return [found.span() for found in _word(part, any_case).finditer(text)] if part.lower() in text.lower() else []


@dataclass(frozen=True)
class Value:
    kind: str
    text: str
    parts: tuple[str, ...]
    named: bool


@dataclass(frozen=True)
class Line:
    place: str
    real: str
    sent: str


@dataclass(frozen=True)
class Excerpt:
    path: str
    lines: dict[int, str]

    def as_read(self):
        """As Claude Code's Read shows it."""
        return "\n".join(f"{number}\t{line}" for number, line in self.lines.items())

    def beside(self, masked):
        """Each line with what it became. A line that masking folded into an earlier one became nothing."""
        sent, number = {}, min(self.lines)
        for row in masked.split("\n"):
            if (numbered := _NUMBERED.fullmatch(row)) and int(numbered[1]) in self.lines:
                number, row = int(numbered[1]), numbered[2]
            sent[number] = sent.get(number, "") + row
        return [Line(f"{self.path}:{number}", real, sent.get(number, "")) for number, real in self.lines.items()]


class Source:
    """A folder that holds `checkout/` and `labels.json`."""

    def __init__(self, folder: Path):
        labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
        self.name = folder.name
        self.checkout = folder / "checkout"
        self.excerpts = [self._excerpt(file["path"], file.get("lines")) for file in labels["files"]]
        self.values = [
            Value(row["class"], row["value"], tuple(row.get("private", [row["value"]])), row.get("named", False))
            for row in labels["values"]
        ]
        self._ordinary = {word.lower() for word in labels.get("ordinary", [])}
        self._unsure = labels.get("unsure", [])

    def _excerpt(self, path, bounds):
        lines = (self.checkout / path).read_text(encoding="utf-8").removesuffix("\n").split("\n")
        first, last = bounds or (1, len(lines))
        return Excerpt(path, dict(enumerate(lines[first - 1 : last], first)))

    def leaks(self, lines):
        """Each value that left, with the lines that it left on."""
        found = {value: [line for line in lines if self._leaves(value, line)] for value in self.values}
        return {value: where for value, where in found.items() if where}

    def harmless(self, lines):
        """The lines that hold something, but nothing private or unsure."""
        return [
            line
            for line in lines
            if line.real.strip()
            and not any(spans(unsure, line.real) for unsure in self._unsure)
            and not any(self._holds(value, line.real) for value in self.values)
        ]

    def _is_ordinary(self, part):
        return len(part) < 3 or part.lower() in self._ordinary

    def _holds(self, value, text):
        return any(spans(part, text, any_case=not self._is_ordinary(part)) for part in (value.text, *value.parts))

    def _leaves(self, value, line):
        for part in value.parts:
            # A surrogate that happens to spell a real value tells nothing of it.
            if not spans(part, line.real):
                continue
            if not self._is_ordinary(part):
                elsewhere = 0
            elif spans(value.text, line.real, any_case=False):
                elsewhere = self._count(part, line.real.replace(value.text, " "))
            else:
                continue
            if self._count(part, line.sent) > elsewhere:
                return True
        return False

    def _count(self, part, text):
        """How often `part` stands in `text`, other than inside a longer string that is unsure."""
        excused = [span for unsure in self._unsure if len(unsure) > len(part) for span in spans(unsure, text)]
        return sum(
            not any(first <= start and end <= last for first, last in excused) for start, end in spans(part, text)
        )
