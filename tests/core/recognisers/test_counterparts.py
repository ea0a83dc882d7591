"""What a failed test found in place of a private value is private too."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

FAILURES = r"""
password = "«tulip»"⏎expected: <«tulip»> but was: <java.lang.NullPointerException>
>   assert C['password']=='«tulip»'⏎E   AssertionError: assert '«poppy»' == '«tulip»'
>   assert C['host']=='«zorvath»'⏎E   AssertionError: assert '«quenbyx»' == '«zorvath»'
    self.assertEqual(C['password'],'«tulip»')⏎AssertionError: '«poppy»' != '«tulip»'
Expected: "«tulip»"⏎Received: "«poppy»"⏎⏎> 4 |   expect(cfg.password).toBe("«tulip»");
cfg_test.go:14: cfg.Password = "«tulip»", want "«poppy»"
>   assert C['host']=='«zorvath»'⏎E   AssertionError: assert 'localhost' == '«zorvath»'
>   assert C['password']=='«tulip»'⏎E   AssertionError: assert '***' == '«tulip»'
"""


@pytest.mark.parametrize("case", cases(FAILURES))
def test_both_sides_are_masked_unless_one_is_public_or_blank(masker, case):
    assert_masks_just_the_marked(masker, case)
