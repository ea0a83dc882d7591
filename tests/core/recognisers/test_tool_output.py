"""What everyday tools print and read: the marked values must go, and all the rest must stay."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

ALIGNED = r"""
user          «mkerbrat»⏎password      «hunter22»⏎port          5432
hostname      «kestrel»⏎timeout       30⏎retries       3
Password   «Winter2024»⏎Timeout    30
DB_PASSWORD   «swordfish»⏎LOG_LEVEL     debug
#define WIFI_PASS      "«greenhouse-east-5528»"⏎#define MQTT_PORT      8883
user     password⏎admin    «swordfish»⏎root     «hunter22»
Name            Public IPv4       Region⏎«pangolin»      «164.92.187.43»     fra1
NAME     CLUSTER     AUTHINFO⏎default     «basalt»-prod     «ifeoma.eze»
Username   Status⏎«mkerbrat»   active⏎deploy     active
  JOBID PARTITION     USER ST⏎ 884120       gpu  «hlindqv»  R⏎ 884133       gpu «mabdulle» PD
 Column     | Type | Nullable⏎------------+------+---------⏎ id         | text | not null⏎ first_name | text |
"""
PRIVATE = r"""
Data⏎====⏎DB_HOST:⏎----⏎«quenbyx»⏎⏎DB_PASSWORD:⏎----⏎«tulip»⏎⏎LOG_LEVEL:⏎----⏎debug⏎
PARAMETERS⇥/prod/db/password⇥SecureString⇥«tulip»⇥3
[⏎    [⏎        "/prod/db/password",⏎        "«tulip»"⏎    ]⏎]
Password: (string) (len=5) "«tulip»",
$1 = {password = 0x555555556014 "«tulip»", retries = 3}
db_password⏎  Extra inputs are not permitted [type=extra_forbidden, input_value='«tulip»', input_type=str]
│     │ var.db_host is "«quenbyx»"
   5 |     ENV DB_HOST «quenbyx»
<«zorvath»> ESTABLISH SSH CONNECTION FOR USER: root
-rw-r--r-- «brondal»/staff  82 2027-01-02 10:50 notes.txt
password........«Marlowe77tide»
PsExec64.exe -u CORP\administrator -p «Fjord#Laks88» cmd.exe
Description : initial pw «Gulfshore9»
CEF:0|WAF|WAF|1|1|Blocked|5|act=deny qstr=lang\=en&pwd\=«gipfeli2024» app=HTTPS
HOST=«quenbyx»|Dir=Inbound|Subject=Hello there
password=«aB3x|kq=9ZxP2mW7» user=root
cat=Auth^user=«brondal»^sev=5^result=failed
"«Bell», «Summer»" <info@example.com>
CN=«Page»\, «Dawn»,OU=Staff
full_name: «Ilse» «Vantongeren» phone: «4155551234»
warehouse:⏎  user: «AMELIE»_«ROUSSELOT»
reviewers:⇥«pranavkulk» (Approved), «tokonkwo» (Requested)
Lock Info:⏎  Path:      «mirabelle-infra-state»/prod/terraform.tfstate
debug1: Authenticating to localhost:22 as '«nperetz»'
hdfs dfs -ls /user/«ivpetkov»/daily
df.save("hdfs://localhost:8020/user/«ivpetkov»/daily")
[10:03] ops: @«adeyinka» can you clear it?
remote: Permission to actions/checkout.git denied to «pvillaluz».
Open • «lbeaudry» wants to merge 3 commits into main
-- Build files have been written to: /scratch/«gpetrosyan»/solver
Using project "«sinistres»" on server "https://localhost:6443".
Not found: Dataset «orchidline-dwh»:marts was not found
«petpantry»=> select 1;
MariaDB [«petpantry»]> select 1;
rs0 [direct: primary] «petpantry»> db.stats()
mysql -u root -p «webaruhaz» < dump.sql
"Apple Development: ci («7KQ2M9XW4T»)"
«Solveig»’s MacBook Pro
Labels:⏎ - cluster = «baffin»⏎ - severity = page
09:41:07  Connection:⏎09:41:07    database: «KAURI_DW»
type=LOGIN_ERROR, realmId="«vinterhavn»"
[2024-10-02 11:20:41 UTC]     0B «mkurnali»-backups/
BUNDLE_GEMS__EXAMPLE__COM: "«a91c47e2:5fd03b86»"
postgres://«u8k2mq7vx1»@localhost:5432/«d7r3kq9vb2»
    Key Content            : «Anvil&Spark2023»
