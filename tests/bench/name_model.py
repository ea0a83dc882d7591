"""The name model's cost: beside an English transformer, on a table of customers, in memory, and on a GPU.

With DOUBLURE_BENCH_SETS (see `languages`) the prose is public sentences. Without, it is generated English.
"""

import os
import statistics
import time
from pathlib import Path
from random import Random

import psutil

from doublure.engine.engine import Piece
from doublure_detector.embedded import NameDetector
from tests.bench import languages, texts
from tests.support.engines import scratch_project

ENGLISH_MODEL = "dslim/distilbert-NER"
_SYLLABLES = "ba ker lin mo ra sen to vik dal gu ne ori ash pel wen".split()
_REQUEST = 2000


def prose():
    if not (folder := os.environ.get("DOUBLURE_BENCH_SETS")):
        return {"generated English": texts.prose(60_000, seed=1)}
    sets = {language: languages.read(Path(folder, file)) for language, file in languages.DEVELOPMENT.items()}
    return {
        "English": "\n".join(sentence.text for sentence in sets["en"][:700]),
        "nine sets": "\n".join(sentence.text for sentences in sets.values() for sentence in sentences[:70]),
    }


def customers(rows):
    random = Random(1)

    def word():
        return "".join(random.choices(_SYLLABLES, k=3)).title()

    lines = ["id,first_name,last_name,email,company,city,created"]
    for number in range(rows):
        first, last = word(), word()
        email = f"{first}.{last}@{word()}.com".lower()
        lines.append(f"{number},{first},{last},{email},{word()} Ltd,{word()},2025-03-{number % 28 + 1:02}")
    return "\n".join(lines)


def seconds_to_mask(detector, text):
    with scratch_project(detector=detector) as project:
        masker = project.engine.masker()
        masker.mask(texts.mixed(4000, seed=9))
        start = time.process_time()
        masker.mask_all([Piece(text)])
        return time.process_time() - start


def latency(detector):
    text = texts.prose(200 * _REQUEST, seed=2)
    requests = [text[at : at + _REQUEST] for at in range(0, len(text), _REQUEST)]
    times = []
    for request in requests:
        start = time.perf_counter()
        detector.detect([request])
        times.append(time.perf_counter() - start)
    start = time.perf_counter()
    detector.detect(requests)
    speed = len(text) / 1000 / (time.perf_counter() - start)
    slow = 1000 * statistics.quantiles(times, n=20)[-1]
    return f"{speed:.0f} KB a second in batches; P95 of a 2 KB request {slow:.0f} ms"


def run() -> None:
    ours = NameDetector(device="cpu", threads=1)
    ours.warm()
    samples = prose()
    seconds = {name: seconds_to_mask(ours, text) for name, text in samples.items()}
    print(f"resident, with the engine: {psutil.Process().memory_info().rss / 1e6:.0f} MB (target: at most 600)")

    english = NameDetector(ENGLISH_MODEL, "cpu", threads=1)
    english.warm()
    for name, text in samples.items():
        speed, ratio = len(text.encode()) / 1000 / seconds[name], seconds_to_mask(english, text) / seconds[name]
        print(f"prose, {name}: {speed:.0f} KB a CPU-second, {ratio:.1f} times {ENGLISH_MODEL} (target: at least 3)")

    table = customers(2000)
    cost, of_a_log = seconds_to_mask(ours, table), seconds_to_mask(ours, texts.logs(len(table), seed=1))
    print(f"2,000 customers: {cost:.1f} s, {cost / of_a_log:.1f} times as many bytes of log (target: at most 15)")

    print(f"one CPU thread, by the clock: {latency(ours)}")
    either = NameDetector()
    either.warm()
    why_not = f"not run, since {either.gpu_fault or 'this ONNX Runtime has no CUDA'}"
    print(f"GPU: {latency(either) if either.device == 'gpu' else why_not} (goal: 10 ms)")


if __name__ == "__main__":
    run()
