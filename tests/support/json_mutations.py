"""A fuzzer's mutator that moves the parts of a JSON value about, since changed bytes seldom leave it valid."""

import json
from copy import deepcopy
from random import Random

import atheris

_ODD_VALUES = [None, True, 0, -1.5, 2**70, "", "\ud83d", [], {}, [[]], [{}], {"type": []}]


def mutate_json(data, max_size, seed):
    random = Random(seed)
    try:
        root = [json.loads(data)]
    except (ValueError, RecursionError):
        root = None
    if root is None or random.random() < 0.2:
        return atheris.Mutate(data, max_size)
    places = list(_places(root))
    for _ in range(random.randint(1, 3)):
        (target, key), (source, other) = random.choice(places), random.choice(places)
        if isinstance(target, dict) and isinstance(other, str) and random.random() < 0.3:
            key = other
        target[key] = deepcopy(random.choice(_ODD_VALUES) if random.random() < 0.5 else source[other])
    return json.dumps(root[0]).encode()[:max_size]


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
