"""The detector itself. The service wraps this same class.

Presidio and the model take over a second to load, so neither is imported until a text needs it.
"""

import gc
import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from doublure.base.errors import DetectorError, DoublureError, InputError
from doublure.text.spans import Span
from doublure_detector.passages import Name, Passages

if TYPE_CHECKING:
    from doublure_detector.presidio import Analyzer
    from doublure_detector.recognisers import TeamRecognisers
    from doublure_detector.tagger import Tagger

DEVICES = ("auto", "gpu", "cpu")

_THRESHOLD = 0.5
# Bounds the memory that a long text takes.
_PASSAGES_AT_ONCE = 512
# A word that no list knows is looked up in each of them, and so loads them all.
_WARM_UP = "Ada Lovelace lived in London, and wrote to the Quenbrix office."

_log = logging.getLogger(__name__)


class NameDetector:
    """Finds people, organisations and places. Thread-safe, and keeps nothing of what it reads.

    What it finds in a sentence depends on that sentence alone, never on what else is in the batch.
    """

    def __init__(
        self,
        model: str | None = None,
        device: str = "auto",
        threads: int | None = None,
        recognisers: Path | None = None,
    ) -> None:
        if device not in DEVICES:
            raise InputError(f"the detector's device must be one of {', '.join(DEVICES)}")
        self.model = model
        self.device = device
        self.gpu_fault: str | None = None
        """Why a CUDA build runs on the CPU under `auto`."""
        self._threads = threads
        self._recognisers_file = recognisers or os.environ.get("DOUBLURE_RECOGNISERS")
        self._lock = threading.Lock()
        self._tagger: Tagger | None = None

    def warm(self) -> None:
        """Fetch and load everything now. `model` and `device` then say what is in use."""
        with _failing_closed():
            self.recognise([_WARM_UP])
            self._analyze(_WARM_UP, self.tag([_WARM_UP])[0])
        # Presidio and its libraries live for good, and a collection that walks them stalls a request by 0.1 s.
        gc.freeze()

    def detect(self, texts: Sequence[str]) -> list[list[Span]]:
        passages = Passages(texts)
        return [[Span(*name[:3]) for name in names] for names in passages.place(self.read(passages.distinct))]

    def has_recognisers(self) -> bool:
        return bool(self._recognisers)

    def recognise(self, texts: Sequence[str]) -> list[list[Span]]:
        with _failing_closed():
            return [self._recognisers.find(text) if self._recognisers else [] for text in texts]

    def read(self, passages: Sequence[str]) -> list[list[Name]]:
        """The names that Presidio accepts in each passage."""
        with _failing_closed():
            tagged = zip(passages, self.tag(passages), strict=True)
            return [self._analyze(passage, names) if names else [] for passage, names in tagged]

    def tag(self, passages: Sequence[str]) -> list[list[Name]]:
        """All that the model suggests, for a caller with an analyzer and a threshold of its own."""
        with _failing_closed():
            slices = (passages[at : at + _PASSAGES_AT_ONCE] for at in range(0, len(passages), _PASSAGES_AT_ONCE))
            return [names for some in slices for names in self._loaded().tag(some)]

    def _analyze(self, passage: str, names: Sequence[Name]) -> list[Name]:
        from doublure_detector.presidio import KINDS

        results = self._analyzer.analyze(passage, names)
        return [Name(result.start, result.end, KINDS[result.entity_type], result.score) for result in results]

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from doublure_detector.presidio import Analyzer

        return Analyzer(_THRESHOLD)

    @cached_property
    def _recognisers(self) -> "TeamRecognisers | None":
        if not self._recognisers_file:
            return None
        from doublure_detector.recognisers import TeamRecognisers

        return TeamRecognisers(Path(self._recognisers_file).expanduser())

    def _loaded(self) -> "Tagger":
        with self._lock:
            self._tagger = self._tagger or self._load()
            return self._tagger

    def _load(self) -> "Tagger":
        from doublure_detector.model.files import obtain
        from doublure_detector.model.runtime import Runtime, has_cuda
        from doublure_detector.tagger import Tagger

        if self.device == "gpu" and not has_cuda():
            raise DetectorError("told to use a GPU, but this ONNX Runtime has no CUDA: use the `detector-cuda` extra")
        gpu = self.device != "cpu" and has_cuda()
        files = obtain(self.model, gpu)
        with _failing_closed(f"the model in {files.folder} cannot be loaded"):
            runtime = Runtime(files.graph, gpu, self._threads)
            if self.device == "gpu" and runtime.gpu_fault:
                raise DetectorError(f"told to use a GPU, but {runtime.gpu_fault}")
            tagger = Tagger(files, runtime)
        self.model, self.device, self.gpu_fault = files.name, runtime.device, runtime.gpu_fault
        if self.gpu_fault:
            _log.warning("the name model cannot use a GPU: %s", self.gpu_fault)
        _log.info("loaded the name model %s on the %s", self.model, self.device.upper())
        return tagger


@cache
def load(model: str | None = None, device: str = "auto") -> NameDetector:
    """This process's detector. It returns at once: a server calls `warm` before it says that it is ready."""
    return NameDetector(model, device)


@contextmanager
def _failing_closed(message: str = "the detector failed") -> Iterator[None]:
    """A library's error may quote the text, so only its type is passed on."""
    try:
        yield
    except (DoublureError, ModuleNotFoundError):
        raise
    except Exception as error:
        raise DetectorError(f"{message} ({type(error).__name__})") from None
