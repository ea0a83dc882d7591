import json

import pytest

from tests.support.labelled import Source


@pytest.fixture
def score(tmp_path):
    def score(real, sent, **labels):
        (tmp_path / "checkout").mkdir()
        (tmp_path / "checkout/notes").write_text(real)
        (tmp_path / "labels.json").write_text(json.dumps({"files": [{"path": "notes"}], **labels}))
        source = Source(tmp_path)
        lines = source.excerpts[0].beside(sent)
        changed = [line.real for line in source.harmless(lines) if line.sent != line.real]
        return [value.text for value in source.leaks(lines)], changed

    return score


@pytest.mark.parametrize(
    ("text", "leaves"),
    [("NORVIK_URL", True), ("getNorvikClient", True), ("norvik2", True), ("norviking", False)],
)
def test_a_value_leaves_as_a_word_or_a_piece_of_an_identifier(score, text, leaves):
    left, _ = score(text, f"1\t{text}", values=[{"class": "organisation", "value": "norvik"}])
    assert bool(left) is leaves


@pytest.mark.parametrize(("sent", "leaves"), [("Mara Gelbi", False), ("Tovu Stone", True)])
def test_an_ordinary_word_leaves_only_where_its_value_stood(score, sent, leaves):
    values = [{"class": "person", "value": "Mara Stone", "private": ["Stone"]}]
    left, _ = score("Mara Stone\na stone", f"1\t{sent}\n2\ta stone", values=values, ordinary=["stone"])
    assert bool(left) is leaves


def test_a_change_counts_only_on_a_line_with_nothing_private_or_unsure(score):
    values = [{"class": "host", "value": "kw-01"}]
    scored = score("kw-01\nin France\nredis", "1\tzo-01\n2\tin Gelbi\n3\ttovu", values=values, unsure=["France"])
    assert scored == ([], ["redis"])


def test_the_lines_after_a_folded_secret_keep_their_places(score):
    values = [{"class": "secret", "value": "abc", "private": ["abc", "def"]}]
    assert score("abc\ndef\nend", "1\twithheld\n3\tend", values=values) == ([], [])
