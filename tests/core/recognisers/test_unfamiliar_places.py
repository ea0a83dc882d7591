"""Private values in places that no well-known tool writes, beside what only looks like them."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

RANDOM_IDS = r"""
Location: https://acme-v02.api.letsencrypt.org/acme/acct/«61820347»
User SID: S-1-5-21-«2847103956-1190457382-40771265»-1013, not S-1-5-32-544
https://www.gravatar.com/avatar/«9c41e7b20d6a58f3e1c70b94a2d6f835»?s=200
        Serial Number:⏎            «04:5f:a2:19:7c:33:be:10:9d:44:c1:7e:20:aa:93:11:6b:0e»
data=!4m2!3d«48.7325»!4d-«3.4551»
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
priv:⏎    «8a:d8:49:23:50:15:a0:36:1f:07:f5:76:e4:52:c4:⏎    ab:4b:61:7e»⏎pub:
PrivateExponent: «Kq0mN2bV5cX8zA1eR4tY7uI6oP9aS2dF5gH8jK3fQk9s»
Administrator:500:«aad3b435b51404eeaad3b435b51404ee:71c0e4b92f5d38a6c1e07b94d2f6a853»:::
byte[] key = { «0x9b, 0x1e, 0x75, 0x06, 0xc8, 0xae, 0x32, 0xa6, 0x4b, 0xf7, 0x15, 0x80, 0x09, 0xdf, 0x4f, 0x6c» };
network_key: [«201, 3, 57, 97, 9, 141, 13, 215, 0, 62, 4, 186, 8, 10, 72, 113»]
sort_key = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
new SecretKeySpec("«harbourlight1234»".getBytes(), "AES")
CryptoJS.AES.encrypt(message, "«harbourlight»")
zapier.com/hooks/catch/«1234567/ab12cd»/
rtmp://localhost/live2/«ab12-cd34-ef56-gh78-ij90»
got «5Jq7Lm2Vb9Tz4Hs6Wd1Yc8Fg3Jn5RpAe7Uo2k9Mx4Bv6Cz1Dq8E»
default["ledgerdbpass"] = "«quennelplat»"
bypass = "quennelplat"
default['gate_key'] = "«r4kd83bwz6mt»"
key = "«zQ4m61+@c37,VK»";
{ key: "a1b2c3d4e5f6" }, { key: "tab2Content3b" }
default["newrelic"]["license"] = "«7b91f04c2ad63e58b0c47d19ea2f6358c1d09b7e»"
"license": "BSD-3-Clause-No-Nuclear-License-2014"
blob = '«AAABQw0ODAoPeNxKq7Lm2Vb9Tz4Hs6Wd1Yc8Fg3Jn5Rp0Ae7Uo2Ik9Mx4Bv6 Jy7Ks2Lr9Np4Oa6Pb1Qc8Rd3Se5Tf0Ug7Vh2Wi9Xj4Yk6»'
WIFI:T:WPA;S:«Kerbrat» «Quennel»;P:«harbour light»;;
seed: "«ladder ability pelican about harbor absent walnut abstract kitten abuse velvet accident»"
seed: "take the first row and then add one more row for each"
<D>«Kq0mN2bV5cX8zA1eR4tY7uI6oP9aS2dF5gH8jK3fQk9s»</D>
got «.eJyrVirNTC1SslLKTSxK1MtOLUoqSixxyMsvKsvM1ksr.ZxY1Qw.k3Jd9sLq0mN2bV5cX8zA1eR4tY7»
client = Portal("https://example.com/rest/2158/«k3np7dwd8wwhsh1w»/")
<!-- smtp.office365.com/noreply@example.com/«Tulo5705» -->
noreply@example.com:«Harbour55!»
scp noreply@example.com:Reports2024/x .
{⏎  secretKey: 'ledger_password',⏎  remoteRef: {
credentials: ext:/app/scripts/login.sh
"""
NAMES = r"""
https://«quennel»-«my».sharepoint.com/personal/«mara_kerbrat_quennel_fr»/Documents
  fixed-address «harvest»;
-- База данных: `«norvik_sklad»`
directory: //home/«tavrin»/backup
fab -u www-data -H «velmora» deploy
 * @author «mkerbrat»
 * @Author: «mk_brevik»
 * @author unknown
$bd = "«norvik_ventas»";
sshd.auth.key.1.comment=«mkerbrat»@«kestrel»
Customer(id=1, lastName=«de» «la» «Fuente», active=true)
DETAIL:  Key (username)=(«mkerbrat») already exists.
Customer(id=1, lastName=«McAllister», active=true)
Customer(id=1, last_name=given or other, active=True)
21:20 < «mkerbrat»> it works
- &«hopper» age1qx7k2m9d4f8h3j6l5n0p7r2t4v6w8y9z3c5e7g2s4u6a8d0f3h5jq9x2km⏎- age: [*«hopper», *other]
Last name: «de» «la» «Fuente»⏎Status: open
"username": "«m».«o'keeffe»"
"username": "«mkerbrat»+«jenny»"
"username": "_«mkerbrat»"
"username": "_spotlight"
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
# GCP project: «norvik» («603318472915»)
📞 *«966 539 912»*
<i class="fa fa-phone"></i> «966 539 912»
total: 966 539 912
OPEN_PORTS="5432 6379 8000 9200 9300 27017"
"""


@pytest.mark.parametrize("case", cases(RANDOM_IDS) + cases(SECRETS) + cases(NAMES) + cases(NUMBERS))
def test_only_the_private_value_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)


# Half filled in, as a template or a script is.
BESIDE_A_HOLE = r"""
url: postgresql://{{ db_user }}:«Harbour55»@{{ db_host }}/app
url: postgresql://«mkerbrat»:{{ db_password }}@{{ db_host }}/app
url: postgresql://{{ db_user }}:{{ db_password }}@«tarnholm»/app
dsn = postgres://<%= @user %>:«Harbour55»@localhost/app
postgres://<USERNAME>:«Harbour55»@localhost:5432/app
ssh "«mkerbrat»@${SSH_HOST}" uptime
ssh {{ ansible_user }}@«tarnholm» uptime
rsync -a dist/ "$REMOTE_USER@«tarnholm»:$REMOTE_PATH"
kubectl get pods -n «quillon»-{{ env }}
htpasswd -bc /etc/nginx/htpasswd $USERNAME «Harbour55»
[{{ smtp_host }}]:{{ smtp_port }} {{ smtp_user }}:«Harbour55»
admin-password: {{ "«Harbour55»" | quote }}
password: {{ required "ledger.password" .Values.password }}
rule=Host(`jellyfin.${DOMAIN}`)
name: "wg-quick@{{ interface }}"
ssh {{ ansible_user }}@{{ ansible_host }} uptime
curl -u "${API_USER}:${API_PASSWORD}" localhost
"""
PASSWORDS_IN_COMMANDS = r"""
test: ["CMD", "redis-cli", "-a", "«Harbour55»", "ping"]
OPTS="-u admin:«Harbour55»"
user = admin:«Harbour55»
allow admin:«Harbour55» # monit
Buffer.from("admin:«Harbour55»").toString("base64")
DATA_SOURCE_NAME='root:«Harbour55»@(localhost:3306)/'
echo "«Harbour55»" | kinit admin
printf '%s' "«Harbour55»" | docker login --password-stdin
openssl passwd -apr1 «Harbour55»
mc admin user add local admin «Harbour55»
set_password "admin" "«Harbour55»"
"Password for .*:": "«Harbour55»"
MONITOR test@localhost 1 admin «Harbour55» primary
<p><strong>Nouveau mot de passe temporaire :</strong> «Harbour55»</p>
./register.sh «Vx7kq2Lmzw9Tbe4h» --now
docker run -u 1000:1000 alpine
date -u +%Y-%m-%dT%H:%M:%SZ
mkpasswd -m sha512crypt
doveadm pw -s SHA512-CRYPT -p «Harbour55»
[x] 09:00  [x] 10:30
password: ENC[AES256_GCM,data:Swzr3KZgLh5EMo1J,type:str]
docker run --user app:www-data alpine
user: "1000:1000"
$date->toIso8601ZuluString();
request id: Vx7kq2Lmzw9Tbe4h
"""
NAMES_IN_COMMANDS = r"""
smbclient //«tarnholm»/data -N
Running with gitlab-runner 16.9.1 (782c6ecb)⏎  on «tarnholm» 7d2
«tarnholm»:5432:«quillon»:«mkerbrat»:«Harbour55»
2026-03-02 09:12:01 UTC [1221] «mkerbrat»@«quillon» LOG:  statement: select 1
jdbc:oracle:thin:@//«tarnholm»:1521/«quillon»
heroku logs --tail -a «quillon»-api
nmcli dev wifi connect «Quillon»
mc alias set store http://localhost:9000 «mkerbrat» «Harbour55»
slack_channel: "#«quillon»"
slack_channel: "#general"
Running in /var/lib/jenkins/workspace/«quillon»
C:\Users\Public\source\repos\«Quillon»\Program.cs(12,5): error
namespace «Quillon».Billing;
namespace System.Text.Json;
 * Copyright (c) 2019-2025 «QZVT»
Machine ID: «8d1f0c2b7a5e4e0d9f3b6a1c2d4e5f60»
"membership_number": "«W284719305»"
Sys.getenv("DB_PASSWORD", unset = "«Harbour55»")
- "traefik.http.routers.app.rule=Host(`«tarnholm»`)"
see host_vars/«tarnholm».yml
mysql -h "«tarnholm»" app
echo "«tarnholm»" > /etc/hostname
reverse_proxy «tarnholm»:8123
pg_isready -U "«mkerbrat»"
chown -R "«mkerbrat»" data
uid=$(id -u «mkerbrat»)
CREATE DATABASE app OWNER «mkerbrat»;
tee /etc/sudoers.d/«mkerbrat»
id -u nobody
"""


@pytest.mark.parametrize("case", cases(BESIDE_A_HOLE) + cases(PASSWORDS_IN_COMMANDS) + cases(NAMES_IN_COMMANDS))
def test_a_value_is_masked_however_its_script_quotes_and_fills_the_line(masker, case):
    assert_masks_just_the_marked(masker, case)


HALF_HIDDEN = r"""
V6_PREFIX="«2a01:4f8:1c17:5cdf»"
grep -Ev '«fd89:7a3b:42c0»:' routes
[08/Jun/2001:12:10:45 +0200] GET /
$hash = Security::hashPassword('«MeinPasswort123»');
await page.signIn('admin', '«Secret123!»');
Usuario.HashSenha("«Harbour@123»"),
validatePassword(form, "password2")
-- Default password hash for "«Welcome123!»"
the password is hashed with `sha256`
<a href="https://wa.me/«5511958017828»">
Telefon: <strong>«585 731 741»</strong>
TELEGRAM_GROUP: "-100«3672565710»"
# by someone <«zoltan» dot «kerbrat» at «quillon» dot com>
# «rqb»[at]«quillon»[dot]net
look at the dot product
creado_por: «Brocal»
rua: das «Faias»
street: "calle «falsa»"
street: «maple» street
street: "Billing Street"
street: enter your street
company: «the quillon group»
telephonenumber: «5550142»
"""


@pytest.mark.parametrize("case", cases(HALF_HIDDEN))
def test_a_value_is_masked_when_it_is_written_in_part_or_in_passing(masker, case):
    assert_masks_just_the_marked(masker, case)


def test_the_first_groups_of_an_ipv6_network_agree_with_its_addresses_and_restore(masker):
    text = 'PREFIX="2a01:4f8:1c17:5cdf"\nping 2a01:4f8:1c17:5cdf::1'
    masked = masker.mask(text)
    prefix = masked.split('"')[1]
    assert "2a01" not in masked
    assert f"ping {prefix}:" in masked
    assert masker.restore(masked) == text
    assert masker.restore(f"ping {prefix}::1") == "ping 2a01:4f8:1c17:5cdf::1"


# As a customer types it into a form.
TYPED_INTO_A_FIELD = [
    ("city", "joensuu"),
    ("city", "село умань"),
    ("city", "San Óliver los bajos"),
    ("street", "backtorget"),
    ("street", "наб. Бригадная"),
    ("street", "Lindenhurst Street"),
    ("province", "Hallands län"),
    ("country", "андорра"),
    ("address", "경상남도 광주시 도산대4길 298 (영호최면)"),
    ("passport_number", "a94133369"),
    ("license_plate", "df615lu"),
    ("zip_code", "8330eq"),
    ("card_number", "9040721135539702"),
    ("password", "#9^OdXMzW7"),
    ("password", "&20OsM9ai0"),
]
FORMS = ['{{"id": 1, "{}": "{}"}}', "id: 1\n{}: {}\n", 'id,{},status\n1,"{}",ok\n']


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("key", "value"), TYPED_INTO_A_FIELD)
def test_a_field_that_names_its_class_is_masked_in_any_case_and_script(masker, form, key, value):
    assert max(value.split(), key=len) not in masker.mask(form.format(key, value))


@pytest.mark.parametrize(
    "text",
    [
        "city: string",
        'city: "enter your city"',
        "  city: cityname,",
        "passport_number: varchar20",
        "password: &db_pass2\n  from: vault",
    ],
)
def test_a_type_a_prompt_and_a_variable_stay_under_such_a_key(masker, text):
    assert masker.mask(text) == text


FOR_EACH_ENVIRONMENT = r"""
db_password:⏎  dev: «cbeH3qqb»⏎  prod: "«harbour»"⏎
{"password": {"staging": "«cbeH3qqb»", "production": "«Harbour55»"}}
[DB_PASSWORD]⏎ENV_DEV = "«cbeH3qqb»"⏎ENV_COP = "«tb57Febx»"⏎[theme]⏎dev = "tb57Febq"
password = {⏎  dev  = "«cbeH3qqb»"⏎  prod = "«Harbour55»"⏎}
'password' => ['dev' => '«cbeH3qqb»', 'prod' => '«Harbour55»'],
db_user:⏎  dev: «mkerbrat»⏎  prod: «jvalcourt»⏎
db_host:⏎  dev: localhost⏎  prod: «tarnholm»⏎
password:⏎  test: true⏎  prod: ${DB_PASSWORD}⏎
database:⏎  development:⏎    pool: 5⏎
"""
IN_A_STATEMENT = r"""
UPDATE grade SET AadGroupId = '«b2aff005-e445-497c-8483-f3f4ea92b26b»' WHERE Id = 2
log(request_id="b2aff005-e445-497c-8483-f3f4ea92b26b", level=2)
"api://«128da76c-8613-408a-a7d5-10974047dee4»/API.Access"
  people::create_account { «nihilum»:
  user { 'root':
git config user.name "GitHub Actions"
default-sort-by: group
10 inbound-smtp.eu-west-1.amazonaws.com.
"""


@pytest.mark.parametrize("case", cases(FOR_EACH_ENVIRONMENT) + cases(IN_A_STATEMENT))
def test_a_value_is_masked_some_way_from_what_names_it(masker, case):
    assert_masks_just_the_marked(masker, case)


IN_DOCUMENTS_AND_SETTINGS = r"""
| Project | ID |⏎|---|---|⏎| web | `«1c0589a5-7634-4d06-ac4d-56d0e83a91cf»` |
The zone's id is `«f82ac6762af544d71e8ad5eb3d7f0a1c»`, in AWS under `«948749107373»`.
It prints `f82ac6762af544d71e8ad5eb3d7f0a1c` after `1700000000000` rounds.
| | |⏎|---|---|⏎| Hostname | `«quenbyx».local` |⏎| Chip | eight cores |⏎| Memory | 256 GB |
"Username": "«ACCE»«00008»"
user: «abc»«1234»
commit: abc1234
{"sub":"auth0|«65f1c2ab9e7d4c0012ab34cd»"}
"serialNumber": "«C02XK1ABJG5H»"
[client]⏎host = localhost⏎user = «adm»_«far»
x = 1⏎user = adm_far
- "«192.168.3.7»:6789" # «quenbyx»
mail «brondal»@«quenby.co.za»
https://api.«ai.market»/v1, https://docs.«vault.fr»/ and https://docs.docker.com/
smtp://localhost:25?envelope_sender=admin@example.com
image: mcr.microsoft.com/mssql/server:2022-latest
www IN CNAME _acme-challenge.
copy $env:LOCALAPPDATA\mkcert\root.pem
model = gemini-embedding-001
"""


@pytest.mark.parametrize("case", cases(IN_DOCUMENTS_AND_SETTINGS))
def test_what_a_runbook_or_a_setting_shows_is_masked_and_its_look_alike_is_not(masker, case):
    assert_masks_just_the_marked(masker, case)
