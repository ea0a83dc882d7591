"""A request past a limit is refused whole, whatever fills it, and the engine goes on."""

import base64
import time
from itertools import count

import pytest

from doublure.engine.engine import Piece
from doublure.text.allowance import Limits, TooMuchWorkError
from tests.support.engines import HOST, scratch_project

MANY = 3000
DENSE_TEXTS = {
    "escapes": "\\n" * MANY,
    "invisible characters": "a\u200b" * MANY,
    "one address": "10.1.2.3 " * MANY,
    "one IPv6 address": "fd00::1 " * MANY,
    "one city": "Lyon " * MANY,
    "a known word": "norvik " * MANY,
    "a known secret": "tr0ub4dor&3 " * MANY,
    "keys": "host=" * MANY,
    "a list": "hosts: " + "a," * MANY,
    "a list of strings": "hosts = [" + '"", ' * MANY,
    "a table": "name,host\n" + "a,\n" * MANY,
    "rows in SQL": "INSERT INTO t (id, host) VALUES " + "(1, 2), " * MANY,
    "a block of YAML": "kind: Secret\ndata:\n" + " a:\n" * MANY,
    "encoded texts": base64.b64encode(b"Nothing at all").decode().join([" "] * (MANY // 8)),
}


@pytest.fixture(scope="module")
def engine():
    with scratch_project() as project:
        project.engine.masker().mask(f"{HOST} password=tr0ub4dor&3")
        yield project.engine


def refusal(engine, limits, *texts):
    engine.limits, known = limits, set(engine.inventory())
    with pytest.raises(TooMuchWorkError) as refused:
        engine.masker().mask_all([Piece(text) for text in texts])
    assert set(engine.inventory()) == known
    return str(refused.value)


@pytest.mark.parametrize("text", DENSE_TEXTS.values(), ids=DENSE_TEXTS)
def test_whatever_a_text_is_full_of_counts(engine, text):
    assert "more than 2,000 values, keys and escapes" in refusal(engine, Limits(matches=2000), text)
    assert "norvik" not in engine.masker().mask(HOST)


def test_the_texts_of_a_request_count_together_and_each_request_starts_afresh(engine):
    texts = [f"{number}" + "%41" * 600 for number in range(4)]
    refusal(engine, Limits(matches=2000), *texts)
    assert [engine.masker().mask(text) for text in texts] == texts


def test_different_values_are_limited_and_repeats_are_not(engine):
    hosts = [f"db-{number}.wexlandy.fr" for number in range(6)]
    assert "more than 5 different private values" in refusal(engine, Limits(values=5), *hosts)
    assert "norvik" not in engine.masker().mask(f"{HOST}\n" * 100)


def test_one_endless_name_is_refused(engine):
    assert "1,000 characters" in refusal(engine, Limits(characters=1000), "a-" * 500 + "x.wexlandy.fr")


def test_time_runs_out(engine, monkeypatch):
    monkeypatch.setattr(time, "thread_time", count(step=100).__next__)
    assert "more than 60 s" in refusal(engine, Limits(), "nothing private")


def test_a_checkpoint_stops_the_work_with_or_without_limits(engine):
    def client_has_left():
        raise ConnectionError

    for engine.limits in (Limits(), None):
        with pytest.raises(ConnectionError):
            engine.masker(checkpoint=client_has_left).mask("db.quorlane.fr " * MANY)
    assert engine.masker().mask("quorlane") == "quorlane"


def test_the_name_models_time_is_not_counted(monkeypatch):
    class SlowDetector:
        spent = 0

        def detect(self, texts):
            self.spent += 1000
            return [[] for _ in texts]

    detector = SlowDetector()
    monkeypatch.setattr(time, "thread_time", lambda: detector.spent)
    with scratch_project(detector=detector) as project:
        project.engine.limits = Limits()
        assert "norvik" not in project.engine.masker().mask(f"Ask Zorblat about {HOST}")
    assert detector.spent


@pytest.mark.parametrize("line", ["password   x", "hostname   db", "PORT_HOST  on", "user,host", "| user | host |"])
def test_lines_that_could_each_be_a_header_are_read_a_few_times_at_most(engine, line):
    engine.limits = Limits(matches=40 * 500)
    assert engine.masker().mask(f"{line}\n" * 500).count("\n") == 500
