import json

import pytest
from typer.testing import CliRunner

from doublure.base.errors import InputError
from doublure_cli.main import build


def evaluate(tmp_path, *samples):
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, samples)))
    result = CliRunner().invoke(build(), ["eval", str(corpus), "--json", "--mistakes"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout)


def test_a_corpus_that_is_masked_passes(tmp_path):
    values = [{"class": "host", "value": "zeus"}, {"class": "secret", "value": "Wint3r!sComing"}]
    code, report = evaluate(tmp_path, {"text": "ssh zeus\nPASSWORD=Wint3r!sComing", "values": values, "keep": ["ssh"]})
    assert code == 0
    assert report["classes"]["host"] == {"values": 1, "recall": 1, "precision": 1, "round_trips": 1}
    assert report["classes"]["secret"]["round_trips"] == 1


def test_a_value_with_a_private_part_left_is_a_miss(tmp_path):
    value = {"class": "host", "value": "api.norvik.fr", "private": ["api", "norvik"]}
    code, report = evaluate(tmp_path, {"text": "see api.norvik.fr", "values": [value]})
    assert code == 1
    assert report["shortfalls"] == ["host: recall 0.0%, below 95%"]


def test_what_is_masked_without_a_label_costs_precision(tmp_path):
    code, report = evaluate(tmp_path, {"text": "at 10.1.2.3", "keep": ["10.1.2.3"]})
    assert (code, report["classes"]["ip"]["precision"], report["kept"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ({"txt": "a"}, "text Field required"),
        ({"text": "a", "values": [{"class": "hots", "value": "a"}]}, "unknown class"),
        ({"text": "a", "values": [{"class": "host", "value": "b"}]}, "not in the text"),
    ],
)
def test_a_bad_line_is_named(tmp_path, sample, cause):
    with pytest.raises(InputError, match=f"corpus.jsonl:2: .*{cause}"):
        evaluate(tmp_path, {"text": "fine"}, sample)
