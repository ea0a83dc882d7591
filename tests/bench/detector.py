"""The detector against default Presidio on mixed text, each on one core.

Default Presidio needs spaCy's en_core_web_lg, which is on no package index that we install from. Without it, the
baseline is an untrained spaCy pipeline with the same components, and the output says so.
"""

import importlib.util
import tempfile
import time
from functools import cache
from pathlib import Path

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_detector.embedded import NameDetector
from tests.bench import texts

SIZE = 40_000
TARGET = 6
SPACY_MODEL = "en_core_web_lg"
# As many as en_core_web_lg's components have.
LABELS = {"tagger": 50, "parser": 45, "ner": 18}


@cache
def default_presidio():
    """An `AnalyzerEngine` with Presidio's default recognisers, and a line that says which spaCy pipeline it has."""
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    import doublure_detector.presidio  # noqa: F401  (keeps Presidio offline)

    if importlib.util.find_spec(SPACY_MODEL):
        return AnalyzerEngine(), f"with {SPACY_MODEL}"
    engine = SpacyNlpEngine([{"lang_code": "en", "model_name": SPACY_MODEL}])
    engine.nlp = {"en": untrained_pipeline()}
    return AnalyzerEngine(nlp_engine=engine), f"with an untrained stand-in for {SPACY_MODEL}, which is not installed"


def untrained_pipeline():
    import spacy
    from spacy.cli.init_config import init_config

    spacy.util.fix_random_seed(1)
    config = init_config(lang="en", pipeline=list(LABELS), optimize="efficiency", silent=True)
    pipeline = spacy.util.load_model_from_config(config, auto_fill=True)
    for component, count in LABELS.items():
        for number in range(count):
            pipeline.get_pipe(component).add_label(f"L{number}")
    pipeline.initialize()
    return pipeline


def kilobytes_a_second(work, text):
    start = time.process_time()
    work(text)
    return len(text) / 1000 / (time.process_time() - start)


def run() -> None:
    detector = NameDetector(device="cpu", threads=1)
    start = time.process_time()
    detector.warm()
    print(f"load of Presidio and {detector.model}: {time.process_time() - start:.1f} s of CPU")
    presidio, which = default_presidio()
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder), Policy(), detector=detector) as project:
        ways = {
            "default Presidio": lambda text: presidio.analyze(text, "en"),
            "Doublure's detection": project.engine.masker().find,
            "the model on every line": lambda text: detector.detect([text]),
        }
        for work in ways.values():
            work(texts.mixed(4000, seed=9))
        print(f"KB a second of CPU; default Presidio is {which}")
        for seed, (kind, generate) in enumerate({**texts.KINDS, "mixed": texts.mixed}.items()):
            speeds = {name: kilobytes_a_second(work, generate(SIZE, seed)) for name, work in ways.items()}
            print(f"  {kind:10}" + ", ".join(f"{name} {speed:.0f}" for name, speed in speeds.items()))
    ratio = speeds["Doublure's detection"] / speeds["default Presidio"]
    print(f"detection on mixed text: {ratio:.1f} times default Presidio's throughput (target: at least {TARGET})")


if __name__ == "__main__":
    run()
