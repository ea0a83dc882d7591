"""One run's labels, and the tools and posts that go by them."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec, overload

from pydantic_core import to_jsonable_python

from doublure.api.arguments import spelt_for_a_tool
from doublure.api.errors import RealValueError, ToolError, UnknownLabelError, UnlabelledError
from doublure.api.fragments import fragments
from doublure.base import exact_json
from doublure.base.errors import InputError
from doublure.engine.engine import Engine, Masker, Piece
from doublure.engine.labels import Labels
from doublure.engine.masking import json_values
from doublure.engine.masking.documents import UNTRUSTED
from doublure.engine.posts import known_kinds, post_kinds, recognised_kinds
from doublure.project import sent
from doublure.project.accesslog.restores import Restores
from doublure.text.edits import Coverage, apply
from doublure.text.lookalikes import readings
from doublure.text.spans import Candidate
from doublure.values.classes import PLACES, Kind
from doublure.values.references import holds_reference

P = ParamSpec("P")
Given = tuple[Candidate, ...]

_WHEREABOUTS = PLACES | {Kind.IP, Kind.STREET_ADDRESS, Kind.POSTAL_CODE, Kind.COORDINATE}
_TOO_PLAIN_TO_FIND = PLACES | {Kind.POSTAL_CODE, Kind.COORDINATE, Kind.PERSON}


class Run:
    """Holds the only mapping from its labels to real values. Safe across threads. `open_run` makes one."""

    def __init__(self, engine: Engine, scope: str, restores: Callable[[Masker], Restores] | None = None) -> None:
        self._engine, self._scope, self._restores = engine, scope, restores
        self._masker = engine.masker(scope, isolated=True)
        self._labels = Labels(engine.policy)

    @overload
    def mask(self, value: str) -> str: ...
    @overload
    def mask(self, value: object) -> Any: ...
    def mask(self, value: object) -> Any:
        """A text or a JSON value, labelled. A dataclass, a pydantic model and the like are made JSON first."""
        return self._masker.mask_json(_as_json(value))

    @overload
    def restore(self, value: str) -> str: ...
    @overload
    def restore(self, value: object) -> Any: ...
    def restore(self, value: object) -> Any:
        """Each label as its value was first spelt, for a person to read. Anything else stays as it is."""
        self._catch_up()
        self._note_restored(value := _as_json(value))
        return self._masker.restore_json(value)

    def resolve(self, arguments: object) -> Any:
        """A tool's arguments with real values for labels. Raises `RealValueError` or `UnknownLabelError`."""
        return self.resolve_call(arguments)[0]

    def mask_answer(self, value: object, given: Given) -> Any:
        """As `mask`, for what a tool says after it was `given` some values."""
        return self._masker.mask_json(_as_json(value), echoes=given)

    def resolve_call(self, arguments: object) -> tuple[Any, Given]:
        """As `resolve`, with those of the values that would not be found again if the tool repeated them."""
        arguments = _as_json(arguments, convert=False)
        pieces = _pieces(arguments)
        # What this run has seen plays no part here, or a refusal would confirm a guess.
        if self._recognised(pieces) or self._holds_a_fragment(arguments):
            raise RealValueError
        self._catch_up()
        for piece in pieces:
            self._require_issued(piece.text)
        self._note_restored(arguments)
        given: dict[Candidate, None] = {}
        return json_values.rebuilt(arguments, lambda text, _: self._for_a_tool(text, given)), tuple(given)

    @overload
    def wrap(self, tool: Callable[P, Coroutine[Any, Any, object]]) -> Callable[P, Awaitable[Any]]: ...
    @overload
    def wrap(self, tool: Callable[P, object]) -> Callable[P, Any]: ...
    def wrap(self, tool: Callable[P, Any]) -> Callable[P, Any]:
        """`tool`, taking labels and returning labelled JSON. Whatever it raises becomes a masked `ToolError`."""
        signature = inspect.signature(tool)

        def resolved(*args: Any, **kwargs: Any) -> tuple[inspect.BoundArguments, Given]:
            call = signature.bind(*args, **kwargs)
            arguments, given = self.resolve_call(call.arguments)
            call.arguments.update(arguments)
            return call, given

        @wraps(tool)
        def wrapped(*args: P.args, **kwargs: P.kwargs) -> Any:
            call, given = resolved(*args, **kwargs)
            try:
                result = _as_json(tool(*call.args, **call.kwargs))
            except Exception as error:
                result = _Failure(error)
            return self._outcome(result, given)

        @wraps(tool)
        async def awaited(*args: P.args, **kwargs: P.kwargs) -> Any:
            call, given = await asyncio.to_thread(resolved, *args, **kwargs)
            try:
                result = _as_json(await tool(*call.args, **call.kwargs))
            except Exception as error:
                result = _Failure(error)
            return await asyncio.to_thread(self._outcome, result, given)

        return awaited if inspect.iscoroutinefunction(tool) else wrapped

    def check_post(self, message: object) -> None:
        """Raise `UnlabelledError` if a text or a JSON payload holds anything that the policy would label."""
        self._catch_up()
        if kinds := post_kinds(self._masker, _pieces(_as_json(message)), self._labels):
            raise UnlabelledError("the post", kinds)

    def check_output(self, output: object) -> None:
        """As `check_post`, for what a live tool returned. No address or place passes, even one the policy opens."""
        self._catch_up()
        pieces = _pieces(_as_json(output))
        texts = (piece.text for piece in pieces)
        if kinds := self._recognised(pieces, always=_WHEREABOUTS) | known_kinds(self._masker, texts):
            raise UnlabelledError("the tool's output", kinds)

    def _note_restored(self, value: Any) -> None:
        if self._restores:
            self._restores(self._masker).note(value)

    def _for_a_tool(self, text: str, given: dict[Candidate, None]) -> str:
        edits = []
        for start, end, _ in self._masker.surrogates(text):
            kind, first_seen = text[start + 1 : end].rpartition("-")[0].lower(), self._masker.restore(text[start:end])
            edits.append((start, end, real := spelt_for_a_tool(kind, first_seen, text, start, end)))
            if kind in _TOO_PLAIN_TO_FIND and len(real) > 1:
                given[Candidate(kind, real)] = None
        return apply(text, edits)

    def _outcome(self, result: Any, given: Given) -> Any:
        # This is called outside the `except`, so that no traceback leads back to the real exception.
        if isinstance(result, _Failure):
            raise ToolError(self.mask_answer(result.text, given))
        return self.mask_answer(result, given)

    def _recognised(self, pieces: list[Piece], always: frozenset[str] = frozenset()) -> set[str]:
        """The classes that the policy masks, or that are in `always`, found by form and context alone."""
        unmarked = (piece._replace(text=piece.text.replace(f"{UNTRUSTED} ", "")) for piece in pieces)
        return recognised_kinds(
            self._engine, unmarked, lambda kind, decision: kind in always or decision.action == "mask", self._labels
        )

    def _holds_a_fragment(self, arguments: Any) -> bool:
        decider = self._engine.rules().decider
        strings = set(sent.strings(arguments))
        for text, path in json_values.texts(arguments):
            for reading in readings(self._labels.pattern.sub(" ", text.replace(UNTRUSTED, ""))):
                if any(
                    decider.decide(*part).action == "mask" for part in fragments(reading, path, text not in strings)
                ):
                    return True
        return False

    def _require_issued(self, text: str) -> None:
        if holds_reference(text):
            raise UnknownLabelError("an argument holds a secret's reference, and a secret is never restored")
        written = list(self._labels.pattern.finditer(text))
        for fixed in {label[0].lower() for label in written} & self._labels.fixed.keys():
            self._masker.mask(self._labels.fixed[fixed])
        issued = Coverage(span[:2] for span in (self._masker.surrogates(text) if written else ()))
        if unknown := next((label[0] for label in written if not issued.covers(*label.span())), None):
            raise UnknownLabelError(f"unknown label {unknown}: this run has not issued it")

    def _catch_up(self) -> None:
        """Another process may share the run."""
        self._engine.scopes.current(self._scope)


class _Failure:
    def __init__(self, error: Exception) -> None:
        self.text = f"{type(error).__name__}: {error}"


def _as_json(value: object, *, convert: bool = True) -> Any:
    """An object that masking cannot see into must not pass through it."""
    try:
        return exact_json.loads(exact_json.dumps(value, to_jsonable_python if convert else None))
    except (TypeError, ValueError, RecursionError):
        pass
    raise InputError("a value has no JSON form, or is nested too deep")


def _pieces(value: Any) -> list[Piece]:
    return [Piece(text, typed=True, path=path) for text, path in json_values.texts(value)]
