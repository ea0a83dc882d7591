"""A backup that an earlier release wrote must open for good."""

import json
from base64 import b64decode
from pathlib import Path

from doublure.policy import Policy
from doublure.project.counters import Counters
from doublure.project.project import open_project
from doublure.project.sent import sent_texts
from tests.support.commands import doublure


def test_format_1_opens_whole_and_gives_the_same_surrogates(tmp_path):
    sample, key = json.loads((Path(__file__).parent / "samples/backup-1.json").read_text()), tmp_path / "old.key"
    key.touch(0o600)
    key.write_text("\n".join(sample["keyFile"]))
    doublure(tmp_path / "state", "restore-backup", "-", "--from-key", key, input=b64decode("".join(sample["backup"])))

    with open_project(tmp_path / "state", Policy()) as project:
        assert {question.kind for question in project.review.pending(Policy())} == {"host", "ip", "email"}
        assert [(one.actor, one.rule.zone) for one in project.review.history()] == [("officer", "docs.norvik.fr")]
        assert sample["masked"] in {sent.text for sent in sent_texts(project.store)}
        assert Counters(project.store).totals()["requests"] == 1
        assert project.log.verify().intact
        assert {"restore", "answer", "key-rotated", "backup"} < {entry.event for entry in project.log.entries()}
        assert project.engine.masker().restore(sample["masked"]) == sample["text"]
        assert project.engine.masker().mask(sample["text"]) == sample["masked"]
