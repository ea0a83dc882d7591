import pytest

from doublure.recognisers import secrets
from tests.support.marked import cases, kind_of_field, marked_by, noise, unmarked

ASSIGNMENTS = r"""
DB_PASSWORD=«Tr0ub4dor-horse»
export SMTP_PASSWORD="«corr3ct battery»"
SMTP_PASSWORD=«correct horse battery»⏎SMTP_PORT=25
POSTGRES_PASSWORD=«swordfish» # the old one
DB_PASS=«a&b;c=d#9»
DB_PASSWORD=«Xk9(pq2!»
DB_PASSWORD=«$uper$ecret1»
DB_PASSWORD=«p%40ss\nw0rd»
JWT_SECRET=«super-secret-key»
SECRET_KEY_BASE=«RANDOM»
PASSWORD_ADMIN=«hunter22»
MAPS_KEY=«RANDOM»
PGPASSWORD=«swordfish» psql -h db
MYSQL_PWD=«s3cr3t» mysql -u app
docker run -e DB_PASSWORD=«swordfish» -e MODE=prod app
docker run -e "DB_PASSWORD=«hunter2!»" app
helm upgrade app . --set db.password=«hunter22»,db.user=app
kubectl create secret generic db --from-literal=password=«hunter22» --from-literal=user=app
java -Dspring.datasource.password=«Wint3r!» -jar app.jar
spring.datasource.password=«swordfish»
[client]⏎password = «swordfish»⏎
aws_secret_access_key = «wJalr/K7MDENG+bPxRfiCYzq81LkPwo0s7Hd2Qx1»
password = "«Wint3r!sComing»"
  master_password = "«swordfish»"
      ~ password = "«old-Pa55»" -> "«new-Pa55»"
password: str = "«hunter22»"
const apiKey: string = '«k8Jq2mZx91»';
dbPassword := "«hunter22»"
char password[] = "«hunter22»";
'password' => '«hunter22»',
config["password"] = "«hunter22»"
define('DB_PASSWORD', '«hunter22»');
os.getenv("DB_PASSWORD", "«hunter22»")
source.setPassword("«swordfish»");
connect(host="db", password="«swordfish»", port=5432)
requests.get(url, auth=("app", "«hunter22»"))
SECRET_KEY = '«django-insecure-8f$k(2)x!q_z=+m0^w#e7»'
password: «swordfish»
password: «correct horse battery staple»
  adminPassword: «Tr0ub4dor&3» # rotate
  - POSTGRES_PASSWORD=«swordfish»
  - "POSTGRES_PASSWORD=«swordfish»"
  password: '«it''s-a-s3cret»'
  password: «12345678»
  password: |⏎    «hunter22»⏎  user: app
  password: ${DB_PASSWORD:-«hunter22»}
  client-key-data: «RANDOM»
    token: «abcdef.0123456789abcdef»
api_keys:⏎  - «k8Jq2mZx91»⏎  - «p0Lm3nBv77»⏎port: 80
{"user": "app", "password": "«p\"w, x9»", "port": 1}
{"tokens": ["«k8Jq2mZx91»", "«p0Lm3nBv77»"]}
{"auths":{"registry":{"auth":"«YXBwOmh1bnRlcjIy»"}}}
{"msg":"config {\"password\":\"«hunter22»\",\"a\":1}"}
{"msg":"loaded\nDB_PASSWORD=«hunter22»\nPORT=1"}
{"msg":"connect password=«hunter22»"}
{password: «hunter22», user: app}
level=info user=app password=«swordfish» port=5432
Config(user=app, password=«Hunter2!x», port=1)
//registry.npmjs.org/:_authToken=«k8Jq2mZx91-aa»
PrivateKey = «yAnz5TF+lXXJte14tji3zlMNq+hd2rYUIgJBgB3fBmk=»
+DB_PASSWORD=«swordfish»
-  password: «swordfish»
./deploy/.env:12:DB_PASSWORD=«swordfish»
     1⇥DB_PASSWORD=«swordfish»⏎     2⇥PORT=1
ENV DB_PASSWORD «hunter22»
$env:DB_PASSWORD = "«swordfish»"
**Password:** «hunter22»
API key: «k8Jq2mZx91»
cvv: «737»
password = "«cut-off-her3»
password = "«the quick brown fox 42!»"
  POSTGRES_PASSWORD: «super_secret_pw»
password: «Sunny.maple7»
user: admin, password: «swordfish»
Environment="DB_PASSWORD=«Zx81 plume»"
password:⏎  «Zx81-plume»⏎user: app
passwords:⏎  admin: «Zx81-plume»⏎  file: app1.list
aws configure set aws_secret_access_key «wJalr/K7MDENG+bPxRfiCYzq81LkPwo0s7Hd2Qx1»
"""
PAIRS_AND_MARKUP = r"""
- name: DB_PASSWORD⏎  value: «Tr0ub4dor-horse»⏎- name: PORT⏎  value: "80"
+        - name: API_TOKEN⏎+          value: "«k8Jq2mZx91»"
app.yaml:12:  - name: DB_PASSWORD⏎app.yaml-13-    value: «swordfish»
[{"name":"DB_PASSWORD","value":"«swordfish»"},{"name":"MODE","value":"prod1"}]
{⏎  "Name": "/prod/db/password",⏎  "Type": "SecureString",⏎  "Value": "«swordfish»"⏎}
"db_password": {⏎  "sensitive": true,⏎  "value": "«swordfish»"⏎}
variable "db_password" {⏎  type    = string⏎  default = "«swordfish»"⏎}
set {⏎  name  = "auth.password"⏎  value = "«swordfish»"⏎}
ParameterKey=DBPassword,ParameterValue=«hunter22» ParameterKey=Size,ParameterValue=2
<password>«swordfish»</password>
  - value: «Zx81-plume»⏎    name: DB_PASSWORD
<wsse:Password Type="text">«swordfish»</wsse:Password>
<password><![CDATA[«a<b9»]]></password>
<add key="SmtpPassword" value="«swordfish»" />
<property name="password">«swordfish»</property>
<name>db.password</name>⏎<value>«swordfish»</value>
<user username="tomcat" password="«swordfish»" roles="admin"/>
    Environment:⏎      DB_PASSWORD:  «swordfish»⏎      PORT:         80
"""
SYNTAXES = r"""
config/master.key:1:«30bcd7e014f9c7ec79ae84f9c6203830»
==> secrets/db_password.txt <==⏎«z2THGlWmJCiM5g»⏎==> secrets/names.txt <==⏎ledger
+++ b/secrets/db_password⏎@@ -0,0 +1 @@⏎+«z2THGlWmJCiM5g»
| root | «*54D38722CFAFA8054DB31CF1765C617791891536» |
{"kty":"EC","x":"kueAJc8hKCjL00HCl7o047sDf-6Gy3sd1Zzmn2TKhh4","d":"«xROSsanFm5u_uuWjBI8rm06-CmWvTrfGoaRfUwj9KWk»"}
MNEMONIC="«walnut otter lantern gravel ribbon meadow copper violin harbor pencil tundra saddle»"
accounts: ["0x«38bb97c840be066a339670b370807e0a38c68e7aa261258c4ccc83cae2c0d1f7»"]
encrypt = "«+PstQ/2qlEzicx6EXU1tjvcevvCwbCBjRJHaOzlB1Uk=»"
'passwordsalt' => '«P8nLKMcQthQtPU3+129yODzIBfvx3A»',
DJANGO_KEY = '«%_*y&^untux%xgul31w@_n1(ee*^6z&_^uycw1%)^*^%)6^ta0»'
SECRET_KEY = os.environ.get('SK', '«Harbour55»')
redis://:«pw»@cache:6379/0
DATABASE_URL=postgres://app:«p@ss:w0rd»@db/app
postgres://app:«p%40ss%2Fw%20d»@db/app
amqp://app:«ab/cd+9»@mq:5672/
amqp://app:«/GkEFRmc8Njo6CeURsYKY8j»@mq:5672/ file://C:/work/node_modules/@types/node
IDENTIFIED BY '«Harbour''side55»';
https://«RANDOM»@git.test/a.git
GET /cb?state=1&token=«k8Jq2mZx91»&page=2 HTTP/1.1
GET /login?password=«a%26b9»&next=1
GET /login?password=«Tiger&Lemon42»&next=1 /login?user=a&password=«Tiger#Lemon42»
GET /cb?token=«k8Jq2mZx91»&verbose /cb?token=«k8Jq2mZx91»#top
next=%2Flogin%3Fpassword%3D«hunter22»%26user%3Dapp
https://a.test/x?sv=2022&sig=«RANDOM%3D»
jdbc:postgresql://db/app?user=app&password=«swordfish»
Server=db;User Id=sa;Password=«Str0ng pass!»;Encrypt=true
DefaultEndpointsProtocol=https;AccountKey=«RANDOM==»;EndpointSuffix=core
app:«hunter22»@tcp(db:3306)/app
https://hooks.slack.com/services/«T0A1B2C3D/B4E5F6G7H/RANDOM»
https://trap.dravel.org/module/httptrap/0b7f3c1e-52aa-4c1d-9e0f-7d3b2a6c9e41/«tr4pdoor»
curl https://hc-ping.com/«3f8a1c52-7be4-4d09-a6c3-91e0d5b7f248»/fail
mysql -u root -p«swordfish» app
tool --password «swordfish» --verbose
tool --password=«swordfish» --verbose
args:⏎  - --password⏎  - «swordfish»
args: ["--requirepass", "«swordfish»"]
Use `«Zx81-plume»` as the password.
tool --api-key «k8Jq2mZx91» run
curl -s -u app:«swordfish» https://a.test
sshpass -p '«swordfish»' ssh a
redis-cli -h cache -a «swordfish» ping
docker login -u app -p «swordfish» registry
echo "«swordfish»" | docker login --password-stdin
openssl rsa -passin pass:«swordfish»
Authorization: Basic «YXBwOmh1bnRlcjIy»
curl -H "Authorization: Bearer «k8Jq2mZx91»" -H 'X-Api-Key: «p0Lm3nBv77»'
{"Authorization": "Bearer «k8Jq2mZx91»"}
Cookie: theme=dark; session=«k8Jq2mZx91»; _csrf=«p0Lm3nBv77»
Set-Cookie: sid=«k8Jq2mZx91»; Path=/; Max-Age=31536000
CREATE USER app WITH PASSWORD '«swordfish»';
ALTER USER 'app'@'%' IDENTIFIED BY '«swordfish»';
machine git.test login app password «swordfish»
machine git.test⏎  login app⏎  password «swordfish»
db:5432:ledger:app:«swordfish»
requirepass «swordfish»
app:«$apr1$k8Jq2mZx$RANDOM»
app:«$6$k8Jq2mZx$RANDOM»:19000:0:99999:7:::
The password is «hunter22».
The wifi password is «purplemonkey» until Monday.
the password for the staging database is «Wint3r!sComing», sorry
I reset the password to "«swordfish»"
Log in with password «hunter22» please
Password for admin: «hunter22»
credentials are admin / «hunter22»
Unseal Key 1: «RANDOM»
"""
TABLES = r"""
id,user,password,role⏎1,app,«swordfish»,admin⏎2,ops,"«a,b9»",viewer
COPY users (id, password) FROM stdin;⏎1⇥«swordfish»⏎\.
| User | Password |⏎|---|---|⏎| app | `«Zx81-plume»` |
user;api_key⏎app;«k8Jq2mZx91»
user⇥password⏎app⇥«swordfish»
 id | user | password  ⏎----+------+----------⏎  1 | app  | «swordfish»⏎  2 | ops  | «hunter22»⏎(2 rows)
+----+-----------+⏎| id | password  |⏎+----+-----------+⏎|  1 | «swordfish» |⏎+----+-----------+
USER   PASSWORD    ROLE⏎app    «swordfish»   admin
Key         Value⏎---         -----⏎password    «hunter22»
-[ RECORD 1 ]--⏎user     | app⏎password | «hunter22»
INSERT INTO users (id, name, password) VALUES (1, 'app', '«swordfish»'), (2, 'ops', '«hunter22»');
"""
KUBERNETES = r"""
apiVersion: v1⏎data:⏎  url: «cG9zdGdyZXM=»⏎  user: «YXBw»⏎kind: Secret⏎metadata:⏎  name: db
kind: Secret⏎stringData:⏎  config: |⏎    «a: 1⏎    b: 2»⏎  user: "«app»"⏎---⏎kind: ConfigMap⏎data:⏎  user: app
items:⏎- apiVersion: v1⏎  data:⏎    a: YXBw⏎  kind: ConfigMap⏎- apiVersion: v1⏎  data:⏎    a: «YXBw»⏎  kind: Secret
+kind: Secret⏎+data:⏎+  a: «YXBw»
{"apiVersion":"v1","data":{"a":"«YXBw»","b":"«b3Bz»"},"kind":"Secret","metadata":{"name":"db"}}
[{"kind":"ConfigMap","data":{"a":"YXBw"}},{"kind":"Secret","data":{"a":"«YXBw»"}}]
"last-applied": "{\"data\":{\"a\":\"«YXBw»\"},\"kind\":\"Secret\"}\n"
kind: Secret⏎data:⏎  a: {{ .Values.a | b64enc }}
"""
HARMLESS = r"""
password=settings.password
connect(user=user, password=password)
    password = new_password
    self.password = password1
password = os.environ["DB_PASSWORD"]
token = get_token()
  password: req.body.password,
  password: string;
    password: str | None = None
    password: The user's password.
password = var.db_password
password: ${DB_PASSWORD}
DB_PASSWORD=$DB_PASSWORD
DB_PASSWORD=$(cat /run/secrets/db)
password: {{ .Values.db.password | quote }}
password: "{{ vault_db_password }}"
token: ${{ secrets.GITHUB_TOKEN }}
password: !Ref DatabasePassword
password: <your password>
API_KEY=your-api-key-here
password: "********"
password = (sensitive value)
DB_PASSWORD=⏎PORT=5432
DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false
password=withheld_secret_0123456789ab
token: ghp_withheld_secret_0123456789ab
PASSWORD_FILE=/run/secrets/db
PWD=/home/app/src
max_tokens: 32000
"input_tokens": 1234567
secretName: ledger-tls-v2
existingSecret: db-auth1
secretKeyRef:⏎  name: db⏎  key: password
- name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:
automountServiceAccountToken: false
id-token: write
password_encryption = scram-sha-256
PasswordAuthentication no
passwd:         files systemd
proxy_pass http://127.0.0.1:8080;
ACCESS_TOKEN = "access_token"
"password": {"type": "string", "description": "Password"}
getpass("Password: ") + "x"
url = "a?password=" + typed + "&b=1"
log.info("token=%s", token)
Failed password for root from 192.0.2.1 port 22 ssh2
error: invalid token: expired
The password is required.
For large files, pass use_int64 to the writer.
Password⏎--------⏎ Choose⏎
The password is hardcoded, the password is plaintext and the password is unguessable.
  --password PASSWORD  the password to use
postgres://app:${DB_PASSWORD}@db/app
https://registry.test:8443/@scope/name
Authorization: Bearer $TOKEN
def login(user, password, host):⏎    return user, password, host
    auth = base64.b64encode(credentials).decode()
{ctrlKey:0,shiftKey:0,altKey:0,metaKey:0,repeat:0}
auth    10.42.7.15:8080   12d
--- PASS: TestLogin2 (0.01s)
checksum/secret: RANDOM
adminPasswordKey: postgres-password
user_password = "%s:%s" % pair
CAPABILITY AUTH=PLAIN AUTH=CRAM-MD5
mkdir -p /var/lib/mysql
public_key = "RANDOM"
"NextToken": "RANDOM"
password:  16 bytes
password_changed_at: 2024-03-01T10:00:00Z
key: node-role.kubernetes.io/control-plane
"session_id": "3f2b8c1e-9d4a-4c6b-8e2f-1a7d5c9b0e34"
"""


