"""Values in files as they are kept: with comments, wrapped by a formatter, on one line, or with more attributes."""

import pytest

from tests.support.engines import left_in
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

APART_FROM_THEIR_NAME = r"""
- name: DB_PASSWORD⏎  # rotate in May⏎  value: «Wv83mmLx»⏎
- name: DB_PASSWORD # rotate in May⏎  value: «Wv83mmLx»⏎
- name: DB_PASSWORD⏎  # value: «Qx71ppZt»⏎  value: «Wv83mmLx»⏎
- name: DB_HOST⏎⏎  value: «quenbyx»⏎
variable "db_password" {⏎  description = "Of the database"⏎  type = string⏎⏎  default = "«Wv83mmLx»"⏎}
<key>APIKey</key>⏎<!-- the live one -->⏎<string>«Wv83mmLx88»</string>
<property>⏎  <name>db.password</name>⏎  <!-- live -->⏎  <value>«Wv83mmLx»</value>⏎</property>
{⏎  name: 'DB_PASSWORD',⏎  // the live one⏎  value: '«Wv83mmLx»',⏎}
<setting name="SmtpPassword" serializeAs="String"><value>«Hc37ttMw»</value></setting>
<data name="SmtpPassword" xml:space="preserve">⏎  <value>«Hc37ttMw»</value>⏎</data>
<string>run</string>⏎<string>--token</string>⏎<string>«v81lq7wpk29xq0zm»</string>⏎</array>
<argument>--password</argument>⏎<argument>«Hc37ttMw»</argument>
<arg value="--password"/>⏎<arg value="«Hc37ttMw»"/>
const JWT_SECRET =⏎  process.env.JWT_SECRET ||⏎  "«Fz18kkQn41»";
SECRET_KEY = (⏎    os.environ.get("SECRET_KEY")⏎    or "«Fz18kkQn41»"⏎)
  JWT_SECRET: z.string().default('«Vd80wwKz12»'),
  DB_PASSWORD: str({ default: '«Vd80wwKz12»' }),
Username / Password: admin / «Mk59vvPw»
Логин/пароль: «tkalvo» / «Mk59vvPw»
- **Login/password:** `«tkalvo»`/`«sommarkatt»`
shared: &shared «Bq62xxNr81»⏎name: &app web⏎db:⏎  password: *shared⏎  image: *app⏎
密码是«Kq71zzPm»，请勿外传
secret_key: str = Field(⏎    default="«Ee04xnLt6v»",⏎)
const password = prod⏎  ? process.env.DB_PASSWORD⏎  : '«Hn58vCe3Jd»';
const string ClientSecret =⏎    @"«W4lp09Rtvb3N»";
DB_PASSWORD=${1:-«Rz71pqVn4»}⏎DB_USER="${2:-«rkestrin»}"⏎
api.key=${MAPS:«Rz71pqVn4x»}⏎password=${DB:0:8}⏎
variable "db_password" {⏎  # for now⏎  validation {⏎    condition = true⏎  }⏎  default = "«Mz47qkXp2w»"⏎}
variable "users" {⏎  type = list(string)⏎  default = ["«mtorvund»", "«aslakr»"]⏎}
variable "users" {⏎  default = {⏎    «mtorvund» = {}⏎    «aslakr» = {}⏎  }⏎}
api_token:⏎  required: false⏎  default: '«Kq7zm2XwLp0r»'⏎
password: {⏎  format: String,⏎  default: '«Yb2HcJd6sF»',⏎}
password: {{ default "«Jd81kkqWz5»" .Values.password }}
def get_password():⏎    return "«R9tvb3Nc8h»"
- Grafana: http://localhost:3000 (admin/«Passw0rd!23»)
Sign in with `admin` / `«Gg73mqQz5k»`.
Password:⏎`«Rr28mqZk0h»`
Password:⏎`«^Rr28mqZk0h$»`
Senha do banco: «Aa95qmQm7f»
Mot de passe admin : «Aa95qmQm7f»
API_KEY=«817364920571846»
token.SignedString([]byte("«N0c9hd3Ek8»"))
expdp system/«Ff40kzXq2j» directory=DP
DriverManager.getConnection(⏎  "jdbc:mysql://localhost/db",⏎  "«sbrenwick»",⏎  "«Ff28qzKm0z»")
columns: new[] { "Id", "FirstName", "LastName" },⏎values: new object[] { 1, "«Miles»", "«Park»" });
columns: new[] { "Id", "LastName" },⏎values: new object[,]⏎{⏎  { 1, "«Park»" },⏎  { 2, "«Hill»" }⏎});
password = config.get("database", "password", fallback="«Fb82kqLmx»")
KEY = config("DB_PASSWORD", cast=str, default="«Dc82kqLmx»")
SECRET_KEY = os.getenv(⏎    "SECRET_KEY",  # for now⏎    "«z81kq0x7m2pw9vt4»",⏎)
const secret =⏎  process.env.SECRET || // for now⏎  "«Dc82kqLmx0w»";
smtp_pass: "{{ lookup('env', 'SMTP_PASS') | default('«An82kqLmx»') }}"
- value: «Wq83nxKp1z»⏎  name: DB_PASS
The password was changed to «Pr82kqLmx7».
Test user: «tbakker» / «Rd82kq!Lmx»
<name>db.password</name>⏎<description>password to use</description>⏎<value>«hv8Kq2zLx»</value>
密码：«Zh82kqLmx»，端口：3306
wrong_password = "«Zh82kqLmx»"
RESET_PASSWORD="«ADMIN@2024»"⏎ADMIN_RESET_PASSWORD=«48291736»
user_reset_password = "«purple-monkey-dishwasher»"
password: «bi-polar-bear»
hostname: «mdi»-prod-db
<login :password="«Hunter2024x»" />
<copy file="a.txt" to="/home/«pokafor»"/>
declare -A login=([user]="«hvoss»" [password]="«sommarKatt»")
.option("user", "«hvoss»")
{"note":"user/password: «admin/Xk9mQ2vLp7Rt»","id":5}
token=«12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:12345678:ab»
password: «dev/test_password»
Your API token is:⏎⏎```⏎«Mk59vvPw81xQ»⏎```
Password:⏎```text⏎«Mk59vvPw»⏎```
"""
ON_ONE_LINE = r"""
c: {password: «swordfish»}⏎
- {name: «tkalvo», password: «sommarkatt»}⏎
- { user: «tkalvo», password: «sommarkatt», admin: true }⏎
  auth: { user: name, password: pw },⏎
  auth: { user: username, password: password }⏎
environment: {POSTGRES_USER: app, POSTGRES_PASSWORD: «Zm58qqWt»}⏎
Config{user=app, password=«Zm58qqWt»}⏎
curl -d 'user[password]=«Kq71zzPm»&user[remember]=1'
user[last_name]=«Kalvo»&user[first_name]=«Ilmar»
{"name": {"first": "«Ilmar»", "last": "«Kalvo»"}}
{"page": {"first": "Start", "last": "Finish"}}
{"billing": {"line1": "«418 S 900 E»", "city": "«Provo»"}}
name,email⏎"«Ilmar» ""«Ile»"" «Kalvo»",«ik»@«sahapuu.fi»
{"address": {"lines": ["«14 Kirkgate»"]}}
{"address": [{"use": "home", "line": ["«Hofgut 7»"]}]}
- {full_name: «Hope» «Long», id: 3}⏎
db: {user: app, password: «correct horse battery»}⏎
{"mobile": "«91224472»"}
{"name":"«Ilmar» \"«Ile»\" «Kalvo»","email":"«ik»@«sahapuu.fi»"}
"""
MARKED_BY_TERRAFORM = r"""
{"db_conn": {"value": "«Kq71zzPm!x»", "type": "string", "sensitive": true}}
{"db_conn": {⏎  "sensitive": true,⏎  "type": "string",⏎  "value": "«Kq71zzPm!x»"⏎}}
{"tier": {"value": "standard", "type": "string", "sensitive": true}}
resource "azurerm_key_vault_secret" "db" {⏎  name = "db"⏎  value = "«Yp94kkDv»"⏎}
resource "github_actions_secret" "db" {⏎  plaintext_value = "«Yp94kkDv»"⏎}
resource "aws_ssm_parameter" "db" {⏎  type  = "SecureString"⏎  value = "«Yp94kkDv»"⏎}
resource "azurerm_key_vault_secret" "db" {⏎  value = "${var.admin}"⏎}
"""
OF_MACHINES_AND_THEIR_USERS = r"""
resource "aws_iam_user" "u" {⏎  for_each = toset(["«zorbix»", "«anneliev»"])⏎  name = each.key⏎}
*.js @«zorbix»⏎*.go @«anneliev»⏎
User_Alias OPS = «pverma», «kaito»
ssh_keys:⏎  «mdeluca»: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC
 vrrp 1 authentication text «Hb48qqNr»
suffix "o=«Marnovo»,c=BE"
"«pgbodil»" "«Ty58vvPx»"
«anouk»⇥Cleartext-Password := "«Ty58vvPx»"
CREATE LOGIN «pwerrin» WITH PASSWORD = '«Pp62xqZw4d»';
add name=«jakarvo» group=full password=«Kq7zm2Xw»
«nvarro»@«edgekelv»> show bgp summary
[«tgolm»@«Sundvik»] > /ip address print
(/opt/app.jar started by «jkorsmo» in /opt)
aws_s3_bucket.assets: Refreshing state... [id=«tornvik»-assets]
  valid users = «amelby», «torsk»⏎
- user:⏎    name: "{{ item }}"⏎  loop:⏎    - «pkarlov»⏎    - «gunvald»⏎
failover key «Ty58vvPx»
set system ntp authentication-key 1 value "«$9$dkw2aJGDjkPQFn9pOIRSreWLxNdVYgoJ»"
check_snmp -H localhost -C «Mk59vvPw»
snmp-agent target-host trap params securityname «Lx47vvKq» v2c
config system snmp community⏎    edit 1⏎        set name "«Xn41qqTb»"
snmp:⏎  community: «nocreadonly»⏎
Upgrading connection to «84.14.22.9»:443
NAME     CURRENT IP⏎web      «84.14.22.9»
DB_PASSWORD=«my-secret:42»
| | |⏎|--|--|⏎| username | password |⏎| «mkrawczyk» | «sommerwind» |
$env:USERDOMAIN\«mkrawczyk»
az account set -s «3f9c1b7e-52ad-4c08-9e61-d47a0b8c25fe»
LOGONSERVER=\\«BUDDC»2
Rename-Computer -NewName "«WS»-«KOLBE»17"
Get-DbaDatabase -SqlInstance «zubsql»7
"""
HARMLESS = r"""
  - google-auth=2.29.0=pyhca7485f_0⏎  - tiktoken=0.7.0=py311h4a7b_1⏎
apt-get install libsecret-1-0=0.20.5-3
implementation 'androidx.credentials:credentials:1.3.0-alpha01'
"api-key": "workspace:*",
password: '%env(resolve:DB_PASSWORD)%'
gcloud run deploy --set-secrets=API_KEY=api-key:3
Upgrade Rails to 7.0.8.1
Package Version Latest   Type⏎------- ------- -------- -----⏎opencv  4.8.0   4.9.0.80 wheel
CLICKHOUSE_VER=23.8.9.54
- name: "1.1.2.3 | PATCH | Ensure that it is mounted"
@reduxjs/toolkit
ssh user@remote-host
password: ${ssm:prod-db-password}
password: ${VAULT:secret/db#password}
<Link className="tab" to="/home/feed">
Tested as admin / Windows11.
Hash the password:⏎⏎`Argon2id`
Validate the password:⏎`^(?:[A-Z]).{8,}$`
public String getForgotPassword() {⏎  return "forgot_password_v2"; }
az acr login --name myregistry
wlan0: EAP authentication started
public String updatePassword() {⏎  return "redirect:/login";
PASSWORD = (By.ID, "password")
sed -i "s/^DB_PASSWORD=.*/DB_PASSWORD=$NEW/" .env
    js-tokens: "npm:^3.0.0 || ^4.0.0"
resetPassword: '/reset-password/:token'
ResetPassword = 'auth/resetPassword'
ForgotPassword: 'ForgotPasswordScreen',
COL_PASSWORD = "user_password";
password: 'validation.password.required'
WRONG_PASSWORD = "AUTH_002"⏎INVALID_PASSWORD = 40102
password: '#password',⏎password: 'input[type="password"]',⏎password: 'fa-lock',
autoComplete={isNew ? 'new-password' : 'current-password'}
"adminPassword": "[parameters('adminPassword')]"
"apiKey": "API-Schlüssel",⏎"hidePassword": "非表示"
<Field :password="form.newPassword" :user="currentUser" [host]="activeHost" />
The token is base64-encoded.
OPENAI_API_KEY=sk-your-key
navigate('/home/feed')
host: macos-14
  - cudnn=8.9.2.26=cuda12_0
{"company": "Company (optional)"}
RUN --mount=type=secret,id=npm_token NPM_TOKEN=$(cat /run/secrets/npm_token) npm ci
resetPassword: 'api/v1/auth/reset-password',
controllers: { passwords: "users/passwords" }
const CHANGE_PASSWORD = 'user/CHANGE_PASSWORD';
New-LocalUser -Name x -Password $UserPass
<Box Password="{Binding Password}" [password]="form.value.password" />
spring.datasource.password=@db.password@
lookup('password', 'credentials/db length=20')
      '@octokit/auth-token': 4.0.0(@octokit/core@5.1.0)
NEO4J_USER=neo4j
+- org.xerial:sqlite-jdbc:jar:3.45.1.0:runtime
packages\Antlr.3.5.0.2\lib
vault.hashicorp.com/agent-inject: "true"
location = "West Europe"
git clone https://github.com/YOUR_USERNAME/YOUR_REPO
Add your token:⏎```⏎GITHUB_TOKEN=⏎```
check_snmp -H $HOSTADDRESS$ -C $ARG1$
the failover key must match
  locals: { user: current_user }⏎
In the project, a time looks like `1712345678901`
{ line1: "Address line 1", city: "City" }
Co-Authored-By: Claude <noreply@anthropic.com>
Committer: GitHub <noreply@github.com>
ssh key-exchange group dh-group14-sha1
"""


