import hashlib
import math
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from doublure.base.errors import DetectorError, InputError
from doublure_detector.embedded import NameDetector
from doublure_detector.model import default, files
from doublure_detector.model.runtime import Runtime


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def hub(tiny_bert):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            file = tiny_bert / self.path.rpartition("/")[2]
            known = self.path.startswith("/team/tiny/resolve/")
            body = file.read_bytes() if known and file.is_file() else b""
            self.send_response(200 if body else 404)
            self.send_header("X-Error-Code", "" if body else "EntryNotFound" if known else "RepoNotFound")
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                server.downloads.append(file.name)
                self.wfile.write(body)

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.downloads = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def fetching(hub, name, tmp_path):
    script = f"from doublure_detector.model.files import obtain; print(obtain({name!r}).graph)"
    environment = {"HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    return subprocess.Popen([sys.executable, "-c", script], env=environment, text=True, stdout=-1, stderr=-1)


def by_the_book(weights, ids):
    """BERT's forward pass, as its paper gives it."""

    def linear(rows, name):
        return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(rows, name):
        centred = rows - rows.mean(-1, keepdims=True)
        return (
            centred / centred.std(-1, keepdims=True) * weights[f"{name}.LayerNorm.weight"]
            + weights[f"{name}.LayerNorm.bias"]
        )

    def softmax(rows):
        return np.exp(rows) / np.exp(rows).sum(-1, keepdims=True)

    layer = "bert.encoder.layer.0"
    word, position, kind = (
        weights[f"bert.embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    state = norm(word[ids] + position[: len(ids)] + kind[0], "bert.embeddings")
    heads = zip(
        *(np.hsplit(linear(state, f"{layer}.attention.self.{name}"), 2) for name in ("query", "key", "value")),
        strict=True,
    )
    mixed = np.hstack([softmax(query @ key.T / 2) @ value for query, key, value in heads])
    state = norm(state + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
    wide = linear(state, f"{layer}.intermediate.dense")
    wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
    return softmax(linear(norm(state + linear(wide, f"{layer}.output.dense"), f"{layer}.output"), "classifier"))


@pytest.mark.parametrize(("gpu", "tolerance"), [(True, 1e-5), (False, 0.02)])
def test_the_converted_graph_computes_bert_with_or_without_padding(tiny_bert, gpu, tolerance):
    sequences = [[2, 4, 5, 6, 7, 8, 9, 3], [2, 11, 10, 4, 4, 5, 3]]
    inputs = [{"input_ids": np.array(ids)} for ids in sequences]
    results = Runtime(files.obtain(str(tiny_bert), gpu).graph, gpu=False).classify(inputs)
    for ids, result in zip(sequences, results, strict=True):
        assert result == pytest.approx(by_the_book(load_file(tiny_bert / "model.safetensors"), ids), abs=tolerance)


def test_processes_that_fetch_at_once_download_once_and_later_ones_not_at_all(hub, tmp_path):
    outputs = [process.communicate() for process in [fetching(hub, "team/tiny", tmp_path) for _ in range(2)]]
    outputs.append(fetching(hub, "team/tiny", tmp_path).communicate())
    assert len({graph for graph, _ in outputs}) == 1
    assert os.path.isfile(outputs[0][0].strip())
    assert hub.downloads.count("model.safetensors") == 1
    assert sum("model.safetensors: 100%" in messages for _, messages in outputs) == 1


def test_a_failed_fetch_says_how_to_supply_a_folder_and_leaves_no_model(hub, tmp_path):
    _, messages = fetching(hub, "team/absent", tmp_path).communicate()
    assert "cannot fetch the model team/absent from the hub (404)" in messages
    assert "DOUBLURE_MODEL=DIR" in messages
    assert not list(tmp_path.glob(".cache/doublure/models/*/"))


def test_an_exported_folder_works_alone(tiny_bert, tmp_path, monkeypatch):
    files.export(str(tiny_bert), False, tmp_path / "out")
    tiny_bert.rename(tmp_path / "gone")
    monkeypatch.setenv("DOUBLURE_MODEL", str(tmp_path / "out"))
    detector = NameDetector()
    detector.warm()
    assert detector.model == str(tmp_path / "out")
    assert not (tmp_path / "cache").exists()


def test_the_default_is_made_only_from_the_embeddings_that_it_was_trained_on(tmp_path):
    other = np.random.default_rng(1).normal(size=(10, 768)).astype(np.float32)
    save_file({"distilbert.embeddings.word_embeddings.weight": other}, tmp_path / "model.safetensors")
    with pytest.raises(DetectorError, match="not the one that the name model was trained on"):
        default.assemble(tmp_path / "model.safetensors", tmp_path / "model.onnx")


def test_with_no_hub_the_default_says_how_to_supply_it_and_no_folder_passes_for_it(tiny_bert, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError

    tiny_bert.rename(tmp_path / files.DEFAULT_MODEL)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DOUBLURE_MODEL", raising=False)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(DetectorError, match=r"cannot fetch the model .* DOUBLURE_MODEL=DIR"):
        files.export(None, False, tmp_path / "out")


def test_the_trained_file_stays_small():
    assert files.TRAINED.stat().st_size < 10_000_000


def test_export_overwrites_nothing(tiny_bert):
    with pytest.raises(InputError, match="not empty"):
        files.export(str(tiny_bert), False, tiny_bert)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", "[", "no readable config.json"),
        ("config.json", '{"model_type": "t5"}', "neither model.onnx nor"),
        ("model.safetensors", "cut short", "is damaged"),
        ("model.onnx", "cut short", "cannot be loaded"),
    ],
)
def test_a_broken_folder_is_named(tiny_bert, file, content, cause):
    (tiny_bert / file).write_text(content)
    with pytest.raises(DetectorError, match=cause):
        NameDetector(str(tiny_bert)).warm()


def test_a_folder_that_an_earlier_version_made_of_the_default_is_refused(tiny_bert, tmp_path):
    config = files.export(str(tiny_bert), False, tmp_path / "carried").folder / "config.json"
    config.write_text(config.read_text().replace('"bert"', '"doublure-lstm-1"'))
    with pytest.raises(DetectorError, match="from another version of Doublure"):
        NameDetector(str(config.parent)).warm()


def test_a_model_with_no_name_labels_is_refused(tiny_bert):
    config = tiny_bert / "config.json"
    config.write_text(config.read_text().replace("PER", "NOUN"))
    with pytest.raises(DetectorError, match="not a named-entity model"):
        NameDetector(str(tiny_bert)).warm()


def test_a_missing_folder_is_not_looked_for_on_the_hub(tmp_path):
    with pytest.raises(DetectorError, match="neither a folder nor a hub name"):
        files.obtain(str(tmp_path / "absent"))
