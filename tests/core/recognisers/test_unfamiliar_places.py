"""Private values in places that no well-known tool writes, beside what only looks like them."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

RANDOM_IDS = r"""
  name = "«a7c41e09b3d85f26a90c47e1d52b8f63»" # the balancer
account = «004c7e19b52d8a3000000000f»
tunnelID: «3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe»
    'task_id': 'tdn.«3c6ef30a643245bfa39542c7493ee0ea»',
    12	const notifyTemplateId = "«3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe»";
topicName: «k9loQ2xv7Rm4pZt8Wd3c»
route53_zone_id = "Z«04028033PLSHVOO9ZJ1Z»"
https://«files.quillon.fr»/s/«4z96kq7wm2xr8dp»/download
https://api.github.com/repos/pallets/flask/commits/3c6ef30a643245bfa39542c7493ee0ea3c6ef30a
https://dash.cloudflare.com/«9e75f02a00238531febdd3388a9d9544»/api-tokens
zerotier-cli join «b6079f73c67cda0d»
  uid: 3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe
  "id": "3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe",
  "requestId": "3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe",
  md5sum: a7c41e09b3d85f26a90c47e1d52b8f63
  fastd = "3c6ef30a643245bfa39542c7493ee0ea3c6ef30a"
    "zh:c638d8d0762e62ea188f86302954ef4c9",
  keybind = "XF86MonBrightnessUp";
  alert: DiskRunsOutOfSpaceIn3Days
  remoteInfo = 33CC10EC2044A3C60003C045;
"""
SECRETS = r"""
client = Portal("https://example.com/rest/2158/«k3np7dwd8wwhsh1w»/")
<!-- smtp.office365.com/noreply@example.com/«Tulo5705» -->
noreply@example.com:«Harbour55!»
scp noreply@example.com:Reports2024/x .
{⏎  secretKey: 'ledger_password',⏎  remoteRef: {
credentials: ext:/app/scripts/login.sh
"""
NAMES = r"""
CREATE LOGIN [«TARNPC»\«Mkerbrat»]
CREATE LOGIN [NT SERVICE\SQLWriter] FROM WINDOWS
<Location>C:\Users\«Shaoling» «Zhang»\deploy\site.zip</Location>
LDAP_DOMAIN=«qzv».«int»
users.«rob».enable = true;
  name => 'backup@«tarnholm»',
  "typescript@latest",
cd /mnt/«qzpl03s005»/resources
CONFIG_MACH_STM32F031=y
<add key="portal_username" value="«7ed6e365-998a-4fdb-8fc6-c91cbcf9527f»"/>
git config user.name "github-actions[bot]"
Команда АО "НПО "«ЭВК»".
株式会社«クイロン»に送る
«クイロン»株式会社
COPY public.reactivo (id, nombre, litros) FROM stdin;⏎32	Benceno	2⏎33	Acetato de etilo	4⏎\.
COPY public.socio (id, nombre, correo) FROM stdin;⏎32	«Brocal»	\N⏎\.
COPY public.alumnos (id, nombre) FROM stdin;⏎32	«Brocal»⏎\.
COPY public.timonel (id, nombre) FROM stdin;⏎32	«Iker» «Brocal»⏎\.
"""
NUMBERS = r"""
📞 *«966 539 912»*
<i class="fa fa-phone"></i> «966 539 912»
total: 966 539 912
OPEN_PORTS="5432 6379 8000 9200 9300 27017"
"""


@pytest.mark.parametrize("case", cases(RANDOM_IDS) + cases(SECRETS) + cases(NAMES) + cases(NUMBERS))
def test_only_the_private_value_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)
