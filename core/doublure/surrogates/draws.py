"""Keyed, repeatable choices. Surrogates come from these, so the output must never change."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def keyed_hash(key: bytes, *parts: str, size: int = 32) -> bytes:
    return blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), key=key, digest_size=size).digest()


class Draw:
    """A stream of choices fixed by a seed and a subject. `random` makes no such promise across versions."""

    def __init__(self, seed: bytes, *subject: str) -> None:
        self._block = keyed_hash(seed, *subject)
        self._pool = int.from_bytes(self._block)

    def below(self, limit: int) -> int:
        # 64 spare bits keep the bias of the modulus out of sight.
        while self._pool < limit << 64:
            self._block = keyed_hash(self._block, "next")
            self._pool = self._pool << 256 | int.from_bytes(keyed_hash(self._block, "output"))
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def one_of_each(self, alphabets: Iterable[str]) -> str:
        below = self.below
        return "".join([alphabet[below(len(alphabet))] for alphabet in alphabets])

    def string(self, alphabet: str, length: int) -> str:
        return self.one_of_each([alphabet] * length)

    def digits(self, length: int) -> str:
        return self.string("0123456789", length)