def filled(case):
    return case.replace("RANDOM", noise(32))


@pytest.mark.parametrize("case", cases(ASSIGNMENTS) + cases(PAIRS_AND_MARKUP) + cases(SYNTAXES) + cases(TABLES))
def test_the_whole_value_is_found_and_no_more(case):
    assert marked_by(secrets.find, unmarked(filled(case))) == filled(case)


@pytest.mark.parametrize("case", cases(KUBERNETES))
def test_the_data_of_a_secret_is_found_and_that_of_a_config_map_is_not(case):
    assert marked_by(secrets.find, unmarked(case)) == case


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_code_placeholders_and_names_of_secrets_stay(case):
    assert marked_by(secrets.find, filled(case)) == filled(case)


@pytest.mark.parametrize(
    ("path", "value", "is_secret"),
    [
        (("db", "password"), "swordfish", True),
        (("clientSecret",), "k8Jq2mZx91", True),
        (("db_password", "value"), "swordfish", True),
        (("stringData", "anything"), "swordfish", True),
        (("password",), "${DB_PASSWORD}", False),
        (("properties", "password", "description"), "Secret of the account", False),
        (("properties", "password", "type"), "string", False),
        (("secretName",), "ledger-tls2", False),
        ((), "swordfish", False),
    ],
)
def test_a_string_in_parsed_json_is_judged_by_its_path(path, value, is_secret):
    assert (kind_of_field(secrets.find, path, value) == "secret") is is_secret
