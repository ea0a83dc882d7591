"""Code that handles a secret holds none, and the agent must be able to edit it. A generated one is no code."""

import string
from random import Random

import pytest

from doublure.values.references import REFERENCE
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

EXPRESSIONS = r"""
$password = md5(mysqli_real_escape_string($link, $_POST['password']));
this.csrfToken = this.$el.attr('rowId');
val token = account!!.pushKey
  has_mail_password: !!mail_password_encrypted,
  adminPassword: useKeys ? null : vmAdminPassword
const token = getCsrfToken();
Portal.getCsrfToken = getCsrfToken;
  secret: bytesToBase32(secret),
      currentPassword: oldPassCtrl.text,
    auth = OAuth1(settings["consumer_key"], other)
      _hidePassword = !_hidePassword;
val idToken = IdToken(jwt)
 password: document.getElementById('login-password').value
var dayToken = /\s?day?\s?/i
$Password = New-Password(10)
$Password = $Row.'Password'
$headers = @{'Accept'=$Type; 'App-Token'=$AppToken}
    def connect(self, login: str, password: str):
    if password != password2:
check(async (login:string, password:string)=>true, other)
  client_secret = var.ARM_B2C_CLIENT_SECRET
  secret = random_bytes.tunnel_secret.base64
resource "random_password" "ledger-signing-key2" {
"""
STRINGS = r"""
api_key: os.environ/MODEL_API_KEY
backupTargetCredentialSecret: backup-s3-secret
'password' => 'required|regex:/^\d{1,14}(\.\d{1,2})?$/',
'old_password' => 'required_with:new_password|string|min:6',
api_key="$VAULT_PATH/secrets"
gcloud run deploy --set-secrets "DB_PASSWORD=prod-db-password:latest"
gcloud secrets create db-password \⏎  --location=europe-west1 --data-file=-
**Passwort-Hash erzeugen:**⏎```bash
so that `password_hash` (SHA-512) matches
kind: Secret⏎stringData:⏎  DB_PASSWORD: #@ data.values.secrets.db.password
re.compile(r"(?:password|secret|api[_-]?key)\s*[:=]\s*", re.I)
sed -i "s|__DB_PASSWORD__|$DB_PASS|g" app.conf
run -p$$MYSQL_PASSWORD $$MYSQL_DATABASE -e x
PASSWORD=`pwgen -s 24`
-d '{"password":"'$OS_PASSWORD'"}'
'new_password' => 'bail|required|min_length[6]|matches[confirm_password]',
errors.password = "A senha precisa de pelo menos 8 caracteres";
const resetPassword = '#submitResetPassword';
$Password = 'D:\Work\UserPassword.txt'
password = "{SHA}#{digest(secret)}"
'Password' => 'Portal\Support\Facades\Password',
"js-tokens": "^3.0.0 || ^4.0.0"
NewPassword string `json:"newPassword" validate:"required,min=8"`
kind: Secret⏎stringData:⏎  TOKEN: op://test/portal/token
"""
BESIDE_THEM = r"""
password = «Ab3(xq7Zk($p»
password: «required|hunter2»
password: «(:marigold:)»
DB_PASSWORD=«(butterfly)»
password: (hidden)
Password: (vacío)
password: (unchanged)
password: «!!blue_falcon»
api_key="«$Q7/x9Lp2»"
DB_PASSWORD=«tiger-lily:latest»
mysqladmin-password \⏎  «--Xk3=9vq2Lp»
kind: Secret⏎stringData:⏎  DB_PASSWORD: «#@xk39vq»
auth.login('«mkerbrat»', '«harbourlight»', remember=True)
auth.login('«mkerbrat»', '«harbourlight»', '127.0.0.1')
auth.login(request, 'admin@«dravel.io»')
auth.login(request, '«mkerbrat»', '«harbourlight»')
DriverManager.getConnection("jdbc:h2:mem:", "sa", "«harbourlight»")
new UserPass("«mkerbrat@norvik.fr»", "«h4rb0ur1ght»")
accounts = [("«mkerbrat@norvik.fr»", "«Harbour2010»")]
notify("«mkerbrat@norvik.fr»", "Welcome!")
.secret(passwordEncoder.encode("«12345»"))
static final String LLAVE_SECRETA = "«una.clave.cualquiera.1234»";
1|password|«Harbour55»
(1|password|«Harbour55|x»)
set $password «Harbour55»;
PASSWORD=`«echo -n Harbour55»`
errors.password = "«correct horse battery staple»";
error_db_password = "«Harbour 55»"
const password = `«correct horse»`;
DB_PASSWORD=«#Harbour55»⏎A=1
db_password = «#Harbour55»⏎port = 1
DB_PASSWORD= # to be set⏎A=1
password: «#Harbour-side-55»
db_password = «&Harbour55»⏎port = 1
DB_PASSWORD=«Harbour(2024)»
password: «walnut.otter.lantern.gravel»
password = settings.database.value
token=«Zk3pQ9xLw2»&page=5
<password>«Harbour&lt;side55»</password>
&lt;password&gt;«Harbour55»&lt;/password&gt;
GET /login?a=1&password=«%5Brd%3C5XA6vW%5Bwf0»&page=2
<Value>Server=.;Password=«greywhale»</Value>
Server=.;Password=«>dp%V]uiY&hs&Gv_7ba9»;Encrypt=yes
docker run -e 'DB_PASSWORD=«[rd<5XA6vW[wf0=-»' postgres
**Password:** «{**ibc#/jKX:5yP-»⏎Change it.
"""


@pytest.mark.parametrize("case", cases(EXPRESSIONS) + cases(STRINGS) + cases(BESIDE_THEM))
def test_only_a_secret_that_is_written_out_is_withheld(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("line", ["password: «{}»", "db_password = «{}»", "API_TOKEN=«{}»", "at=1 password=«{}» n=2"])
def test_a_generated_password_is_withheld_whole_whatever_signs_it_has(masker, line):
    random = Random(12)
    for opening in ("[", "{", "(", "=", ">", "#", "&", "!", "e(", "x&B=", "q;Z"):
        tail = random.choices(string.ascii_letters, k=6)
        password = opening + "".join(f"{letter}{random.randrange(10)}{random.choice('%^~@*;,]')}" for letter in tail)
        assert_masks_just_the_marked(masker, line.format(f"{password}Qx"))


@pytest.mark.parametrize("key", ["LOGGED_IN_KEY", "NONCE_KEY", "AUTH_SALT"])
def test_a_long_key_with_spaces_and_every_sign_is_withheld(masker, key):
    random = Random(key)
    alphabet = string.ascii_letters + string.digits + "!@#$%^&*()-_ []{}<>~`+=,.;:/?|"
    for _ in range(40):
        value = "".join(random.choices(alphabet, k=64)).strip()
        assert REFERENCE.fullmatch(masker.mask(f"define('{key}', '{value}');").split("'")[3])
