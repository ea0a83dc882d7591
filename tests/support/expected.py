"""Texts in which «these marks» stand round what must not leave. All the rest must stay as it is."""

import re

from doublure.engine.engine import Piece
from tests.support.marked import unmarked

_PRIVATE = re.compile("«(.*?)»", re.DOTALL)


def assert_masks_just_the_marked(masker, case, **where):
    masked = masker.mask_all([Piece(unmarked(case), **where)])[0].text
    stays = "(.+?)".join(map(re.escape, _PRIVATE.split(case)[::2]))
    replaced = re.fullmatch(stays, masked, re.DOTALL)
    assert replaced, masked
    pairs = zip(_PRIVATE.findall(case), replaced.groups(), strict=True)
    # A made-up word may hold any two letters.
    assert [real for real, sent in pairs if (real in sent if len(real) > 2 else real == sent)] == []
