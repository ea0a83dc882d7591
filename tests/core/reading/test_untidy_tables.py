"""A column's title explains its cells, however the table is written and whatever is wrong with another row."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

HEADERS = r"""
Last name,Driver's licence?,Price (€)⏎«Black»,yes,3⏎«Page»,no,4⏎
#,Last name,2024⏎1,«Black»,3⏎2,«Page»,4⏎
Time,What is your last name?,How many do you want?⏎1,«Black»,3⏎2,«Page»,4⏎
id,Last name (required),Qty⏎1,«Black»,3⏎2,«Page»,4⏎
@@ -0,0 +1,2 @@⏎+#,Last name,2024⏎+1,«Black»,3⏎
id,Last Name*,Qty⏎1,«Black»,3⏎2,«Page»,4⏎
id,last_name__c,qty⏎1,«Black»,3⏎2,«Page»,4⏎
'id','last_name','qty'⏎'1',«'Black'»,'3'⏎
id,นามสกุล,qty⏎1,«Black»,3⏎
id,DB pw,qty⏎1,«tulip42x»,3⏎
last_name⏎«Black»⏎«Page»
"""
ROWS = r"""
id,last_name,qty⏎1,«Black»,3⏎oops⏎2,«Page»,4⏎
id,last_name,qty⏎# all of them⏎1,«Black»,3⏎2,«Page»,4⏎
id,last_name,qty,a,b⏎1,«Black»⏎2,«Page»,4,1,1⏎
id,last_name,qty⏎1,«Black»,3,0⏎2,«Page»,4⏎
id,note,last_name⏎1,a,«Page»⏎2,5,6,«Black»⏎
id,last_name,qty⏎1,«Black»,3⏎[... 200 lines truncated ...]⏎2,«Page»,4⏎
ID  LAST_NAME  QTY⏎1   «Black»      3⏎...⏎2   «Page»       4⏎
INSERT INTO t (id, last_name)⏎-- staff⏎VALUES (1, '«Black»'),⏎-- guests⏎(2, '«Page»');
"""
DRAWN = r"""
id LastName⏎-- --------⏎ 1 «Black»⏎ 2 «Page»⏎
Last Name   Qty  Lot⏎---- ----   ---  ---⏎«Black»       3    4⏎
| **id** | **Last name** |⏎|--|--|⏎| 1 | «Black» |⏎
||id||Last name||⏎|1|«Black»|⏎
┃ id ┃ Last name ┃⏎┡━━━━╇━━━━━━━━━━━┩⏎│ 1  │ «Black»     │⏎
│ id ┆ last_name │⏎╞════╪═══════════╡⏎│ 1  ┆ «Black»     │⏎
<table><tr><th>id</th><th>Last name</th><th>n</th></tr><tr><td>1</td><td>«Black»</td><td>1</td></tr></table>
<tr>⏎<th><b>Last name</b></th>⏎<th>n</th>⏎</tr>⏎<tr>⏎<td class="x">⏎  <a href="#">«Page»</a>⏎</td>⏎<td>1</td>⏎</tr>
"""
IN_CODE = r"""
[["id","last_name"],[1,"«Black»"],[2,"«Page»"]]
rows = [('last_name', 'qty', 'note'),⏎  ('«Black»', 1, 'x'),⏎  ('«Page»', 2, 'y')]
{"last_name": {"0": "«Black»", "1": "«Page»"}}
pd.DataFrame([[1, "«Black»"], [2, "«Page»"]], columns=["id", "last_name"])
pd.DataFrame(columns=["id", "last_name"], data=[[1, "«Black»"]])
db.execute("INSERT INTO t (id, last_name) VALUES (?, ?)", (1, "«Black»"))
db.executemany("INSERT INTO t (id, last_name) VALUES (%s, %s)", [(1, "«Black»"), (f(2, 3), "«Page»")])
@pytest.mark.parametrize("id,last_name", [(1, "«Black»"), (2, "«Page»")])
"""
LABELS = r"""
<p>Street: «Quarlen 14»</p>
{"stdout": "Shipping address: «Quarlen 14»"}
1. City: «Quarlen»
Shipping address: «Quarlen 14»
First name:⏎  «Will»⏎
Password*: «tulip42x»
**Password:** «#quarle9»
<tr><th>Password</th><td>«Zaq1@wsx»</td></tr>
Root PW: «tulip42x»
Kullanıcı adı: «wolkam»
| Field | Value |⏎|---|---|⏎| Last name | «van der Wolt» |⏎
"""
HARMLESS = r"""
id,last_name⏎1,⏎done⏎Later, Save⏎
1,Cable,2024⏎2,Phone,2024⏎3,Screen,2023⏎4,Charger,2023⏎
last_name⏎first_name⏎created_at⏎
hostname⏎kernel⏎memory⏎
CHOICES = [("phone", "Phone"), ("email", "Email"), ("post", "Letter")]
<tr><th>Last name</th><th>n</th></tr><tr><td>{{ row.last }}</td><td>@row.Count</td></tr>
<tr><th>Last name</th><th>n</th></tr><tr><th>Last Name Initial</th><th>n</th></tr>
q("SELECT t.id, t.token_user,⏎  t.amount, t.price_total, p.code, p.title⏎
pairs = [('host', 'SERVER_NAME'), ('password', 'PASSWORD')]
- @users.each do |user|⏎  %tr⏎- @roles.each do |role|⏎
option role⇥⇥"server"⏎option dev⇥⇥"tun"⏎
SSL:    app-user (not root)⏎PITR:   Enabled⏎
<p>Password: must have eight characters</p>
<label>City: <input></label>
"""


@pytest.mark.parametrize("case", cases(HEADERS))
def test_an_odd_title_does_not_hide_the_header(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(ROWS))
def test_an_odd_row_does_not_end_the_table(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(DRAWN) + cases(IN_CODE))
def test_a_table_is_read_as_a_program_draws_or_writes_it(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(LABELS))
def test_a_label_explains_its_value_wherever_it_stands(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_what_is_no_table_stays(masker, case):
    assert_masks_just_the_marked(masker, case)