[localhost.localdomain]:587 «relay»:«hunter22»
allow-«5.9.12.4»
web-«3.15.122.41»
Using server «5.9.12.4»
curl http://«5.9.12.4»/health
route add default via «2001:41d0::07:41:05»
«kbrazil»  ttys002                   Fri Feb 28 14:45   still logged in
«kbrazil»  + ttyS0        2020-02-29 12:14   .           840
«kbrazil»    console  -                02Dec19 10days -
root   817   1  0 Oct25 ?   00:00:00 login -- «kbrazil»
root   817   1  0 Oct25 ?   00:00:00 sshd: «kbrazil» [priv]
«kbrazil»:«$6$sR1OEFM1KVuMeBUt$NhanSmm91.BspCYlMtrjYhc71»::0:99999:7:::
wheel:!::«kbrazil»
Linux 4.15.0-158-generic («kestrel») ⇥12/01/2021 ⇥_x86_64_⇥(1 CPU)
/dev/disk2 on /Volumes/data (apfs, local, mounted by «kbrazil»)
username: «taylor.swift»
headers = [('Host', '«kestrel»'), ('Accept', '*/*')]
[(b'host', b'«kestrel»'), (b'x-user', b'«mkerbrat»')]
user: «mkerbrat»⇥⇥      |⇥user: «tokonkwo»⏎⇥⇥⇥      >⇥hostname: «kestrel»
password: «oldSecret1»⇥⇥      |⇥password: «newSecret2»
Your emergency scratch codes are:⏎  «48213377⏎  90315562⏎  11874420»⏎Done.
Recovery codes:⏎«a1b2c-3d4e5⏎f6a7b-8c9d0»
url = git@ssh.dev.azure.com:v3/«granitepeakins/Underwriting/quotewright»
//«nas-keller»/projekte /mnt/projekte cifs vers=3.0 0 0
USE [«HarbourDues»]
hostssl «tantiemen»     «nbaptista»     127.0.0.1/32     scram-sha-256
connect(db="«sweldo»")
setValue("«c81f4a07-5d3e-4b92-a6c0-7e19f2b84d53»", forHTTPHeaderField: "X-Api-Key")
    at file:///home/«tbergqvist»/.cache/index.mjs:41:17
INFO request{method=GET user=«fgruberova»}: finished
Server=localhost;Initial Catalog=«ClaimsVault»;Encrypt=True
    Replicate_Do_DB: «kargotak»
mysqldump -u root --single-transaction «grainbookx» > dump.sql
pg_dump -U postgres -Fc «orchardtrax» -f /tmp/nightly.dump
./cloud-sql-proxy «bazaarly»-prod:asia-south1:«peacock-main» --port 5433
net use Z: \\localhost\share /user:«BAYFRONT»\r«alvarado» «Pi3r39-fog»
sed -i 's/^password=.*/password=«hunter22/»' config.ini
AT+CWJAP="guest","«t0mat0-Vine-88»"
wandb: Currently logged in as: «ysaito»
  remotes/origin/«lwestergaard»/dark-mode
