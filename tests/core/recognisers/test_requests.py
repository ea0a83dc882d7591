"""What an engineer types to an agent: the marked values must go, and all the rest must stay."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

PRIVATE = r"""
Copy everything from the «mosaico-fotos» bucket and keep the timestamps.
We will split the «monolith_kundrath» database by tenant.
restore last night's dump of «bibliotheek_leden» and count the rows
the user is «sunitarao». log in and see
the cluster is called «quorvath». write me the trust policy
switch gcloud to the «harvestmoor-ml» project
@«keiko.tanabe» could you review this?
reset «bhavna.joshi»'s password and force a change
move staging off the «quorvath» cluster
our gcp project is «fennelux-447120», list its disks
can you ssh into «kookaburra» as «tbrennan» and find out what's eating the disk
1. SSH to `«bittern»` and check replication lag.
Log in with `«pvillaluz»` / `«Chimney-Pot-62»`.
old admin login, keep until the cutover: admin / «Olive!Press88»
usuário «jvantorre_rj», roda as migrations
Подключись, логин «a.zhuravlev», и проверь место на диске.
the zip is encrypted, passphrase is «granite owl seventeen spoons», unpack it
"""
HARMLESS = r"""
Read it from the read-only database, then empty the dead-letter queue.
Is the multi-tenant cluster still on the clickhouse database?
The user is redirected, and the customer's password is reset.
You can ssh into machines and run it.
The passphrase is stored outside the repository.
The passphrase is never sent anywhere, so keep it.
Пользователь должен войти, пользователь Docker тоже.
"""


@pytest.mark.parametrize("case", cases(PRIVATE))
def test_a_name_is_masked_where_the_sentence_says_what_it_is(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_a_description_in_that_place_stays(masker, case):
    assert masker.mask(case) == case
