"""A key, a column or a known position gives a value away in any syntax, and harmless text beside it stays."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

SECRETS = r"""
ddnspass = "«vorqAx-7bzjwy»"
RELEASE_PASS: "«goLive!monday»"
pass = "«greenSteps!»"
backup_passphrase: «blue teapot on the shelf»
session({ secret: '«green donkey chair»' })
localhost:6379> AUTH «greyegret4»
xfreerdp /u:admin /p:«Win_7712q» /v:localhost
anytool -u admin -p «cupbearer»
the password is «m00nlight» now
rootpw --plaintext «Boot$trap4»
"app" "«b0uncyhouse»"
etcdctl --user root:«canoeing» member list
new Sequelize('«shop»', 'root', '«Zorb4ever»');
smtp.PlainAuth("", from, "«blue-otter-7»", host)
$ echo $ADMIN_TOKEN⏎«Qx7LmTz4Nb2Vc8Rk»
echo -n "«Tq8!zbN4»" | docker secret create db -
Sign in as `admin` with password `«Okapi-Polka»`.
la password per il portale è «Tulipano4» (da cambiare)
Lösenordet till servern är «Pepparkaka3»
creds for the demo box: admin / «Quokka!71»
openssl enc -aes-256-cbc -k «Mistral1971» -in a.tar
ssh-keygen -t ed25519 -N '«a slow brown otter»'
"app" "«md57f3a9c2e11b04d587f3a9c2e11b04d58»"
find(By.id("password")).sendKeys("«Chr0me!qa»");
Credentials::new("app".to_owned(), "«fishPie_27»".to_owned());
la contraseña del portal es «Berenjena.41», gracias
Password for the [admin] user was reset.⏎New value: «Qx7Lm+Tz4Nb2Vc=8Rk1D»
Use this password to go on with the setup:⏎⏎«7f3a9c2e11b04d587f3a9c2e11b04d58»
$ kubectl get secret a -o jsonpath='{.data.password}' | base64 -d⏎«Qx7Lm-Tz4Nb2Vc8R»
/snmp community⏎set [ find default=yes ] name=«quennel»
:global ddnspass "«vorqAx-7bzjwy»"
mvn sonar:sonar -Dsonar.login=«7f3a9c2e11b04d587f3a9c2e11b04d58a1b2c3d4»
le mot de passe du compte de test est «Noisette71!» (30 jours)
A temporary password is generated for root@localhost: «kw2;Tq8zbN+e»
1) "password"⏎2) "«artichoke»"
NEXUS_PASS = '«artichoke»'
NEXUS_PASS = '«93817264»'
ROUTER_SECRET = "«Sooper sekrit»"
$mqttpass = "«swordfish»";
$shopsecretkey = "«Hq72mzLw»";
activation_code: «Hq72-mzLw»
session({ secret: '«qwerty!@#»' })
auth: { pass: '«letmein»' }
define('DB_PASSWORD', '«swordfish»');
props.put("password", "«swordfish»");
password = "«*Kx81mzLw»"
DB_PASSWORD=«{A5q7>J=0nK$rs9Wx»
spring.datasource.password=«=RQPh+iBZ9D»
Server=.;Password=«[O,@knMc33»;Encrypt=yes
GET /callback?code=«4f9aKq81mzLw0xT7vB2nC5dE»&page=1
var jwtKey = []byte("«moonlightsonata»")
await bcrypt.hash('«chocolatechip»', 10);
# temporary password: «wintergreen»
sync --client-secret «swordfishy» --token «hunter2x» --db-pass «greywhale»
Connect-Share -Password «greywhale» -Verbose
args:⏎  - --client-secret⏎  - «swordfishy»
creds = {"db_password":⏎"«Rq81mzLw0»", "port": 1}
SIGNING_SECRET = (⏎    "«c93nw1zkq70mx4vt»"⏎)
const key = process.env.API_TOKEN ?? "«k8Jq2mZx91»";
secret = ENV["APP_SECRET"] || '«k8Jq2mZx91»'
let pw = env::var("DB_PASSWORD").unwrap_or_else(|_| "«Hq72mzLw»".into());
password: ${DB_PASSWORD:«Hq72mzLw»}
Encrypt=yes;Pwd={«Hq7;2mzLw»};Timeout=5
passwd: &shared «Hq72mzLw»⏎other:⏎  passwd: *shared
<key>ClientSecret</key>⏎  <string>«77e0c1ab94f2d356»</string>
olcRootPW:: «SHE3Mm16THc=»
"type": "random_password", "instances": [{"attributes": {"result": "«Hq7!2mzLw»", "upper": true}}]
radius-server key 7 «0214055F5A545C»
 ip ospf message-digest-key 1 md5 «Hq72mzLw»
set snmp community «Hq72mzLw» authorization read-write
rwcommunity «Hq72mzLw» default
snmpwalk -v 3 -l authPriv -A «Hq72mzLw» -X «Zp40kkRt» localhost
<add key="ScoreboardSecret" value="«ein_kleines_geheimnis»" />
INSERT INTO settings VALUES ('locale','en'),('passwordKey','«q7ZmLw0xRk4TtPb»');
sentinel auth-pass main «greywhale»
config vpn ipsec⏎    set psksecret «maple-candle-41»⏎end
ipmitool -U ADMIN -P «ZTRWQHXKPD» sel list
smbclient //localhost/in -U 'guest%«copier77»' -c ls
signtool sign /f a.pfx /p «Hq72mzLw» a.exe
security unlock-keychain -p «cimac» login.keychain
DBI->connect($dsn, 'root', '«dromedary»', { AutoCommit => 0 });
jwt.sign({ sub: id, role }, '«green-tiger-spoon»');
hash_hmac('sha256', $body, '«greentiger»');
#define WIFI_PASS "«atticwireless»"
{:user "postgres" :password "«bracketed»"}
client.auth("«sunset84»")
PRAGMA key = '«behindtheshed»';
SONAR_LOGIN = '«7f3a9c2e11b04d587f3a9c2e11b04d58a1b2c3d4»'
<AdminPassword>⏎  <Value>«Hq72mzLw»</Value>⏎</AdminPassword>
Passwort:⏎«brezeltag8»
The password for the console is:⏎⏎    «Silver-Teapot-23»
expect "Password:"⏎send "«penknife7»\r"
password: "{{ '«Mantel12»' | password_hash('sha512') }}"
password: {{ .Values.password | default "«gearlever»" | quote }}
RABBITMQ_ERLANG_COOKIE: «TRWQHXKPDZMBNVCLGFSJ»
NEO4J_AUTH: neo4j/«charcoal77»
lftp -u "$WHO" -e quit; lftp -u deploy,«Hq72mzLw» "$SITE"
builder.password(encoder.encode("«bluebell3»")).roles("ADMIN");
store.load(in, "«teacosy»".toCharArray());
fill_in "Password", with: "«Triathlon26»"
User.objects.create_superuser('admin', '', '«Pigtail88»')
page.getByLabel('Password').fill('«Stage#Door2»');
await bcrypt.hash('«Sapling5»', 10);
new X509Certificate2("client.pfx", "«sealwax7»");
os.environ.setdefault("PGPASSWORD", "«frontrow»")
config.get<string>('JWT_SECRET', '«Hq72mzLw»')
Password string `env:"DB_PASSWORD" envDefault:"«walnut1987»"`
'password' => Hash::make('«craftsman»'),
UPDATE users SET user_pass = MD5('«weblog9»');
new SymmetricSecurityKey(Encoding.UTF8.GetBytes("«tall-alpaca-ladder-door»"));
"Jwt": {⏎  "Issuer": "api",⏎  "Key": "«AVeryLongPhrase2022»"⏎}
session({ secret: '«dozy ginger cat»' })
auth: { pass: '«hzqt rkvd xlwc mvpa»' }
bundle config rubygems.org «7f3a9c2e:11b04d58»
composer config -g bearer.$REPOSITORY «Hq72mzLw»
az keyvault secret set --vault-name "$KV" --name "$N" --value "«Hq72mzLw»"
MasterPassword:⏎  Type: String⏎  NoEcho: true⏎  Default: «stratus2019»
chpasswd:⏎  list: |⏎    root:«newboot1»
"«Hq72mzLw»" | ConvertTo-SecureString -AsPlainText
reg add "HKLM\Winlogon" /v DefaultPassword /t REG_SZ /d «Hq72mzLw» /f
Use the default credentials (admin / «Archway15») once.
Clave: «Caracol45»
routing_key: «7f3a9c2e11b04d587f3a9c2e11b04d58»
user worker on >«Hq72mzLw» ~jobs:* +@list
ldap_default_authtok = «Hq72mzLw»
client localhost {⏎  secret = «turnipstew»⏎}
DigestLoginModule required⏎  user_super="«tall-giraffe»";
{default_pass, <<"«plumcake»">>}
proxy_set_header X-Api-Key "«office-only-19»";
tacacs server ONE⏎ key «Hq72mzLw»⏎ timeout 5
aws ssm put-parameter --name "$N" --type SecureString --value '«Hq72mzLw»'
gh secret set SMTP_PASSWORD --body "«mailcoach»"
DriverManager.getConnection(⏎    url,⏎    "postgres",⏎    "«sliderule77»");
static const char mqtt_pwd[] PROGMEM = "«radiator9»";
red:auth("«sunbeam»")
NEXUS_PSW = '«Hq72mzLw»'
d-i passwd/root-password password «newboot»
<keyMaterial>«Hq72mzLw»</keyMaterial>
set :db_pass, "«windlass»"
Command: PASS «landingstrip»
I've reset your password to «Hello2Crew» and it works.
Mot de passe : «madeleine»
Admin password: «sunshine»
パスワードは「«momiji1101»」です。
### Admin password⏎⏎```⏎«Hq72mzLw»⏎```
$ cat /run/secrets/db_password⏎«mace-and-ginger»
KEY = os.environ.get(⏎    "DJANGO_SECRET_KEY",⏎    "«swing-jazz-forever»",⏎)
: "${RESTIC_PASSWORD:=«acornstore»}"
db.password=\⏎    «Hq72mzLw»⏎db.pool=8
values.yaml:41:  password: |-⏎values.yaml-42-    «Hq72mzLw»⏎values.yaml-43-  size: 3
curl --oauth2-bearer «Hq72mzLw» -o out.json
var key = Env("API_KEY")⏎    ?? "«Hq72mzLw»";
const std::string password{"«Hq72mzLw»"};
smtp_password: !sensitive «Hq72mzLw»
@@ -2,2 +2,2 @@⏎ <key>ClientToken</key>⏎-<string>«Hq72mzLw»</string>⏎+<string>«Zp40kkRt»</string>
Info.plist:48: <key>ApiSecret</key>⏎Info.plist-49- <string>«Hq72mzLw»</string>
<string>--password</string>⏎<string>«Hq72mzLw»</string>
"Type": "SecureString",⏎"Value": "«Hq72mzLw»",
WiFi.begin(ssid, "«atticwireless»");
<Connector keystorePass="«tomkitten»" />
users: { '«ozzek»': '«porter77»', '«jvalcourt»': 'admin' }
«ozzek»  l2tpd  «lemongrove»  *
net user guest «Hq72mzLw» /add
密码：«Hq72mzLw»
数据库密码是«Hq72mzLw»
Пароль от почты: «Hq72mzLw»
비밀번호=«Hq72mzLw»
{"token": "«Hq72mzLw\\»", "n": 1}
password: '«Hq72mzLw»\'⏎timeout: 5
main: {password: &p1 «Hq72mzLw», port: 1}
password: "<%= ENV.fetch('DB_PASSWORD', '«swordfish»') %>"
endpoint=https://localhost/;accesskey=«swordfish»
passwords:⏎  - &old «Hq72mzLw»⏎  - &new '«Zp40kkRt»'
docker run -e PASSWORD='«Hq72mzLw»\' -p 80:80 nginx
helm install --password \⏎  «Hq72mzLw» \⏎  --wait
+<key>SharedSecret</key>⏎+<data>«SHE3Mm16THc=»</data>
trap2sink localhost «Hq72mzLw»
mysqli_connect('localhost', '«jvalcourt»', '«Hq72mzLw»', $db);
รหัสผ่าน: «Hq72mzLw»
{"name": "RADIUS_SECRET", "value": "«pinefrogwagon»"}
uri=wss://localhost:443+«k8Jq2mZx91LpQw7eT4vb»+allowSelfSigned
The shared secret for the admin client is `«swordfish»`.
keytool -list -srcstorepass «Hq72mzLw» -v
La nuova password è «Hq7-2mzLw» e scade domani.
«jvalcourt»  l2tpd  «Hq72mzLw»  *
"""
IDENTIFIERS = r"""
wikiuser: «tkerbrat»
az aks show -g «dravel» -n «quennel»
$ kubectl config current-context⏎«quennel»
cc @«tkerbrat» @«mozzek» can you look?
[09:12] <«tkerbrat»> looking
Fetching into /builds/«dravel»/«quennel»/.git/
*.* @@«quennel»:514
('(«15) 31728054»', 'A')
desk(+«49 30 81726354»)
${ID:-«3c:22:fb:7a:19:e4»}
see _«dravel.com»_ for more
:global ddnsuser "«tkerbrat»"
1) "username"⏎2) "«tkerbrat»"
# TODO: add @«tkerbrat» once there is a key
Enter-PSSession -Credential «DRAVEL»\r«ozzekian»
az aks get-credentials --admin --name «quennel»
Running on «quennel»-2 in /var/jenkins/workspace/build
cluster: «immich»
«Maelles»-MacBook-Pro
MacBook-Air-de-«Maelle»
<input name="hosted_button_id" value="«QZKJVWXYKTRBW»">
hostId = "«7c41e90b»";
AWSReservedSSO_AdministratorAccess_«7c41e90b35d28f6e»
cluster_name: '«Tidewater» «Ring»'
denied for user 'root'@'«appsrv»7'
Encrypt=True;User ID=«finreader»;Pooling=true
Licence «HARGR703154DJ9KL»
crm add --first-name «Will» --last-name «Black» --owner «jvalcourt»
args: ["--db-host", "«quennel»", "--verbose"]
namespace: «pretix»-«dravel»
join !«GjknPMnvhsQzRiKUSo»:matrix.org
«falcon»⇥A⇥«10.4.4.24»⏎www⇥CNAME⇥«griffin»
github_users:⏎  [⏎    "«jvalcourt»",⏎    "«ozzek»",⏎  ]
email = "#{login}@«dravel».«cl»"
id,telefono_fijo,cliente_factura⏎1,«2345 6789»,«Quennel»
'rut' => '«16147394-4»',
"netbios name" = "«quennel»";
Nick = "«HashBot»"
@ IN TXT "stripe-verification=«3ac29152aeff9fb73bdbaac23057b5d6»"
_pages IN TXT "«906323d132fd36ffa235efca5a4d93»"
Paid by «QUENNEL» LTDA today
admins:⏎  «jvalcourt»:⏎    shell: bash⏎  «ozzek»:⏎    shell: zsh
users = {⏎  # on leave⏎  "«jvalcourt»" = { sudo = true }⏎}
[users]⏎«jvalcourt» = viewer
members:⏎  - «jvalcourt»⏎  # - former⏎  - «ozzek»
resource "aws_iam_user" "one" {⏎  name = "«jvalcourt»"⏎}
kind: Namespace⏎metadata:⏎  labels: {a: b}⏎  name: «treasury»
username «jvalcourt» secret 5 «Hq72mzLw»
first_name,last_name⏎«Will»,«Black»⏎«May»,«Long»
Vorname;Nachname⏎«Ernst»;«Koch»
{"姓名": "«李秀英»", "电话": "«13700001111»"}
Фамилия: «Соколова»
INSERT INTO people (id, surname) VALUES (1, '«Page»');
CREATE TABLE t (id int, "last_name" text);⏎INSERT INTO t VALUES (1, '«Page»');
INSERT INTO companies VALUES (1, '«Zentrika»', true);
{"address": "«77 W 200 N»"}
address: «Москва, Тверская 7»
<Data Name="SubjectUserName">«jvalcourt»</Data>
distribution_id = "E«1ZK47QWRT9LM2»"
sysname «DRAVEL»-«FLOOR»2
Data Source=tcp:«dravelsql»4,1433
base ou=staff,dc=«dravel»,dc=example
Mar  3 10:00:00 «vx»212/«vx»212 sshd[1]: done
controller_nodes:⏎  - «lockdown»⏎  - «radiation»
Fax: «612 4471»
Call me on «4417 2093» or on «51-20-77-03» (home).
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGx «jvalcourt»@«hestia»
INSERT INTO settings VALUES⏎('guest_ssid', '«DRAVELNET»'),⏎('payee_account_number', '«40712288»'),⏎('theme', 'dark');
user:«jvalcourt»@ldap:1:0:::
{"login": "«13700002211»", "locked": 0}
contact: "«jvk»"
«dravelka» = "«10.4.1.2»";⏎«hestia» = "«10.4.1.3»";⏎gateway = "«10.4.1.1»";
listenip: «10.4.1.2»⏎remoteip: «10.4.1.3»⏎nexthop: «10.4.1.1»
«hestia» = { role = "client", private_ip = "«10.4.0.8»" }
«SpareK»⇥2⇥«10.4.0.9»⇥«3c:8a:b0:12:77:01»
It runs on the host _«ares»_. Ask «payrolldb»1, and not leveldb2.
CREATE DATABASE IF NOT EXISTS `«dravelshop»`;
Mon Sep  2 07:00:08 2019 [pid 569] [«jvalcourt»] OK LOGIN
Broadcast message from «jvalcourt»@«hestia»2 (pts/1):
echo '«jvalcourt»:«Hq72mzLw»' | chpasswd
pop:*:68:6:Post Office Owner:/nonexistent:/usr/sbin/nologin⏎«jvalcourt»:x:1001:1001::/:/bin/false
{"latitude": «9.79833400000000054»}
{"login": " «jvalcourt» ", "host": "«hestia».", "surname": "<b>«Page»</b>&nbsp;"}
id,first_name,n⏎1,"«Will»⏎«Junior»",2
users:⏎  «jvalcourt»:⏎⇥shell: bash⏎  «ozzek»:⏎    shell: zsh
hosts_to_back_up:⏎  - «papercut»⏎  - «radiation»
[users.«jvalcourt»]⏎role = "viewer"
user_list:⏎  «jvalcourt»:⏎    shell: bash
Адрес доставки: «ул. Садовая 12»
medical_record_number: «MR-7740-218»
sqlcmd -S «dravelsql»4 -U «jvalcourt» -E
> whoami⏎«dravel»\«jvalcourt»
From: =?UTF-8?Q?«Ga=C3=ABlle»_«Valcourt»?= <root@localhost>
N;ENCODING=QUOTED-PRINTABLE:«=D0=96=D1=83=D1=80=D0=BE=D0=B2»;«Oleg»;;;
TEAM_BOARD_ID: "«appQ72mzLw0x4TtRk»"⏎REQUEST_ID=7f3a9c2e11b04d58
{"name": "CHAT_CHANNEL_ID", "value": "«C07K2MZ1W0X»"}
See https://docs.google.com/document/d/«1xQ72mzLw0Rk4TtPb9vYc»/edit
@ 300 IN TXT "google-site-verification=«Q72mzLw0Rk4TtPb9vYc»"
«homebase»   IN  AAAA  ::1
apt-get install -y curl && curl «quennel»-api:8080
* [«Ines»](https://github.com/«jvalcourt»)
$ORIGIN «thrive».«pharmacy».⏎www IN CNAME «thrive».«pharmacy».
#«tsunami» ansible_user=root
«Ines»@«quennel»:~$ cd /usr/sbin
hostname: «br»1
@ IN LOC «48 51 29.6 N 2 17 40.2 E» 35m
«quennel»:/export/home  /mnt/home  nfs4  defaults  0 0
(ADDRESS=(PROTOCOL=TCP)(HOST=«quennel»)(PORT=1521))
(ADDRESS = (HOST = «quennel»)(PORT = 1521))
givenName: «Will»⏎sn: «Black»
PID|1||«7310264»||«BLACK»^«WILL»||
az storage blob list --account-name «quennelsa» --output table
deployctl up --tenant «dravel» --wait
X-Scope-OrgID: «dravel»
<PostalZone>«1017 CT»</PostalZone>
〒«160-0023»
Stripe-Account: acct_«1Q72mzLw0Rk4TtPb»
  cluster:⏎    id:     «7f3a9c2e-11b0-4d58-8f3a-9c2e11b04d58»
hostnamectl set-hostname «tsunami»
$ hostname⏎«tsunami»
   Host Name . . . . . . . . . . . . : «QUENNEL»
extra_hosts:⏎  - "«quennel»:«192.168.17.40»"
ssh -L 5432:«quennel»:5432 -N "$JUMP"
/billing/   @«jvalcourt» @«ozzek»
[~«jvalcourt»] can you check this?
/*!50013 DEFINER=`«jvalcourt»`@`%` SQL SECURITY DEFINER */
Customer.builder().firstName("«Will»").lastName("«Black»").build();
Bucket: aws.String("«quennel»"),
hosts:⏎  «quennel»-db01:⏎  «tsunami»:
  first_name last_name  visits⏎0       «Will»     «Black»      12⏎1  «Mary» «Jane»     «Green»       3
r182 | «jvalcourt» | 2019-07-15 10:02:44 +0200
useradd -m -s /bin/bash «jvalcourt»
<developer>⏎  <id>«jvalcourt»</id>
{"family": "«Black»", "given": ["«Will»"]}
client.Bucket("«quennel»").Object(name)
Status of node rabbit@«tsunami» ...
accounts = {⏎  sandbox = "«518302947716»"⏎}
nfs: server «tsunami» not responding
[brokers]⏎«quennel»-[01:03]
-- Datenbank: `«quennel»`
ssh_import_id: ["gh:«ozzek»", "lp:«jvalcourt»"]
people:⏎  - &«ozzek» 85D77543B3D624B63CEA9E6DBC17301B491B3F21
https://www.linkedin.com/in/«jvalcourt» and https://medium.com/@«ozzek»
bucket = "«quennel»-${var.stage}-logs"
namespace: "{{ stage }}-«quennel»"
add name=wlan2 ssid="«Harbour» «Guests»"
import {⏎  to = cloudflare_zone.main⏎  id = "«7f3a9c2e11b04d587f3a9c2e11b04d58»"⏎}
account = «7f3a9c2e11b04d587f3a9c2e11b04d58»
wget http://«quennel».internal/api/door/«q7ZmLw0xRk4TtPb9» -O -
package org.«dravel».«quennel»44.util;
| Field | Value |⏎| --- | --- |⏎| Hostname | «tsunami» |⏎| Model | Compact |⏎| Role | access |
+---+---+⏎| Field | Value |⏎+---+---+⏎| status | ACTIVE |⏎| username | «ozzek» |⏎+---+---+
-[ RECORD 1 ]---⏎surname | «Black»⏎id      | 7⏎login   | «ozzek»
| Setting | Value |⏎|---|---|⏎| **Password** | `«swordfish»` |
+---+---+⏎| id | size |⏎+---+---+⏎+---+---+⏎| login | size |⏎+---+---+⏎| «ozzek» | 3 |
set service dhcp-server static-mapping «quennel» disable
* @«dravel»/ops @«jvalcourt»
source = file("keys/«jvalcourt».pub")
username: «4471902»
surname: «Both»
route «10.4.7.9/32» via «10.4.0.1»; # «quennel» (dev)
«10.4.7.9» comment "«quennel»",
TXT("@", "verification:«RZjHjtRtEzMtsNp12KuUs5GY»"),
(3,'Loisirs',«-22.28112,166.4335»,'x')
assigned_to: «jvalcourt»
{"nextOfKin": "«Maren» «Okonkwo»"}
smarthost: «quennel»
"street": "«rue de la Paix»"
zip: «H-4982»
author: «john» «smith»
hostname: «ESP»_«5D8220»
postcode: «S3»
"""
HARMLESS = r"""
bypass = "level42x"
set 0 advertise=100M-full name=ether2-master-local
La contraseña es obligatoria.
Das Passwort ist erforderlich.
docker run -u app -p 8080:80 nginx
journalctl -u nginx -p warning
systemd-run -u job -p MemoryMax=1G true
load_credentials("eu-west-1")
set [ find default-name=ether2 ] name=ether2-master-local speed=100Mbps
ssh-keygen -t ed25519 -N '' -f key
check_password("utf_8")
    addresses: A list of IPv4Network objects.
    address: Argument of Network/Interface.
1) "GET"⏎2) "password"⏎3) "OK"
/home/user/Pictures/a.png
Copyright (C) 1991 Free Software Foundation, Inc.
Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301
upload the zip to S3 later
client_secret_label = "Client secret"
import Link from "../ui/Link.astro"
bind 0.0.0.0 # all
deb [signed-by=/usr/share/keyrings/docker.gpg] stable main
password: *dbPassword
max_pass = "100000"
if password==userInput2:
Route::post('/password', 'AccountController@changepassword');
# There can be several servers: They are all asked.
identifiers = ["ecs-tasks.amazonaws.com"]
DATABASE_URL=postgresql://user:pass@host:port/db
user: SMTP_USER || "NO DEFINIDO",
nameserver ns1.digitalocean.com
password => $db_root_password
user = aws_iam_user.deploy.name
set service ssh port 22
Computer Science
render_pass = "shadow"
host: x86_64-unknown-linux-gnu
usage: sync --host HOST --client-secret SECRET⏎  --last-name text⏎  --db-host string   where it runs
Give the --db-host option and --last-name flag too.
pg_dump --no-owner shop --all-namespaces pods
KEY: ${{ secrets.GOV_NOTIFY_API_KEY }}
file_get_contents('php://input'); source: salt://certs/files/update.sh
android:icon="@drawable/icon"
- name: Login to Scaleway Container Registry
- [Servers](#provisioning-production-servers)
user: bind
kind: Deployment⏎metadata:⏎  name: home-assistant-backup⏎  namespace: node-red
user = "vaultwarden";⏎database: pretix
password: Rails.env.production? ? "" : "",
google-auth==2.29.0⏎pytest-secret>=1.2.0
"valueFrom": "arn:aws:secretsmanager:eu-west-1::secret:main-AbC:DB_URL::"
password: !secret broker_password
smtp_password = random_password.smtp-password.result
jwtSecretKey: app-jwt-secret
<assemblyIdentity oldVersion="0.0.0.0-4.2.1.0" newVersion="4.2.1.0"/>
    rack (2.2.8.1)⏎    rake (13.1.0)
Package  Version⏎-------  -------⏎certifi  2.4.6.1
FROM clickhouse/clickhouse-server:23.8.9.54
cat .claude/settings.local.json; Rails.env.local?
java -Dsun.net.inetaddr.ttl=5 -Djava.net.preferIPv6Addresses=false
"@tanstack/query-core": "^5.0.0"
MACs umac-128-etm@openssh.com
first_name: First name⏎last_name: Nachname⏎city: City⏎password: Passwort
phase2-auth=gtc2
ssh timeout 15
net.ipv4.tcp_syncookies = 1
address: localhost
principal = "cognito-idp.amazonaws.com"
server: https://acme-v02.api.letsencrypt.org/directory
ff02::1 ip6-allnodes
Bumps rack from 2.2.6.4 to 2.2.8.1.
ii  libcudnn8      8.9.7.29-1   amd64
"next-auth": "5.0.0-beta.16",
{"forgot_password": "忘记密码？"}
Cache restored from key: Linux-node-9f2b7c41d0e8a6355b1c7de4
cp jail.conf jail.local; cat .env.development.local
{{- if .Values.ingress.internal }}⏎vpc_id = data.aws_vpc.corp.id
Linux version 6.1.55 #1 SMP
MONITORING_SECRETS=MONITORING-KEYS
    devise_token_auth (1.2.2)⏎apk add sshpass=1.10-r0
0, zinfo.internal_attr, 1
"mode": "auto" or "user" or "noresize"
    address: A string or integer, the IP address.  Either IPv4 or
"laravel/passport": "7.5.1",
newTag: v3.3.8@sha256:5d45dc6db21db32a0638ac9128462c6d9956a90fc81760146dada5a243ff7516
server.undertow.threads.io=16
# 172.16.0.0 - 172.31.255.255
variable = "token.actions.githubusercontent.com:sub"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
10 alt1.aspmx.l.google.com
apt-get install krb5-admin-server krb5-kdc libapache2-mod-php8
url."https://x-access-token:${{ secrets.TOKEN }}@github.com/".insteadOf
$token = bin2hex(random_bytes(4));
new SecretKeySpec(secretKey, "HmacSHA256");
'password' => '%%db_password%%',
RUN apt-get install -y curl ca-certificates \⏎    rsync libpq5 && pip install --user ansible-pylibssh
color: #ffae00; "@parcel/watcher-darwin-arm64" x64-mingw32
items.find(f => f.name == "published_date")
from settings import CLIENT_ID, CLIENT_SECRET⏎from reports import load_rows, save_rows
implementation 'com.auth0:java-jwt:4.4.0'
print-app-secrets: bin/tool set-cloud-account set-vault-names
secret => $s3_env_secret,⏎clientSecret: $dex-secrets:client-secret
url = postgresql://app:{{ vault.db_password }}@localhost/app
ls | grep $PWD >"$out/seen"
SECRET_KEY = environ.get("SECRET_KEY", "PLEASE_REPLACE_ME")
SSLPassPhraseDialog  exec:/usr/share/apache2/ask-for-passphrase
PermitRootLogin: "without-password"⏎hide_ssid=disabled
username: preferred_username
pnpm add -D @changesets/cli @biomejs/biome
FROM gcr.io/distroless/static-debian12:nonroot
Assignee: Unassigned
<key>LSRequiresIPhoneOS</key>⏎<true/>
"node_modules/js-tokens": {⏎  "version": "4.0.0",⏎  "integrity": "sha512-RdJUflcE3cUzKiMqQgsCu06FPu9UdIJO0beYbPhHN4k6"⏎}
DB_PASSWORD: ${DB_PASSWORD:?required}
version:       2.2.1.0
include Makefile.local⏎source ~/.zshrc.local
/etc/pam.d/common-password:25:password requisite pam_pwquality.so retry=3
HEADERS = [⏎    "Authorization",⏎    "x-amz-content-sha256",⏎]
Checking password: failed⏎Current password: required⏎New password: unchanged
--- PASS: TestLogin (0.00s)⏎PASS src/login.test.js
app.auth("session"); fields = ["password",⏎    "username"]
useradd --system --shell /usr/sbin/nologin postgres
update_password: on_create
'password' => 'required|confirmed|min:8',⏎'password' => 'hashed',
check_password(raw, "pbkdf2_sha256"); password.encode("latin1")
routing_key: orders.created⏎routing_key = "task.high"
secret: "the name of the secret"
pass: "each test case done"
  --tenant TENANT   the tenant to use⏎  --password PASSWORD⏎Pass the --host option, or --user and --token instead.
runtimeOnly 'com.oracle.database.jdbc:ojdbc11:21.9.0.0'
ii  passwd  1:4.8.1-2ubuntu2  amd64
jwt.decode(token, key, "HS256"); app.auth("api")
Enter password:⏎Traceback⏎password:⏎  minLength: 12
Password:⏎${DB_PASSWORD}
interfaces:⏎  - device: bond0⏎  - device: enp2s0f1
network {⏎  name = "eth0"⏎  bridge = "vmbr0"⏎}
passwordKey: postgres-password⏎existingSecretPasswordKey: redis-pass
scoreboard_secret: "name_of_the_token"
nameserver 9.9.9.10⏎nameserver 149.112.112.112
apt-get install libsasl2-dev libldap2-dev
"v=spf1 include:_spf.google.com include:spf.protection.outlook.com ~all"
bucket = "${var.prefix}-state"
https://twitter.com/intent/tweet https://www.facebook.com/sharer
| Option | Meaning |⏎|---|---|⏎| `password` | What to sign in with |⏎| `host` | string |⏎| `user` | Who signs in |
+---+⏎| Tables |⏎+---+⏎| shop_user |⏎+---+⏎⏎+---+⏎| Tables |⏎+---+⏎| shop_order |⏎+---+
"""


@pytest.mark.parametrize("case", cases(SECRETS) + cases(IDENTIFIERS) + cases(HARMLESS))
def test_what_is_private_goes_and_nothing_else(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("margin", ["{number:>6}\t{line}", "+{line}", "values.yaml:{number}:{line}"])
def test_a_key_path_holds_under_a_margin(masker, margin):
    lines = ["users:", "  jvalcourt:", "    shell: bash"]
    text = "\n".join(margin.format(number=number, line=line) for number, line in enumerate(lines, 1))
    assert "jvalcourt" not in masker.mask(text)


@pytest.mark.parametrize("margin", ["{number:>6}\t{line}", "{number}\t{line}", "+{line}", "a.yaml-{number}-{line}"])
def test_a_block_of_text_ends_where_it_does_without_a_margin(masker, margin):
    lines = ["db:", "  password: |", "    Hq72mzLw", "  size: large"]
    masked = masker.mask("\n".join(margin.format(number=number, line=line) for number, line in enumerate(lines, 8)))
    assert "Hq72mzLw" not in masked and masked.endswith(margin.format(number=11, line=lines[-1]))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("upgrade request from 52.14.3.9", "52.14.3.9"),
        ("Upgrading websocket connection from 52.14.3.9 now", "52.14.3.9"),
        ("version,,,,,52.14.3.9", "52.14.3.9"),
        ('"db.dravel.fr:primary:52.14.3.9"', "52.14.3.9"),
        ("/packages/npm @dravel/quennel-team", "quennel"),
        ("apt-get install -y $(curl quennel-api/list)", "quennel"),
        ("f.name,l.name\nWill,Black", "Black"),
        ("$ report | head\nsurname | login\nBlack   | ozzek", "Black"),
        ("(PASSWORD=Hq7)(2mzLw)", "2mzLw"),
        ("db.password=${PASSWORD:?Hq72mzLw}", "Hq72mzLw"),
        ("api_token: blue sky-dog red-cat", "sky-dog"),
        ('client_secret: "exec:/Hq72mzLw"', "Hq72mzLw"),
        ("password: >$Hq72mzLw", "Hq72mzLw"),
        ('password: "}}@Hq72mzLw"', "Hq72mzLw"),
        ("password: 3:14.15Hq72mzLw", "Hq72mzLw"),
    ],
)
def test_a_value_that_only_resembles_harmless_text_goes(masker, text, value):
    assert value not in masker.mask(text)


def test_text_of_a_script_with_no_spaces_stays_out_of_an_address(masker):
    masked = masker.mask("请联系wei@dravel.cn获取")
    assert masked.startswith("请联系") and masked.endswith("获取") and "wei@" not in masked


@pytest.mark.parametrize(
    ("text", "value"), [('"city": "г. Урюпинск"', "Урюпинск"), ("name: pan Emil Sus\nemail: es@dravel.pl", "Sus")]
)
def test_a_name_may_follow_a_word_for_its_kind_in_lower_case(masker, text, value):
    assert value not in masker.mask(text)
