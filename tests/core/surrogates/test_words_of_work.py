"""A known word spreads no further than it tells something about the team."""

import pytest

from doublure.text.spans import Candidate
from doublure.values.classes import Kind
from doublure.values.public import is_public
from tests.support.engines import scratch_project


def masked_after_learning(kind, value, text):
    with scratch_project() as project:
        project.engine.learn([Candidate(kind, value)])
        return project.engine.masker().mask(text)


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        (Kind.HOST, "wireless.quillon.fr", 'wirelessInterfaces = [ "wlp5s0" ];'),
        (Kind.HOST, "photos.quillon.fr", "rsync -a /media/photos/ ."),
        (Kind.REPOSITORY, "quillon/auctions", "SELECT * FROM auctions"),
    ],
)
def test_a_word_that_says_what_a_thing_is_for_stays_elsewhere(kind, value, text):
    assert masked_after_learning(kind, value, text) == text
    assert "quillon" not in masked_after_learning(kind, value, f"see {value}")


@pytest.mark.parametrize(
    ("kind", "value", "word"),
    [
        (Kind.HOST, "kestrel.quillon.fr", "kestrel"),
        (Kind.HOST, "www.wireless.fr", "Wireless"),
        (Kind.REPOSITORY, "quillon/kestrel", "kestrel"),
    ],
)
def test_a_code_name_and_an_owners_name_are_still_found_in_a_sentence(kind, value, word):
    assert word not in masked_after_learning(kind, value, f"We asked why {word} was slow.")


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (Kind.RESOURCE, "argocd-image-updater", True),
        (Kind.RESOURCE, "argocd-image-updater-config", True),
        (Kind.RESOURCE, "argocd-image-updater-quillon", False),
        (Kind.HOST, "gb.archive.ubuntu.com", True),
        (Kind.HOST, "hr.ubuntu.com", False),
        (Kind.HOST, "docker.elastic.co", True),
        (Kind.HOST, "docker.quillon.fr", False),
    ],
)
def test_what_a_publisher_has_named_is_public(kind, value, expected):
    assert is_public(kind, value) is expected
