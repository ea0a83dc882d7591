"""Engines on a scratch store, and what tests ask of masked text."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from doublure.policy import parse_policy
from doublure.project.project import open_project

HOST = "pg-main-prod-01.par.norvik.internal"
ADDRESS = "10.42.7.15"


@contextmanager
def scratch_project(policy="", detector=None):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_project(Path(folder), parse_policy(policy), detector=detector) as project,
    ):
        yield project


def left_in(masked, *parts):
    """The parts that still stand in `masked` as words, in any case."""
    return [part for part in parts if re.search(rf"(?i)(?<![a-z0-9]){re.escape(part)}(?![a-z0-9])", masked)]


def streamed(masker, pieces):
    stream = masker.stream()
    return "".join(map(stream.feed, pieces)) + stream.close()
