"""`python -m training SOURCES`: trains the multilingual network, and writes the model's file into the package."""

import argparse
import hashlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from doublure_detector.model.default import FOR_CHINESE, embeddings, standardised
from doublure_detector.model.files import BASE_MODEL, TRAINED
from doublure_detector.model.graph import Weights
from doublure_detector.model.pieces import Pieces
from training.mixture import Mixture
from training.network import Network, fit


class Stage(NamedTuple):
    epochs: int
    rate: float
    seed: int


# The second goes on from the first one's weights, as they would be shipped.
FIRST, SECOND = Stage(epochs=13, rate=0.004, seed=1), Stage(epochs=17, rate=0.003, seed=3)
_SHARE_OF_FIRST = 0.2


class Trainer:
    def __init__(self, sources: Path) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        base = np.concatenate(list(embeddings(Path(hf_hub_download(BASE_MODEL, "model.safetensors")))))
        self._embeddings = torch.from_numpy(standardised(base))
        self._mixture = Mixture(sources, Pieces(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).parent))
        with np.load(TRAINED) as shipped:
            for_chinese = {name: shipped[name] for name in shipped if name.startswith(FOR_CHINESE)}
        self._fixed = for_chinese | {
            "base": np.frombuffer(hashlib.sha256(base.tobytes()).digest(), np.uint8),
            "lexicon": np.frombuffer(_written(self._mixture.lexicon), np.uint8),
        }

    def run(self, stage: Stage, start: Mapping[str, Weights], output: Path) -> dict[str, Weights]:
        """Writes the file after each epoch, and returns the last weights."""
        torch.manual_seed(stage.seed)
        self._mixture.seed(stage.seed)
        network = Network(self._embeddings)
        network.load_state_dict({name: torch.tensor(tensor) for name, tensor in start.items()}, strict=False)
        for progress in fit(network, self._mixture.epoch, stage.epochs, stage.rate):
            self.write(network.shipped(), output)
            print(progress, flush=True)
        return network.shipped()

    def write(self, weights: Mapping[str, Weights], output: Path) -> None:
        np.savez_compressed(output, **weights, **self._fixed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that README.md describes")
    parser.add_argument("--start", type=Path, help="a trained file, whose weights take the place of the first stage")
    parser.add_argument("--output", type=Path, default=TRAINED)
    options = parser.parse_args()

    trainer = Trainer(options.sources)
    first = _weights(options.start) if options.start else trainer.run(FIRST, {}, options.output)
    second = trainer.run(SECOND, first, options.output)
    trainer.write(_blended(first, second), options.output)


def _blended(first: Mapping[str, Weights], second: Mapping[str, Weights]) -> dict[str, Weights]:
    """The two fits err in different places, and a point between them finds more names than the second alone."""
    return {
        name: (_SHARE_OF_FIRST * first[name].astype(np.float32) + (1 - _SHARE_OF_FIRST) * tensor).astype(np.float16)
        for name, tensor in second.items()
    }


def _weights(file: Path) -> dict[str, Weights]:
    with np.load(file) as stored:
        return {name: stored[name] for name in stored if not name.startswith(("base", "lexicon", FOR_CHINESE))}


def _written(lexicon: Mapping[str, int]) -> bytes:
    by_flags = defaultdict(list)
    for word, flags in sorted(lexicon.items()):
        by_flags[flags].append(word)
    return "".join(f"{flags} {' '.join(words)}\n" for flags, words in sorted(by_flags.items())).encode()


if __name__ == "__main__":
    main()
