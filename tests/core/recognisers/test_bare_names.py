"""A login or a machine with no key of its own is known by how it is made, or by its neighbours."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

MADE_FROM_A_NAME = r"""
the ticket went back to «tkowalski» on Friday
ask «marialindgren» about it
«dhoffmann»⏎«zorvik»⏎«apetersen»⏎«qb»2⏎«wuzzlep»⏎backup⏎
- «rmcdonald»⏎- «vexlor»⏎- «jschneider»⏎- «omega»⏎
"""
BY_NEIGHBOURS = r"""
lusers:⏎  - «zorvik»⏎  - «quenbly»⏎  - «omega»⏎  - «vexlor»⏎
«zorvik» = "«10.83.0.2»";⏎«athena» = "«10.83.0.5»";⏎«vexlor» = "«10.83.1.3»";⏎
host: «aurora»
"""
BY_POSITION = r"""
# 2018, «zorvik» <«zv»@«quenbly».«de»>
«zorvik» = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHx4k2Jd9sPq7LmW3vBn8RtYc1Ze6UaGf0oXi5KhDq2w";
# $Id: check.pl,v 1.3 2011/12/11 04:56:27 «zorvik» Exp $
invite "@«zorvik»:matrix.org"
const DRIVE_FOLDER = "«1qZ4xK9mTr27vLw83NbYc5HdUe6PsGa0J»";
variable "cdn_zone_id_shop" {⏎  default = "«5e1f9c03a7b24d68915c0e7f3ab6d482»"⏎}
RUNNER_NAME: «zorvik»
root_auth_users: «zorvik» «quenbly» «vexlor»
for host in «castor» «pollux»; do
for h in «castor» «pollux»; do ssh $h uptime; done
etcd --name «castor» --data-dir /var/lib/etcd
«100.101.7.12»  «castor»  «zorvik»@  linux  active; direct
"""
HARMLESS = r"""
dhoffmann = load(path)
import kit.dhoffmann
bash⏎zorvik⏎curl⏎vexlor⏎rsync⏎
Hij komt vandaag niet naar het werk omdat zijn vrachtwagen tkowalski stuk was
host: redis
runs on Aurora and Athena
for name in alpha beta; do
users: all of them
"""


@pytest.mark.parametrize(
    "case", [one for some in (MADE_FROM_A_NAME, BY_NEIGHBOURS, BY_POSITION) for one in cases(some)]
)
def test_the_name_goes_and_nothing_else(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_what_only_resembles_one_stays(masker, case):
    assert masker.mask(case) == case