KINDS = (APART_FROM_THEIR_NAME, ON_ONE_LINE, MARKED_BY_TERRAFORM, OF_MACHINES_AND_THEIR_USERS, HARMLESS)


@pytest.mark.parametrize("case", [case for kind in KINDS for case in cases(kind)])
def test_just_what_is_private_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize(
    ("known", "later", "part"),
    [
        ("last_name: Feldkämper", "ask jfeldkaemper", "jfeldkaemper"),
        ("last_name: Feldkämper", "<b>Feldk&auml;mper</b>", "Feldk"),
        ("last_name: Großkreutz", "cd grosskreutz", "grosskreutz"),
        ("last_name: Bjørnstad", "cd bjoernstad", "bjoernstad"),
        ("phone: +47 412 28 790", "it is 412 28 790", "412 28"),
    ],
)
def test_a_known_value_is_masked_in_its_other_spellings(masker, known, later, part):
    masker.mask(known)
    assert left_in(masked := masker.mask(later), part) == []
    assert masker.restore(masked) == later


def test_a_time_zone_in_a_secret_is_not_withheld_elsewhere(masker):
    masker.mask("kind: Secret\nstringData:\n  TZ: Europe/Oslo\n")
    assert masker.mask("timezone: Europe/Oslo") == "timezone: Europe/Oslo"