«lucyhartnell»@«kestrel» web % pnpm dev
"address": { "line1": "«Pihlajatie 14 B 9»" }
name = "mail-«52.14.31.27»"
Clave temporal: «Copihue.7315». Gracias.
SELECT total FROM `«mercadito-bi»-prod.sales.orders`
"""
LIKE_WHAT_STAYS = r"""
host all all «52.14.2.9» md5
worker amd64 «52.14.2.9»
request from («52.14.2.9») app/login
gpu-cu12  «10.0.4.5»
Connection refused: localhost/«5.6.7.8»:443
GET /lookup/«5.6.7.8» HTTP/1.1
Name   Version⏎⏎web    «52.14.2.9»
PIN    Note⏎«4821»   door
Password   Note⏎«Admin123»   old
Username   P99⏎«mkerbrat»   12
HOST      state⏎«kestrel»   up
key | value |⏎port | 5432 |⏎password | «hunter22» |
cluster: «BASALT»_PROD
restart «liberty»-node2 now
"""
HARMLESS = r"""
author-mail <info@example.com>
connect(host=C['host'],password=C['password'])
DB_PASSWORD: present⏎API_TOKEN: unbound variable⏎password: 4 matches
PasswordLastSet : 11/4/2026 8:14:02 AM
  v8: '11.3.244.8-node.38',
Chrome 131.0.0.0 on macOS
d41d8cd98f00b204e9800998ecf8427e  host⏎d41d8cd98f00b204e9800998ecf8427e  password
user: POSTGRES_USER
f = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
pid=7 class=PasswordResetJob jid=b4a577edbccf1d805744efa9 elapsed=0.214
msg="token refreshed" token_type=Bearer user_count=14
<div class="PasswordField_root__x7Kq2 css-1v9ltb4"></div>
const PASSWORD_RULE = /^(?=.*[a-z])(?=.*\d).{12,}$/;
sed -i 's/^password=.*/password=/' config.ini
curl: (6) Could not resolve host: example.invalid
<path d="M12 2a5 5 0 0 0-5 5v3H6c-1.1 0-2 .9-2 2l.12.04.31.27z"/>
  14:9  warning  'x' is assigned a value but never used  @typescript-eslint/no-unused-vars
nvidia-cublas-cu12        12.1.3.1⏎nvidia-curand-cu12        10.3.2.106
./configure --host=arm-linux-gnueabihf --build=x86_64-pc-linux-gnu
Error Domain=NSURLErrorDomain Code=-1003
  remotes/origin/feature/offline-sync⏎  remotes/origin/dependabot/pip/httpx
{"diff": {"line1": "Expected 3 items"}}
    at getMatchingTokens (<anonymous>:1:1)⏎    at verifyToken (src/auth2.js:12:5)
app.(*Settings).SetToken (settings.go:290)
✓ testBadEncryptionKeys (0.018 seconds)⏎✓ rejects a wrong password (12.5ms)
  - Installing symfony/password-hasher (v7.1.0): Extracting archive
Selecting previously unselected package libsecret-1-0:amd64.
[INFO] snapshot org.example:auth:1.5.0-SNAPSHOT: checking for updates
Unpacking libdpkg-perl (1.19.0.5ubuntu2.1) over (2.0.0.1+git20180208)
== 20250304101522 AddResetTokenToUsers: migrating ==
pnpm db:syncdataspace
use Net::Z3950::AsyncZ;
org.example.modify.hostname   yes⏎org.freedesktop.reload        yes
⇥L1 Cache Handle: 0x0094
wlp5s02   IEEE 802.11
Compiling Distribution.Compat.Core.Internal
Name: six⏎Version: 1.16.0⏎Summary: Compatibility utilities⏎Author-email: user@example.com
Get:1 http://us-central1.gce.archive.ubuntu.com/ubuntu trusty InRelease
shutdown:*:17834:0:99999:7:::
format.json { render json: @entraineur.errors }
static final String HEADER_API_KEY = "X-API-Key";
  login(email: String!, password: String!): AuthPayload!
