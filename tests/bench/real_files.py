"""What leaves, and what is changed for nothing, when other people's files are read as if they were ours.

DOUBLURE_REAL_FILES names a folder with one folder for each source: see tests/support/labelled.py for their form.
Each source gets a fresh project with default settings and the name model. It learns the checkout as `doublure run`
does, then masks the files one request after another. The same is then done in a worn project: one that has already
masked 2 MB of the metadata and changelogs of this machine's packages.
"""

import gzip
import os
import shutil
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from importlib.metadata import distributions
from itertools import zip_longest
from pathlib import Path

from doublure.engine.engine import Piece
from doublure.policy import parse_policy
from doublure.project.project import open_project
from doublure_cli.learning_apart import workspace_candidates
from doublure_detector.embedded import load
from tests.support.labelled import Source

VARIABLE = "DOUBLURE_REAL_FILES"
LEAK_TARGET_PERCENT = 3
CHANGE_TARGET_IN_1000 = 2
WEAR_BYTES = 2_000_000
# So that the wear comes from many packages.
_MOST_FROM_ONE_FILE = 20_000
_MOST_LINES_LISTED = 3
_ROW = "{:<22}{:>17}{:>9}{:>10}{:>20}{:>20}{:>11}{:>9}{:>9}"


def mixed_text():
    """Python packages' metadata and the system's changelogs in turn, up to WEAR_BYTES."""
    packages = sorted(distributions(), key=lambda package: package.name.lower())
    metadata = (package.read_text("METADATA") for package in packages if package.name != "doublure")
    changelogs = (
        gzip.decompress(path.read_bytes()).decode(errors="replace")
        for path in sorted(Path("/usr/share/doc").glob("*/changelog*.gz"))
        if path.is_file()
    )
    texts, size = {}, 0
    for pair in zip_longest(metadata, changelogs):
        for text in (whole[:_MOST_FROM_ONE_FILE] for whole in pair if whole):
            if size >= WEAR_BYTES:
                return list(texts)
            # Packages that are built from one source share a changelog.
            if text not in texts:
                texts[text] = None
                size += len(text.encode())
    sys.exit(f"This machine's packages hold only {size:,} bytes of such text: use --no-wear.")


def masked(state, detector, texts, candidates=()):
    """Each text as it is sent, one request each, and the CPU seconds that masking took."""
    with open_project(state, parse_policy(""), detector=detector) as project:
        project.engine.learn(candidates)
        start = time.process_time()
        sent = [project.engine.masker().mask_all([Piece(text)])[0].text for text in texts]
        return sent, time.process_time() - start


def read_through(source, state, detector, candidates):
    sent, seconds = masked(state, detector, [excerpt.as_read() for excerpt in source.excerpts], candidates)
    return [line for excerpt, text in zip(source.excerpts, sent, strict=True) for line in excerpt.beside(text)], seconds


def children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def measure(source, scratch, worn, detector):
    """The figures of one source, and its mistakes as lines to print, by their kind."""
    start = children_seconds()
    candidates = workspace_candidates(source.checkout)
    figures = Counter(learning=children_seconds() - start)
    lines, figures["masking"] = read_through(source, scratch / "fresh", detector, candidates)
    leaks, harmless = source.leaks(lines), source.harmless(lines)
    changed = [line for line in harmless if line.sent != line.real]
    for value in source.values:
        named = ["named"] if value.named and value.kind != "secret" else []
        for group in ("values", value.kind, *named):
            figures[group] += 1
            figures[group, "left"] += value in leaks
    figures.update(harmless=len(harmless), changed=len(changed))
    mistakes = {"leaks": list(map(show_leak, leaks.items())), "changes": list(map(show_change, changed)), "worn": []}
    if worn:
        lines, _ = read_through(source, shutil.copytree(worn, scratch / "worn"), detector, candidates)
        changed_worn = [line for line in source.harmless(lines) if line.sent != line.real]
        figures.update(worn_changed=len(changed_worn), worn_left=len(source.leaks(lines)))
        before = {line.place for line in changed}
        mistakes["worn"] = [show_change(line, "WORN") for line in changed_worn if line.place not in before]
    return figures, mistakes


