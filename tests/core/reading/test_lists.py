"""Each value of a list is read under the list's key, in any language's way of writing one."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

LISTS = r"""
users = [⏎  "«jvalcourt»", "«mokonkwo»",⏎  "«tbrandvold»", # on call⏎]
     1⇥users = [⏎     2⇥  "«jvalcourt»", "«mokonkwo»",⏎     3⇥]
const users: string[] = ["«jvalcourt»", "«mokonkwo»"];
ADMIN_USERS = ("«jvalcourt»", "«mokonkwo»")
USERS=(«jvalcourt» «mokonkwo»)
USERS=("«jvalcourt»" "«mokonkwo»")
$users = array('«jvalcourt»', '«mokonkwo»');
users = %w[«jvalcourt» «mokonkwo»]
List<String> users = List.of("«jvalcourt»", "«mokonkwo»");
hosts := []string{"«quennel»", "«dravel»"}
var hosts = new[] { "«quennel»", "«dravel»" };
$hosts = @("«quennel»", "«dravel»")
let hosts: Vec<&str> = vec!["«quennel»", "«dravel»"];
hosts = [ "«quennel»" "«dravel»" ];
API_KEYS = ("«Hq72mzLw9x»", "«Zp81nqKe4r»")
"""

NO_LISTS = r"""
users = (first or second)
users = list(filter(is_active, everyone))
hosts = set(found) - set(known)
users = {"total": 12, "active": 7}
token = ("NAME", "NUMBER")
"""


@pytest.mark.parametrize("marked", cases(LISTS))
def test_every_value_of_a_list_goes(masker, marked):
    assert_masks_just_the_marked(masker, marked)


@pytest.mark.parametrize("text", cases(NO_LISTS))
def test_an_expression_in_brackets_stays(masker, text):
    assert masker.mask(text) == text
