"""A rule that leaves one thing alone must not let the value beside it pass."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

BESIDE = r"""
${SUDO}mysql -u root -p«Harbour55» app
{{ prefix }}sshpass -p «Harbour55» true
import com.intranet.«quillon».Ledger;
PUBLISHER_ID=099720109477
"""


@pytest.mark.parametrize("case", cases(BESIDE))
def test_the_value_is_judged_as_if_it_stood_alone(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize(
    "text",
    ['<Login password="Harbour55" mode={dark ? "a" : "b"} />', 'run password=Harbour55 mode=${dark ? "a" : "b"}'],
)
def test_a_choice_later_in_the_line_does_not_take_a_keys_own_value(masker, text):
    assert "Harbour55" not in masker.mask(text)


def test_a_short_domain_is_looked_for_though_both_its_labels_are_words_of_the_trade(masker):
    masker.mask("see https://ab.is/docs")
    assert "ab.is" not in masker.mask("ask on ab.is today")