def show_leak(leak):
    value, lines = leak
    heading = f"LEFT {value.kind}{' (named)' if value.named else ''} {value.text!r}, on {len(lines)} of the lines"
    return "\n".join([heading, *(f"    {line.place}: {line.sent.strip()}" for line in lines[:_MOST_LINES_LISTED])])


def show_change(line, heading="CHANGED"):
    return f"{heading} {line.place}\n    - {line.real.strip()}\n    + {line.sent.strip()}"


def row(name, figures, worn):
    def left(group):
        return f"{figures[group, 'left']}/{figures[group]}"

    def in_1000(key):
        return f"{figures[key]}/{figures['harmless']} {1000 * figures[key] / max(figures['harmless'], 1):5.1f}"

    return _ROW.format(
        name,
        f"{left('values')} {figures['values', 'left'] / max(figures['values'], 1):5.1%}",
        left("secret"),
        left("named"),
        in_1000("changed"),
        in_1000("worn_changed") if worn else "-",
        figures["worn_left"] if worn else "-",
        f"{figures['learning']:.1f}",
        f"{figures['masking']:.1f}",
    )


def options():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", help="the names of the sources to measure; by default, all")
    parser.add_argument(
        "--list",
        action="append",
        default=[],
        choices=["leaks", "changes", "worn"],
        help="print these mistakes with their lines; may be repeated. `worn` is the changes that wear adds",
    )
    parser.add_argument("--no-model", action="store_true", help="leave out the name model")
    parser.add_argument("--no-wear", action="store_true", help="leave out the worn project")
    return parser.parse_args()


def chosen_sources(folder, names):
    found = {path.parent.name: path.parent for path in sorted(folder.glob("*/labels.json"))}
    if not found:
        sys.exit(f"{VARIABLE}: no folder in {folder} holds a labels.json")
    if unknown := [name for name in names if name not in found]:
        sys.exit(f"no source is called {', '.join(unknown)}: there are {', '.join(found)}")
    return [Source(found[name]) for name in names or found]


def run() -> None:
    chosen = options()
    if not os.environ.get(VARIABLE):
        print(f"Real files: not measured. Set {VARIABLE} to a folder of labelled checkouts.")
        return
    sources = chosen_sources(Path(os.environ[VARIABLE]), chosen.sources)
    detector = None if chosen.no_model else load()
    total, rows = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        # What loads on first use is not charged to the first source.
        masked(Path(folder, "warm"), detector, ["Mara Lindqvist restarted pg-01.norvik.internal in Lyon."])
        worn = None if chosen.no_wear else Path(folder, "worn")
        if worn:
            masked(worn, detector, mixed_text())
        for source in sources:
            figures, mistakes = measure(source, Path(folder, "sources", source.name), worn, detector)
            total.update(figures)
            rows.append(row(source.name, figures, worn))
            for kind in chosen.list:
                for mistake in mistakes[kind]:
                    print(f"[{source.name}] {mistake}", flush=True)
    print(
        _ROW.format("Real files", "values", "secrets", "named", "harmless lines", "the same,", "values", "CPU s:", "")
    )
    print(_ROW.format("", "left", "left", "left", "changed, in 1,000", "worn", "left, worn", "learn", "mask"))
    print(*rows, row("total", total, worn), sep="\n")
    kinds = sorted({value.kind for source in sources for value in source.values})
    print("Left, by class:", ", ".join(f"{kind} {total[kind, 'left']}/{total[kind]}" for kind in kinds))
    print(
        f"Targets: at most {LEAK_TARGET_PERCENT}% of values, no secret and no named value left; "
        f"at most {CHANGE_TARGET_IN_1000} lines in 1,000 changed, and no more when worn."
    )


if __name__ == "__main__":
    run()
