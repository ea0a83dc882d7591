"""The seam between one model API and the masking, replay and restoring that all of them share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from doublure.base.errors import DoublureError
from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.parts import Parts, Start
from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json

Headers = Mapping[str, str]


class Wrapper(NamedTuple):
    """For a route whose body holds an ordinary request inside it."""

    unwrap: Callable[[Json], Json]
    wrap: Callable[[bytes], bytes]


class Route(NamedTuple):
    method: str
    path: str
    """In Starlette's notation. Each parameter names something at the provider, such as a model or a project."""
    is_turn: bool = False
    """The model answers it, so it spends tokens and `doublure show` displays it."""
    wrapper: Wrapper | None = None


@dataclass(frozen=True)
class Dialect:
    routes: Sequence[Route]
    headers: Mapping[str, Shape]
    query: Mapping[str, Shape]
    """No other header or query parameter is sent at all."""
    check: Callable[[Json, ModelApi], None]
    """Refuses a request that cannot be cut into parts, or that has the provider connect to something."""
    naming: Callable[[Headers, Json], Naming]
    cut: Callable[[Start, Json], Parts]
    error: Callable[[DoublureError], tuple[int, Json]]
    """The status and body with which this API says that."""
    is_client: Callable[[Headers], bool]
    """Whether the headers are those of this API's clients, for a path that several APIs have, or none."""
