"""`python -m training SOURCES`: trains the default model, and writes its file into the package."""

import argparse
import hashlib
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from doublure_detector.model.default import embeddings, standardised
from doublure_detector.model.files import BASE_MODEL, TRAINED
from doublure_detector.model.graph import Weights
from doublure_detector.model.pieces import Pieces
from training.mixture import Mixture
from training.network import Network, fit


class Stage(NamedTuple):
    epochs: int
    rate: float
    with_contrasts: bool


# The second goes on from the first one's weights, as they would be shipped.
STAGES = (Stage(epochs=11, rate=0.004, with_contrasts=False), Stage(epochs=2, rate=0.001, with_contrasts=True))


class Trainer:
    def __init__(self, sources: Path) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        base = np.concatenate(list(embeddings(Path(hf_hub_download(BASE_MODEL, "model.safetensors")))))
        self._embeddings = torch.from_numpy(standardised(base))
        self._mixture = Mixture(sources, Pieces(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).parent))
        self._fixed = {
            "base": np.frombuffer(hashlib.sha256(base.tobytes()).digest(), np.uint8),
            "lexicon": np.frombuffer(_written(self._mixture.lexicon), np.uint8),
        }

    def run(self, stage: Stage, seed: int, start: Mapping[str, Weights], output: Path) -> dict[str, Weights]:
        """Writes the file after each epoch, and returns the last weights."""
        torch.manual_seed(seed)
        self._mixture.seed(seed)
        network = Network(self._embeddings)
        network.load_state_dict({name: torch.tensor(tensor) for name, tensor in start.items()}, strict=False)
        for progress in fit(network, partial(self._mixture.epoch, stage.with_contrasts), stage.epochs, stage.rate):
            np.savez_compressed(output, **network.shipped(), **self._fixed)
            print(progress, flush=True)
        return network.shipped()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that README.md describes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=TRAINED)
    options = parser.parse_args()

    trainer = Trainer(options.sources)
    weights: dict[str, Weights] = {}
    for seed, stage in enumerate(STAGES, options.seed):
        weights = trainer.run(stage, seed, weights, options.output)


def _written(lexicon: Mapping[str, int]) -> bytes:
    by_flags = defaultdict(list)
    for word, flags in sorted(lexicon.items()):
        by_flags[flags].append(word)
    return "".join(f"{flags} {' '.join(words)}\n" for flags, words in sorted(by_flags.items())).encode()


if __name__ == "__main__":
    main()
