"""`python -m training SOURCES`: trains the default model, and writes its file into the package."""

import argparse
import hashlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from doublure_detector.model.default import embeddings, standardised
from doublure_detector.model.files import BASE_MODEL, TRAINED
from doublure_detector.model.pieces import Pieces
from training.mixture import Mixture
from training.network import Network, fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that README.md describes")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--start", type=Path, help="a trained file to go on from")
    parser.add_argument("--output", type=Path, default=TRAINED)
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    base = np.concatenate(list(embeddings(Path(hf_hub_download(BASE_MODEL, "model.safetensors")))))
    digest = hashlib.sha256(base.tobytes()).digest()
    network = Network(torch.from_numpy(standardised(base)))
    if options.start:
        with np.load(options.start) as earlier:
            network.load_state_dict({name: torch.tensor(earlier[name]) for name in network.state_dict()})
    pieces = Pieces(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).parent)
    mixture = Mixture(options.sources, pieces, options.seed)
    lexicon = _written(mixture.lexicon)
    fixed = {"base": np.frombuffer(digest, np.uint8), "lexicon": np.frombuffer(lexicon, np.uint8)}
    for progress in fit(network, mixture.epoch, options.epochs, options.rate):
        weights = {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
        np.savez_compressed(options.output, **weights, **fixed)
        print(progress, flush=True)


def _written(lexicon: Mapping[str, int]) -> bytes:
    by_flags = defaultdict(list)
    for word, flags in sorted(lexicon.items()):
        by_flags[flags].append(word)
    return "".join(f"{flags} {' '.join(words)}\n" for flags, words in sorted(by_flags.items())).encode()


if __name__ == "__main__":
    main()
