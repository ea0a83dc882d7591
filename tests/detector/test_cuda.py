"""Why CUDA cannot be used. The driver is a stand-in; `test_gpu` has the checks that need a card."""

import logging

import httpx
import pytest

from doublure.base.errors import DetectorError
from doublure_cli.detector_wiring import detector_service
from doublure_detector.embedded import NameDetector
from doublure_detector.model import cuda
from doublure_detector.service.app import Service
from doublure_proxy.listening import in_background


class Driver:
    def __init__(self, version=13_000, status=0, capability=(8, 9)):
        self.version, self.status, self.capability = version, status, capability

    def cuDriverGetVersion(self, result):
        result.contents.value = self.version

    def cuInit(self, _flags):
        return self.status

    def cuDeviceGetAttribute(self, result, attribute, _device):
        result.contents.value = self.capability[attribute - 75]


def installed(monkeypatch, driver):
    def load(name):
        if driver and name == "libcuda.so.1":
            return driver
        raise OSError(f"{name}: cannot open shared object file")

    monkeypatch.setattr(cuda, "CDLL", load)


@pytest.mark.parametrize(
    ("driver", "cause"),
    [
        (None, "not on the library path"),
        (Driver(version=12_040), "only CUDA 12.4: driver 580 or later"),
        (Driver(status=100), "shows no GPU"),
        (Driver(status=803), "CUDA error 803"),
        (Driver(capability=(7, 0)), "capability 7.0: 7.5 (Turing) or later"),
    ],
)
def test_says_what_is_wrong_with_the_driver_or_the_card(monkeypatch, driver, cause):
    installed(monkeypatch, driver)
    assert cause in cuda.driver_fault()


def test_with_a_sound_driver_it_names_the_library_that_is_missing(monkeypatch):
    installed(monkeypatch, Driver())
    assert cuda.driver_fault() is None
    assert "libcudart.so.13" in cuda.library_fault()


def test_a_missing_library_is_named_and_nothing_reaches_standard_output(tiny_bert, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("doublure_detector.model.runtime.has_cuda", lambda: True)
    monkeypatch.setattr("onnxruntime.preload_dlls", lambda: print("Failed to load libcudart.so.13"))
    installed(monkeypatch, Driver())
    either = NameDetector(str(tiny_bert), "auto")
    either.warm()
    assert "libcudart.so.13" in either.gpu_fault
    assert capsys.readouterr().out == ""


def test_gpu_refuses_and_auto_takes_the_cpu_and_both_say_why(tiny_bert, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("doublure_detector.model.runtime.has_cuda", lambda: True)
    installed(monkeypatch, Driver(version=12_040))
    with pytest.raises(DetectorError, match="told to use a GPU, but the driver supports only CUDA 12"):
        NameDetector(str(tiny_bert), "gpu").warm()

    either = NameDetector(str(tiny_bert), "auto")
    with caplog.at_level(logging.WARNING):
        either.warm()
    assert "cannot use a GPU: the driver supports only" in caplog.text
    with in_background(detector_service(Service(either, None, 8), "127.0.0.1:0", "127.0.0.1:0", None, 0)) as urls:
        ready, metrics = (httpx.get(f"{urls.probes}/{page}", trust_env=False) for page in ("readyz", "metrics"))
    assert (ready.json()["device"], ready.json()["gpu_fault"]) == ("cpu", either.gpu_fault)
    assert f'doublure_detector_gpu_fault{{cause="{either.gpu_fault}"}} 1.0' in metrics.text
