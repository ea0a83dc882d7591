"""Values that are recognised late are counted, without checking all of a conversation again."""

import pytest

from doublure.engine.masker import Masker
from doublure.text.spans import Candidate
from doublure.values.classes import Kind


@pytest.fixture
def count(proxy, chat, counted):
    def after_another_turn():
        chat.say("more")
        proxy.status.relay().exposure.count()
        return counted("exposed")

    return after_another_turn


@pytest.fixture
def checked(monkeypatch):
    """The texts that have been checked in full."""
    texts, known = [], Masker.known
    monkeypatch.setattr(Masker, "known", lambda masker, text: texts.append(text) or known(masker, text))
    return texts


@pytest.mark.parametrize(
    ("earlier", "kind", "value"),
    [
        ("we call it quorvantel", Kind.HOST, "db-01.quorvantel.internal"),
        ("we call it brel%76anoq", Kind.HOST, "db-01.brelvanoq.internal"),
        ("try xk29vbq7mzt first", Kind.SECRET, "xk29vbq7mzt"),
        ("it is version 52.14.3.9", Kind.IP, "52.14.3.9"),
        ("it ends 4471 9920 38", Kind.NATIONAL_ID, "4471992038"),
        ("ask Жолудева", Kind.PERSON, "Жолудева"),
    ],
    ids=["a word", "an escaped word", "a secret", "an address", "a code", "another script"],
)
def test_a_value_that_is_learnt_after_a_count_is_found_in_older_text(proxy, chat, count, earlier, kind, value):
    chat.say(earlier)
    assert count() == 0
    proxy.project.engine.learn([Candidate(kind, value)])
    assert [count(), count()] == [1, 1]


def test_an_everyday_word_that_is_learnt_late_is_found_beside_an_exposed_one(proxy, chat, count):
    chat.say("we call it zelmorvak-window")
    proxy.project.engine.learn([Candidate(Kind.HOST, "db-01.zelmorvak.internal")])
    assert count() == 1
    proxy.project.engine.learn([Candidate(Kind.HOST, "window.zelmorvak.internal")])
    assert count() == 2


def test_older_text_is_not_checked_again_for_values_that_it_does_not_hold(chat, count, checked):
    chat.say("the first question")
    count()
    chat.say("ping db-01.halvexor.internal at 10.9.8.7 with password=vq83kzp1wm")
    count()
    count()
    assert sum("the first question" in text for text in checked) == 1


def test_a_value_that_the_policy_stops_opening_is_counted(proxy, chat, count, set_policy):
    proxy.project.engine.learn([Candidate(Kind.HOST, "db-01.trelmavik.internal")])
    set_policy(rules=[{"zone": "trelmavik.internal", "action": "open"}])
    chat.say("ping db-01.trelmavik.internal")
    before = count()
    set_policy()
    assert count() > before
