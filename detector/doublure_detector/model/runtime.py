"""Runs the ONNX graph on a GPU or the CPU, in batches of like length."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from doublure.base.errors import DetectorError
from doublure_detector.model import cuda

Probabilities = NDArray[np.float32]
# By the name of each of the graph's inputs, an array with a row for each token.
Inputs = Mapping[str, NDArray[Any]]

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# A CPU is fastest while a batch's activations fit its cache. A GPU wants all that it can be given.
_BATCH_TOKENS = {"cpu": 384, "gpu": 16_384}
# With TF32, the default, a word's chance moves by 0.0004 with what else is in its batch, and nothing is faster.
_FULL_PRECISION = {"use_tf32": "0"}
_MOST_THREADS = 4
_LONGEST_CAUSE = 300
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def has_cuda() -> bool:
    """Whether this build of ONNX Runtime can use CUDA. Only opening a model shows whether a GPU answers."""
    return _CUDA in onnxruntime.get_available_providers()


class Runtime:
    """If a GPU is asked for and cannot be had, it runs on the CPU, and `gpu_fault` says why."""

    def __init__(self, graph: Path, gpu: bool, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or _default_threads()
        options.log_severity_level = 4
        # Idle threads would otherwise spin, at the expense of the proxy beside them.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.gpu_fault: str | None
        session, self.gpu_fault = _on_gpu(graph, options) if gpu else (None, None)
        self._session = session or _session(graph, options, [_CPU])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.device = "gpu" if _CUDA in self._session.get_providers() else "cpu"
        self._threads = threads

    def beside(self, graph: Path) -> "Runtime":
        """For another graph, on the same device."""
        return Runtime(graph, self.device == "gpu", self._threads)

    def classify(self, sequences: Sequence[Inputs]) -> list[Probabilities]:
        """For each sequence, a row of label probabilities for each token."""
        lengths = [len(next(iter(sequence.values()))) for sequence in sequences]
        results: dict[int, Probabilities] = {}
        for batch in _batches(lengths, _BATCH_TOKENS[self.device]):
            given = _padded([sequences[index] for index in batch], [lengths[index] for index in batch])
            logits = self._session.run(None, {name: given[name] for name in self._inputs})[0]
            if not np.isfinite(logits).all():
                raise DetectorError("the name model gave a result that is not a number")
            weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
            results.update(zip(batch, weights / weights.sum(axis=-1, keepdims=True), strict=True))
        return [results[index][:length] for index, length in enumerate(lengths)]


def _on_gpu(graph: Path, options: onnxruntime.SessionOptions) -> tuple[Any, str | None]:
    """A session, or why there can be none."""
    if fault := cuda.driver_fault():
        return None, fault
    # It prints what it cannot load, and standard output may be masked text or a protocol.
    with redirect_stdout(sys.stderr):
        onnxruntime.preload_dlls()
    if fault := cuda.library_fault():
        return None, fault
    try:
        session = _session(graph, options, [(_CUDA, _FULL_PRECISION), _CPU])
    # Its errors share no base. No text has been read yet, so they can be quoted.
    except Exception as error:
        return None, f"ONNX Runtime cannot start CUDA: {' '.join(str(error).split())[:_LONGEST_CAUSE]}"
    return (
        (session, None) if _CUDA in session.get_providers() else (None, "ONNX Runtime did not load its CUDA provider")
    )


def _session(graph: Path, options: onnxruntime.SessionOptions, providers: list[Any]) -> onnxruntime.InferenceSession:
    """The runtime's own fallback is off: it would move to the CPU in mid-service, and not say so."""
    return onnxruntime.InferenceSession(graph, options, providers=providers, enable_fallback=False)


def _padded(sequences: Sequence[Inputs], lengths: Sequence[int]) -> Inputs:
    """One batch, with each way in which a graph may ask where the padding starts."""
    mask = np.arange(max(lengths)) < np.array(lengths)[:, None]
    batch: dict[str, NDArray[Any]] = {
        "attention_mask": mask.astype(np.int64),
        "token_type_ids": np.zeros(mask.shape, np.int64),
        "lengths": np.array(lengths, np.int32),
    }
    for name, first in sequences[0].items():
        batch[name] = np.zeros(mask.shape + first.shape[1:], first.dtype)
        batch[name][mask] = np.concatenate([sequence[name] for sequence in sequences])
    return batch


def _batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Indices, shortest first. A batch ends when it is full, or when more than a fifth of it would be padding."""
    batch: list[int] = []
    used = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        padded = length * (len(batch) + 1)
        if batch and (padded > tokens or padded > 1.25 * (used + length)):
            yield batch
            batch, used = [], 0
        batch.append(index)
        used += length
    if batch:
        yield batch


def _default_threads() -> int:
    """ONNX Runtime would count the host's cores, whatever a container's limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, _CPU_QUOTA.read_text().split())
    except (OSError, ValueError):
        return min(cores, _MOST_THREADS)
    return max(1, min(cores, _MOST_THREADS, quota // period))
