"""Whatever the text and however it is cut, restoring gives back what was masked."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.values.references import holds_reference
from tests.support.engines import ADDRESS, HOST, left_in, scratch_project, streamed

VALUES = [
    *(HOST, HOST.upper(), HOST.replace(".", "\\."), "PG_Main", "norvik", "NorVik", "norvik.fr", "norvik.co.uk"),
    *(ADDRESS, "10.42.0.0/16", "10-42-7-15", "010.042.007.015", "52.47.110.9", "15.7.42.10.in-addr.arpa", "10.42.7.*"),
    *("2a01:e0a:1f2:3::7", "FD12:3456:789A:1::1", "2a01:0e0a:01f2:3:0:0:0:07", "fe80::1c2:3ff:fe4:5%eth0"),
    *("mara.lindqvist@norvik.fr", "+33 6 44 71 20 93", "4532 0151 1283 0366", "3c:22:fb:9a:10:5e", "Müller"),
    *("cGctbWFpbi1wcm9kLTAxLnBhci5ub3J2aWsuaW50ZXJuYWw=", "12 rue des Lilas, 75011 Paris", "host: code"),
]
GLUE = [*' \n.-_/:@\\%0179aeZ"[]é', "\\n", "%2F", "\u200b", "\x1b[31m", ".example", "/24", "\ud83d", "＠", ", ", "\r\n"]


@pytest.fixture(scope="module")
def seasoned():
    """A masker that has issued a surrogate of every shape, and those surrogates."""
    with scratch_project() as project:
        masker = project.engine.masker()
        masker.mask("\n".join(VALUES))
        yield masker, [masker.mask(value) for value in VALUES]


def mixtures(fragments):
    return st.lists(st.sampled_from(fragments) | st.sampled_from(GLUE) | st.text(max_size=3), max_size=10).map("".join)


def cut(text, lengths):
    pieces, at = [], 0
    while at < len(text):
        pieces.append(text[at : (at := at + lengths[len(pieces) % len(lengths)])])
    return pieces


@given(data=st.data())
@settings(max_examples=400)
def test_any_mixture_of_values_and_surrogates_restores_exactly(seasoned, data):
    masker, surrogates = seasoned
    text = data.draw(mixtures(VALUES + surrogates))
    masked = masker.mask(text)
    assert holds_reference(masked) or masker.restore(masked) == text
    assert not left_in(masked, "norvik", "lindqvist")


@given(text=st.text(st.characters(codec=None)))
def test_any_text_restores_exactly(seasoned, text):
    masker, _ = seasoned
    assert masker.restore(masker.mask(text)) == text


@given(data=st.data(), lengths=st.lists(st.integers(1, 9), min_size=1, max_size=5))
@settings(max_examples=400)
def test_a_stream_restores_as_the_whole_does_however_it_is_cut(seasoned, data, lengths):
    masker, surrogates = seasoned
    reply = data.draw(mixtures(surrogates))
    assert streamed(masker, cut(reply, lengths)) == masker.restore(reply)


def test_every_shape_restores_one_character_at_a_time(seasoned):
    masker, surrogates = seasoned
    assert [streamed(masker, f"({surrogate})") for surrogate in surrogates] == [f"({value})" for value in VALUES]


@pytest.mark.parametrize("value", VALUES)
def test_the_only_surrogate_of_a_project_restores_one_character_at_a_time(masker, value):
    assert streamed(masker, masker.mask(value)) == value


def test_what_cannot_be_a_surrogate_is_not_held_back(seasoned):
    stream = seasoned[0].stream()
    deltas = ["The query ", "is slow, ", "and the fix is an index", " on that table.\n", "x" * 500]
    assert [stream.feed(delta) for delta in deltas] == deltas


def test_one_surrogate_that_would_be_misread_leaves_the_others_their_shape(masker):
    text = "peer 52.47.110.9\nmapped ::ffff:342f:6e0a/96\n"
    # Every surrogate of an odd address now lies in a network that was issued.
    masker.mask("".join(f"route 2a0{digit}::/23\n" for digit in "0248"))
    masked = masker.mask(text)
    assert re.match(r"peer \d+\.\d+\.\d+\.\d+\n", masked) and "342f" not in masked
    assert masker.restore(masked) == text
