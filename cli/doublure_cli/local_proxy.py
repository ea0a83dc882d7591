"""A proxy on a workstation, which has the detector in its own process."""

from collections.abc import Iterator
from contextlib import contextmanager

from doublure.values.detection import Detector
from doublure_proxy.listening import in_background
from doublure_proxy.server import Running, running
from doublure_proxy.settings import Settings


def loaded_detector() -> Detector:
    """Loaded now, so that nothing is fetched while serving."""
    from doublure_detector.embedded import load

    detector = load()
    detector.warm()
    return detector


@contextmanager
def local_proxy(settings: Settings) -> Iterator[Running]:
    with in_background(running(settings, loaded_detector())) as proxy:
        yield proxy