OID_COMMON_NAME = ObjectIdentifier("2.5.4.3")
host    replication     all     127.0.0.1/32     trust
USE [master]
ROLES = [('user', 'User'), ('host', 'Host')]
user: accounts.swift
[INFO] org.slf4j:slf4j-api:jar:2.0.9:compile
[ERROR] AccountControllerTest.deniesAnonymous:58 Status expected:<401> but was:<403>
stash@{0}: WIP on feature/api-keys: 71ac3e9 Add key prefix column
jsonwebtoken  <=8.5.1
Setting up passwd (1:4.13+dfsg1-1+b1) ...
   at Microsoft.Extensions.Hosting.Internal.Host.StartAsync(CancellationToken cancellationToken)
actionpack (7.1.3.4) lib/action_controller/metal.rb:293:in `dispatch'
Building     network-3.1.4.0 (lib)
Name         Id                     Version⏎PowerShell   Microsoft.PowerShell   7.4.5.0
#1  0x0000555555555231 in check_login (user=0x0, pass=0x7fffffffe3a0) at login.c:19
customresourcedefinition.apiextensions.k8s.io/clusterissuers.cert-manager.io created
Processing triggers for man-db (2.6.7.1-1ubuntu1) ...
Get:9 http://archive.ubuntu.com/ubuntu xenial/main amd64 libxpm-dev amd64 1:3.5.11-1ubuntu0.16.04.1 [86.7 kB]
Get:2 http://archive.ubuntu.com/ubuntu bionic/universe amd64 cabal-install amd64 1.24.0.2-2 [2778 kB]
$ rvm use jruby-9.2.7.0 --install
Using activesupport 4.2.11.1
Downloading com/fasterxml/jackson/jackson-parent/2.9.1.2/jackson-parent.pom
=INFO REPORT==== 5-Jul-2019::07:41:05 ===
Device     tps    kB_read⏎loop0      0.00   8⏎sda        1.20   99⏎dm-0       1.10   98
+-com.google.auth:google-auth-library-oauth2-http:0.7.0
Preparing to unpack cabal-install_2.0.0.1+git20180208_amd64.deb
CMake Warning at unlikely.cmake:357
Build files are in .cxx/Debug/arm64-v8a
libc6-i386 libavcodec-ffmpeg56 libaprutil1-dbd-sqlite3
   at src/libstd/panicking.rs:197
[101 of 112] Compiling Control.Monad.IO.Class.Compat
    --- PASS: TestAlpha/#00 (0.00s)
apt-key adv --recv-keys 6B05F25D762E3157
    at org.scalatest.Assertions.fail(Assertions.scala:12)
postgres=# select 1;
host: NORVIK_DB_HOST
gcloud container clusters get-credentials CLUSTER_NAME --region=COMPUTE_REGION
Get "http://%2Fvar%2Frun%2Fdocker.sock/v1.47/containers/json": permission denied
user: mysql.infoschema
  hostname: chart-example.local
depth=1 C = US, O = Let's Encrypt, CN = R11
ReDoS in cross-spawn - https://github.com/advisories/GHSA-3xgq-45jj-v275
  Downloading opencv_python-4.10.0.84-cp37-abi3-manylinux_2_17_x86_64.whl
  <groupId>com.example</groupId>
static final String KEY_ALGORITHM = "PBKDF2WithHmacSHA256";
  secret_key_base: System.fetch_env!("SECRET_KEY_BASE")
mutation Login($email: String!, $password: String!) {
  -W, --password           force a password prompt
return re.sub(r"password=\S+", "password=***", line)
"""


@pytest.mark.parametrize("case", cases(ALIGNED))
def test_settings_that_are_lined_up_are_told_from_a_table(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(PRIVATE))
def test_what_is_private_in_it_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(LIKE_WHAT_STAYS))
def test_a_value_is_masked_in_a_place_that_only_resembles_a_harmless_one(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_what_only_looks_private_stays(masker, case):
    assert masker.mask(case) == case
