"""Rows that programs print: with quotes, with a mark before their titles, or with a key in each."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

WITH_TITLES = r"""
│ (index) │ username  │ phone        │⏎├─────────┼───────────┼──────────────┤⏎│ 0       │ '«brondal»' │ '«4155551234»' │
'id','username','password'⏎'1','«brondal»','«tulip»'
'id,password,state'⏎'1,«Xk9vT2Qz7L»,open'
['id', 'username', 'password']⏎['1', '«brondal»', '«tulip»']⏎['2', '«fennaro»', '«poppy»']
['id', 'username', 'password']⏎[(1, '«brondal»', '«tulip»')]
#fields⇥ts⇥user⇥password⇥command⏎#types⇥time⇥string⇥string⇥string⏎1.5⇥«brondal»⇥«tulip»⇥STOR
#Fields: cs-username s-computername sc-status time-taken⏎«brondal» «QUENBYX» 200 12⏎- «QUENBYX» 404 3
"""
WITH_KEYS = r"""
host⇥«quenbyx»⏎username⇥«brondal»⏎password⇥«tulip»⏎port⇥5432
"host","«quenbyx»"⏎"username","«brondal»"⏎"password","«tulip»"⏎"port",5432
│ (index) │ Values │⏎├─────────┼────────┤⏎│ host     │ '«quenbyx»' │⏎│ username │ '«brondal»' │⏎│ port     │ 5432 │
|  /prod/db/host     |  «quenbyx»  |⏎|  /prod/db/password |  «tulip»    |
"""
ONLY_LIKE_KEYS = r"""
login;contraseña⏎admin;«Xk9vT2Qz7L»
login,password (plain)⏎admin,«Xk9vT2Qz7L»
surname,state⏎«Street»,open⏎«Castle»,closed⏎«Black»,open
username,state⏎«brondal»,open⏎«fennaro»,closed⏎admin,open⏎«tkowal»,open
"""


@pytest.mark.parametrize("case", cases(WITH_TITLES))
def test_the_titles_explain_the_rows(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(WITH_KEYS))
def test_a_rows_key_explains_its_value_and_stays(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(ONLY_LIKE_KEYS))
def test_a_column_is_still_read_if_a_value_in_it_is_a_key_too(masker, case):
    assert_masks_just_the_marked(masker, case)
