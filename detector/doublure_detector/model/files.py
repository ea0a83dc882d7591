"""Finds the model's files, and fetches and converts them the first time."""

import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from doublure.base.errors import DetectorError, InputError

DEFAULT_MODEL = "doublure-multilingual"
# The default is made of this model's tokenizer and embeddings, and of the file that we trained.
BASE_MODEL = "distilbert/distilbert-base-multilingual-cased"
TRAINED = Path(__file__).with_name("multilingual.npz")
OWN_FAMILY = "doublure-lstm"
# Raise the number when the features change: an earlier network would misread them, and miss names in silence.
OWN_TYPE = f"{OWN_FAMILY}-3"
LEXICON, CHINESE_GRAPH, CHINESE_WORDS = "lexicon.txt", "chinese.onnx", "chinese.json"

# Raise it when the converter's output changes, so that older cached copies are left aside.
_CONVERSION = 1
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_QUANTISED = ("model.int8.onnx",)
_FLOAT = ("model.onnx", "onnx/model.onnx")
_WEIGHTS = "model.safetensors"
_DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt", "README.md")
_FROM_A_FOLDER = (
    "To supply it from a folder, run `doublure model fetch --output DIR` on a machine that reaches the hub, "
    "copy DIR here, and set DOUBLURE_MODEL=DIR"
)


class ModelFiles(NamedTuple):
    name: str
    folder: Path
    graph: Path


def obtain(model: str | None = None, gpu: bool = False) -> ModelFiles:
    """The model, ready to run. `model` is a hub name or a folder; by default DOUBLURE_MODEL, else ours."""
    name = _chosen(model)
    if (source := _folder(name)) and (graph := _graph_in(source, gpu)):
        return ModelFiles(name, source, graph)
    entry = _entry_name(name, gpu)
    cached = user_cache_path("doublure") / "models" / entry
    for folder in (_environment_models() / entry, cached):
        if graph := _graph_in(folder, gpu):
            return ModelFiles(name, folder, graph)
    return _prepare_once(name, gpu, cached)


def is_at_hand(model: str | None = None) -> bool:
    """Whether it is there with nothing to fetch, for one device or the other."""
    name = _chosen(model)
    homes = (_environment_models(), user_cache_path("doublure") / "models")
    folders = (home / _entry_name(name, gpu) for home in homes for gpu in (False, True))
    return _folder(name) is not None or any(_graph_in(folder, gpu=False) for folder in folders)


def export(model: str | None, gpu: bool, target: Path) -> ModelFiles:
    """Leave a folder that needs neither hub nor cache, for an image or a machine with no network."""
    name = _chosen(model)
    if target.is_dir() and any(target.iterdir()):
        raise InputError(f"{target} is not empty: name a new folder for the model")
    target.mkdir(parents=True, exist_ok=True)
    with _staging(target) as staged:
        _prepare(name, gpu, staged)
        for file in staged.iterdir():
            file.rename(target / file.name)
    return obtain(str(target), gpu)


def keep_in_environment(files: ModelFiles) -> None:
    """Link a cached model into the virtual environment, where it is found whatever HOME is."""
    if sys.prefix == sys.base_prefix or not files.folder.is_relative_to(user_cache_path("doublure")):
        return
    # A read-only environment loses nothing but this convenience.
    with suppress(OSError), _staging(_environment_models()) as staged:
        shutil.copytree(files.folder, staged, copy_function=_link_or_copy, dirs_exist_ok=True)
        staged.rename(_environment_models() / files.folder.name)


def read_config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        raise DetectorError(f"the model in {folder} has no readable config.json. {_FROM_A_FOLDER}") from None


def _chosen(model: str | None) -> str:
    name = model or os.environ.get("DOUBLURE_MODEL") or DEFAULT_MODEL
    if not _folder(name) and not _HUB_NAME.fullmatch(name):
        raise DetectorError(f"the model {name} is neither a folder nor a hub name. {_FROM_A_FOLDER}")
    return name


def _folder(name: str) -> Path | None:
    """A folder in the workspace cannot pass for the default by taking its name."""
    folder = Path(name).expanduser()
    return folder if name != DEFAULT_MODEL and folder.is_dir() else None


def _environment_models() -> Path:
    return Path(sys.prefix, "share", "doublure", "models")


