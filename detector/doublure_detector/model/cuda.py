"""Says why CUDA cannot be used. ONNX Runtime itself only moves to the CPU."""

import sys
from ctypes import CDLL, c_int, pointer

_DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
# What the pinned onnxruntime-gpu is built for.
_LEAST_CUDA, _LEAST_DRIVER = 13_000, 580
_LEAST_CAPABILITY = (7, 5)
_LIBRARIES = ("libcudart.so.13", "libcublasLt.so.13", "libcublas.so.13", "libcurand.so.10", "libcudnn.so.9")
_NO_DEVICE = 100
_CAPABILITY_ATTRIBUTES = (75, 76)


def driver_fault() -> str | None:
    """What is wrong with the driver or the card, if anything."""
    try:
        driver = CDLL(_DRIVER)
    except OSError:
        return f"NVIDIA's driver ({_DRIVER}) is not on the library path: check the pod's GPU limit and LD_LIBRARY_PATH"
    number = c_int()
    driver.cuDriverGetVersion(pointer(number))
    if number.value < _LEAST_CUDA:
        version = f"{number.value // 1000}.{number.value % 1000 // 10}"
        return f"the driver supports only CUDA {version}: driver {_LEAST_DRIVER} or later is needed"
    if status := driver.cuInit(0):
        return "the driver shows no GPU" if status == _NO_DEVICE else f"the driver fails to start (CUDA error {status})"
    capability = []
    for attribute in _CAPABILITY_ATTRIBUTES:
        driver.cuDeviceGetAttribute(pointer(number), attribute, 0)
        capability.append(number.value)
    if tuple(capability) < _LEAST_CAPABILITY:
        return f"the GPU has compute capability {capability[0]}.{capability[1]}: 7.5 (Turing) or later is needed"
    return None


def library_fault() -> str | None:
    """Which library is missing, if any. ONNX Runtime's own message buries that."""
    for library in _LIBRARIES:
        try:
            CDLL(library)
        except OSError as error:
            return f"a CUDA library cannot be loaded ({error}): install the `detector-cuda` extra"
    return None
