"""Runs the ONNX graph on a GPU or the CPU, in batches of like length."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from doublure.base.errors import DetectorError

Probabilities = NDArray[np.float32]

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# A CPU is fastest while a batch's activations fit its cache. A GPU wants all that it can be given.
_BATCH_TOKENS = {"cpu": 384, "gpu": 16_384}
_MOST_THREADS = 4
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def has_cuda() -> bool:
    """Whether this build of ONNX Runtime can use CUDA. Only opening a model shows whether a GPU answers."""
    return _CUDA in onnxruntime.get_available_providers()


class Runtime:
    def __init__(self, graph: Path, gpu: bool, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or _default_threads()
        options.log_severity_level = 4
        # Idle threads would otherwise spin, at the expense of the proxy beside them.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = _session(graph, options, gpu)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.device = "gpu" if _CUDA in self._session.get_providers() else "cpu"

    def classify(self, sequences: Sequence[Sequence[int]]) -> list[Probabilities]:
        """For each sequence of token ids, a row of label probabilities for each token."""
        results: dict[int, Probabilities] = {}
        for batch in _batches(sequences, _BATCH_TOKENS[self.device]):
            ids = np.zeros((len(batch), len(sequences[batch[-1]])), np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(sequences[index])] = sequences[index]
                mask[row, : len(sequences[index])] = 1
            given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            logits = self._session.run(None, {name: given[name] for name in self._inputs})[0]
            if not np.isfinite(logits).all():
                raise DetectorError("the name model gave a result that is not a number")
            weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
            results.update(zip(batch, weights / weights.sum(axis=-1, keepdims=True), strict=True))
        return [results[index][: len(sequence)] for index, sequence in enumerate(sequences)]


def _session(graph: Path, options: onnxruntime.SessionOptions, gpu: bool) -> onnxruntime.InferenceSession:
    """The runtime's own fallback is off: it would move to the CPU in mid-service, and not say so."""
    if gpu:
        # Without a driver or a device it raises one of several errors, which share no base.
        with suppress(Exception):
            onnxruntime.preload_dlls()
            return onnxruntime.InferenceSession(graph, options, providers=[_CUDA, _CPU], enable_fallback=False)
    return onnxruntime.InferenceSession(graph, options, providers=[_CPU], enable_fallback=False)


def _batches(sequences: Sequence[Sequence[int]], tokens: int) -> Iterator[list[int]]:
    """Indices, shortest first. A batch ends when it is full, or when more than a fifth of it would be padding."""
    batch: list[int] = []
    used = 0
    for index in sorted(range(len(sequences)), key=lambda index: len(sequences[index])):
        length = len(sequences[index])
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
