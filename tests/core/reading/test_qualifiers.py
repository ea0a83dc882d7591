"""A value has the class of its key, though a wrapper, an operator or a page's markup stands between them."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

WRAPPED = r"""
last_name:⏎  old: «Brocal»⏎  new: «Tavix»⏎
{"lastName": {"S": "«Brocal»"}}
{"password": {"old": "«Harbour55»", "new": "«Lantern77»"}}
{"phone": {"home": "«966539912»", "work": "«966539913»"}}
{"phones": [{"type": "home", "number": "«966539912»"}]}
where: { username: { equals: "«mkerbrat»" } }
{"username": {"$in": ["«mkerbrat»"]}}
{"match": {"hostname": {"query": "«tarnholm»"}}}
INSERT INTO "users" VALUES ($1, $2)  [["login", "«mkerbrat»"], ["last_name", "«Brocal»"]]
filter(username__iexact="«mkerbrat»")
<tr><td>Password</td><td>«Harbour55»</td></tr>
<dt>Last name</dt><dd>«Brocal»</dd>
<th>Hostname</th>⏎<td>«tarnholm»</td>
<b>Username:</b> «mkerbrat»
Password ........ «Harbour55»
Password → «Harbour55»
password changed from «Lantern77» to «Harbour55»
password: str = Field(default="«Harbour55»")
"""
CAPTIONS = r"""
{"user": {"new": "Create", "edit": "Change"}}
<tr><th>Hostname</th><th>Uptime</th></tr>
<tr><td>Hostname</td><td>Uptime</td><td>Load</td></tr>
<th>Hostname</th><td>{{ host.name }}</td>
[["login", "email", "role"]]
password: str = Field(description="What the user signs in with")
"""


@pytest.mark.parametrize("case", cases(WRAPPED) + cases(CAPTIONS))
def test_only_the_value_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)
