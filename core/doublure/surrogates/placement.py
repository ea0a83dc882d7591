"""Where a surrogate network goes.

It shares as many leading bits with its closest relative's surrogate as the two real networks share, and keeps away
from strangers. So a wider network that turns up later can be laid around those already issued.
"""

from collections.abc import Iterator
from typing import NamedTuple

from doublure.surrogates.draws import Draw
from doublure.values.networks import Net, NetIndex, index_of

# Each pool of reserved space, and the shortest prefix that it serves. Small blocks must not break up large ones.
_POOLS = [
    (Net.parse(pool), shortest)
    for pool, shortest in (
        ("240.0.0.0/5", 16),
        ("198.18.0.0/15", 20),
        ("248.0.0.0/6", 8),
        ("240.0.0.0/5", 8),
        ("3fff::/21", 24),
        ("2001:db8::/32", 40),
    )
]
_RESERVED = NetIndex((pool, pool) for pool, _ in _POOLS)
# Public networks that share fewer bits than this are strangers.
_RELATED = {32: 9, 128: 24}
# A stranger first looks for this much empty room around it, and settles for less as the pool fills.
_ROOMS = {32: (9, 12, 16), 128: (24, 28, 32)}
_TRIES, _TRIES_FOR_A_ROOM = 24, 4
_CROWDED = 2048
# The defaults of Docker, Kubernetes, clouds and home routers, and round numbers. A model writes these from memory.
_FAMOUS = index_of(
    *("10.0.0.0/15", "10.42.0.0/15", "10.96.0.0/16", "10.244.0.0/16", "100.64.0.0/16"),
    *("10.2.0.0/16", "10.8.0.0/16", "10.10.0.0/16", "10.20.0.0/16", "10.100.0.0/16", "10.200.0.0/16"),
    *("172.16.0.0/14", "172.20.0.0/16", "172.28.0.0/16", "172.30.0.0/15"),
    *("192.168.0.0/22", "192.168.10.0/24", "192.168.56.0/24", "192.168.100.0/24", "192.168.122.0/24"),
)


class Pair(NamedTuple):
    real: Net
    surrogate: Net


class Place(NamedTuple):
    """A surrogate, and the network around it that must hold no stranger."""

    surrogate: Net
    room: Net


def in_its_range(real: Net, root: Net, relative: Pair | None, draw: Draw) -> Iterator[Place]:
    """Places for a private network. The range's two halves swap, so that none is its own surrogate."""
    if real == root:
        yield Place(root, root)
        return
    if not relative or real.shared_bits(relative.real) < root.length:
        relative = Pair(other := real.across(root.length), real.widened(other.length))
    famous = []
    for _ in range(_TRIES):
        surrogate = _beside(real, relative, draw)
        if _FAMOUS.covering(surrogate):
            famous.append(Place(surrogate, surrogate))
        else:
            yield Place(surrogate, surrogate)
    yield from famous


def in_reserved_space(
    real: Net, relative: Pair | None, container: Pair | None, issued: int, draw: Draw
) -> Iterator[Place]:
    """Places for any network. `issued` says how crowded the pools are, and so which rooms are worth a try."""
    rooms = _ROOMS[real.width]
    if relative and (shared := real.shared_bits(relative.real)) >= _RELATED[real.width]:
        for _ in range(_TRIES_FOR_A_ROOM if issued < _CROWDED else 1):
            surrogate = _beside(real, relative, draw)
            if is_reserved(surrogate) and (not container or container.surrogate.holds(surrogate)):
                yield Place(surrogate, surrogate.widened(min(real.length, max(shared + 1, rooms[-1]))))
    if container:
        for _ in range(_TRIES):
            yield Place(surrogate := _drawn(container.surrogate, real.length, draw), surrogate)
    for pool, shortest in _POOLS:
        if pool.width == real.width and real.length >= shortest:
            likely = [room for room in rooms if pool.length < room < real.length and issued >> room - pool.length == 0]
            for room in (*sorted(likely * _TRIES_FOR_A_ROOM), *[real.length] * _TRIES):
                surrogate = _drawn(pool, real.length, draw)
                if (around := surrogate.widened(room)).value != pool.value:
                    yield Place(surrogate, around)


def is_reserved(net: Net) -> bool:
    """A pool's first address is left out: it is also a netmask, or the name of the pool itself."""
    pool = _RESERVED.covering(net)
    return pool is not None and pool.value != net.value


def _beside(real: Net, relative: Pair, draw: Draw) -> Net:
    shared = real.shared_bits(relative.real)
    if shared == real.length:
        return relative.surrogate.widened(shared)
    is_inside = shared == relative.real.length
    return _drawn(relative.surrogate if is_inside else relative.surrogate.across(shared), real.length, draw)


def _drawn(within: Net, length: int, draw: Draw) -> Net:
    width, value, shortest = within
    return Net(width, value | draw.below(1 << length - shortest) << width - length, length)
