"""What a run refuses. Each message may be shown to the model."""

from collections.abc import Iterable

from doublure.base.errors import DoublureError, InputError, RefusedError


class RealValueError(RefusedError):
    """An argument holds a real value. The message is always the same, so that it confirms no guess."""

    def __init__(self) -> None:
        super().__init__("refused: an argument holds a real value; give its label, as an earlier result showed it")


class UnknownLabelError(InputError):
    """An argument holds a label that this run never issued, or a secret's reference."""


class UnlabelledError(RefusedError):
    """A post, or a tool's output, holds real values of the classes in `kinds`."""

    def __init__(self, what: str, kinds: Iterable[str]) -> None:
        self.kinds = sorted(map(str, kinds))
        super().__init__(f"{what} holds a real value (class {', '.join(self.kinds)})")


class ToolError(DoublureError):
    """A wrapped function raised. This has the exception's type and its masked text, and no link to it."""
