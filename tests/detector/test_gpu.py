"""The CUDA path against the CPU's. These run only with the `detector-cuda` extra and a card."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from doublure_detector.embedded import NameDetector
from doublure_detector.model import cuda, files
from doublure_detector.model.runtime import Runtime, has_cuda
from doublure_detector.passages import Passages
from tests.bench import texts

pytestmark = pytest.mark.skipif(not has_cuda() or cuda.driver_fault() is not None, reason="needs a GPU")

PASSAGES = [
    *Passages([texts.prose(30_000, seed=3)]).distinct,
    "王小明在北京的办公室等你。",
    "山田太郎さんは大阪の支店にいます。",
    "Иванов написал Петровой из Казани.",
    "A",
]
ON_AUTO = """
from doublure_detector.embedded import NameDetector
detector = NameDetector()
assert detector.detect(["Ask Mara Lindqvist about it."])[0]
print(detector.device, detector.gpu_fault)
"""


@pytest.fixture(scope="module")
def on_gpu():
    return NameDetector(device="gpu")


def places(found):
    return [[name[:3] for name in names] for names in found]


def scores(found):
    return [name.score for names in found for name in names]


def test_it_finds_what_the_cpu_finds_with_the_same_scores(on_gpu):
    found, expected = on_gpu.tag(PASSAGES), NameDetector(device="cpu").tag(PASSAGES)
    assert on_gpu.device == "gpu"
    assert len(scores(expected)) > 100
    assert places(found) == places(expected)
    assert scores(found) == pytest.approx(scores(expected), abs=2e-5)


def test_neither_the_batch_nor_another_thread_changes_what_is_found(on_gpu):
    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda passage: on_gpu.tag([passage])[0], PASSAGES))
    together = on_gpu.tag(PASSAGES)
    assert places(alone) == places(together)
    assert scores(alone) == pytest.approx(scores(together), abs=2e-5)


@pytest.mark.parametrize("in_float", [True, False])
def test_a_teams_transformer_gives_what_it_gives_on_the_cpu(tiny_bert, tmp_path, monkeypatch, in_float):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    graph = files.obtain(str(tiny_bert), in_float).graph
    inputs = [{"input_ids": np.array([2, *range(4, end), 3])} for end in (5, 10, 11, 12)]
    runtime = Runtime(graph, gpu=True)
    assert runtime.device == "gpu"
    for found, expected in zip(runtime.classify(inputs), Runtime(graph, gpu=False).classify(inputs), strict=True):
        assert found == pytest.approx(expected, abs=1e-5 if in_float else 0.02)


@pytest.mark.parametrize(("cards", "said"), [("0", "gpu None"), ("", "cpu the driver shows no GPU")])
def test_auto_takes_a_card_if_it_is_shown_one(cards, said):
    environment = {**os.environ, "CUDA_VISIBLE_DEVICES": cards}
    run = subprocess.run([sys.executable, "-c", ON_AUTO], env=environment, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == said