def _entry_name(name: str, gpu: bool) -> str:
    if name == DEFAULT_MODEL:
        return f"{name}-{hashlib.sha256(TRAINED.read_bytes()).hexdigest()[:16]}-{_CONVERSION}"
    if (weights := Path(name).expanduser() / _WEIGHTS).is_file():
        identity = f"{weights.resolve()} {weights.stat().st_mtime_ns} {weights.stat().st_size}"
        name = f"folder/{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"
    return f"{name.strip('/').replace('/', '--')}-{'float' if gpu else 'int8'}-{_CONVERSION}"


def _graph_in(folder: Path, gpu: bool) -> Path | None:
    """Either precision runs on either device, but 8 bits are faster only on a CPU."""
    names = _FLOAT + _QUANTISED if gpu else _QUANTISED + _FLOAT
    return next((folder / name for name in names if os.path.isfile(folder / name)), None)


def _prepare_once(name: str, gpu: bool, folder: Path) -> ModelFiles:
    """One process does the work while the others wait, and the folder appears whole or not at all."""
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _graph_in(folder, gpu):
                # Whatever a killed process left behind.
                for stale in (folder, *folder.parent.glob(f".{folder.name}.*")):
                    shutil.rmtree(stale, ignore_errors=True)
                with _staging(folder.parent, f".{folder.name}.") as staged:
                    _prepare(name, gpu, staged)
                    staged.rename(folder)
    except OSError as error:
        raise DetectorError(f"cannot keep the model in {folder.parent}: {error.strerror}. {_FROM_A_FOLDER}") from None
    return obtain(str(folder), gpu)._replace(name=name)


@contextmanager
def _staging(parent: Path, prefix: str = ".") -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as scratch:
        staged = Path(scratch, "model")
        staged.mkdir()
        yield staged


def _prepare(name: str, gpu: bool, target: Path) -> None:
    from doublure_detector.model.convert import convert, convertible
    from doublure_detector.model.default import assemble

    source = _folder(name)
    if not source:
        source = target.parent / "download"
        _download(BASE_MODEL if name == DEFAULT_MODEL else name, source)
    if name == DEFAULT_MODEL:
        assemble(source / _WEIGHTS, target / _FLOAT[0])
        shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
        return
    config = read_config(source)
    if (source / _WEIGHTS).is_file() and convertible(config):
        print(f"Converting {name} to ONNX.", file=sys.stderr)
        convert(source / _WEIGHTS, config, target / (_FLOAT if gpu else _QUANTISED)[0], quantised=not gpu)
    elif graph := _graph_in(source, gpu):
        _link_or_copy(graph.resolve(), target / graph.name)
    else:
        raise DetectorError(f"the model {name} has neither model.onnx nor the {_WEIGHTS} of a BERT or DistilBERT")
    for file in (*_DESCRIPTIONS, LEXICON, CHINESE_GRAPH, CHINESE_WORDS):
        if (source / file).is_file():
            shutil.copyfile(source / file, target / file)


def _download(name: str, target: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from tqdm import tqdm  # type: ignore[import-untyped]

    from doublure_detector.model.convert import convertible

    def fetch(file: str) -> bool:
        # The hub's own bar shows only on a terminal, and an image's build has none.
        bar: Any = partial(tqdm, disable=file in _DESCRIPTIONS, mininterval=0.5)
        try:
            hf_hub_download(name, file, local_dir=target, tqdm_class=bar)
        except RemoteEntryNotFoundError:
            return False
        # The hub's client raises the errors of its HTTP library, the file system and its own.
        except Exception as error:
            reason = getattr(getattr(error, "response", None), "status_code", None) or "no answer"
            raise DetectorError(f"cannot fetch the model {name} from the hub ({reason}). {_FROM_A_FOLDER}") from None
        return True

    print(f"Fetching the name model {name}. This happens once.", file=sys.stderr)
    if not fetch("config.json"):
        raise DetectorError(f"the hub's {name} is not a model. {_FROM_A_FOLDER}")
    for file in _DESCRIPTIONS[1:]:
        fetch(file)
    any(map(fetch, (_WEIGHTS, *_FLOAT) if convertible(read_config(target)) else _FLOAT))


def _link_or_copy(source: str | Path, target: str | Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
