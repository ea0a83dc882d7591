"""A login and a password that only their place in a call or a dialogue shows."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

CALLS = r"""
db.auth("«mkerbrat»", "«harbourlight»")
client.username_pw_set("«mkerbrat»", "«harbourlight»")
ftp_login($link, "«mkerbrat»", "«harbourlight»");
oci_connect("«mkerbrat»", "«harbourlight»", $service);
MySQLdb.connect("«kestrel»","«mkerbrat»","«harbourlight»","«ventas»")
mysqli_connect(pick($hosts, 1), 'root', '«harbourlight»');
new Sequelize(⏎  '«ventas»',⏎  '«mkerbrat»',⏎  '«harbourlight»',⏎  { dialect: 'mysql' }⏎)
transport.connect(host, "«mkerbrat»", "«harbour, light»");
gomail.NewDialer(host, 587, "«mkerbrat»", "«harbourlight»")
smtp.PlainAuth("", "«mkerbrat»", "«harbourlight»", host)
new PDO("mysql:host=localhost", "«mkerbrat»", "«harbourlight»");
new PDO("mysql:host=" . $host . ";charset=utf8", "«mkerbrat»", "«harbourlight»");
DBI->connect("dbi:mysql:database=".$db, "«mkerbrat»", "«harbourlight»", {RaiseError => 1});
mysqli_connect($a == 1 ? $x : $y, "root", "«harbourlight»")
mysql_connect("localhost", "«mkerbrat»");
const db = Sequelize(name, 'root', '«Zorb4ever»');
auth.login("«mkerbrat»", "«admin@example.com»")
cx_Oracle.connect("system/«harbourlight»@localhost:1521/XE")
"""
NO_LOGINS = r"""
mysqli_connect($host, $user, $password, $database);
mysqli_connect("localhost", "root", "");
new PDO($dsn, "$user", "$password");
store.connect("changed", refresh)
request.auth("basic")
Minio(endpoint, access_key=key, secret_key=secret)
pymysql.connect("localhost", "root", "«pre»" + suffix)
"""
DIALOGUES = r"""
net ads join -U 'Administrator%«Harbour55»'
kinit «mkerbrat» <<< "«harbourlight»"
gpg --batch --passphrase-fd 0 <<< «harbourlight»
sudo -S true <<< "$PASSWORD"
7z a -p«Harbourlight» a.7z dir
7z a a.7z dir && mkdir -p out
331 Password required⏎PASS «harbourlight»
a001 LOGIN «mkerbrat» «harbourlight»
127.0.0.1:6379> CONFIG SET requirepass «harbourlight»
127.0.0.1:6379> AUTH «harbourlight»
ACL SETUSER «mkerbrat» on
/msg NickServ IDENTIFY «harbourlight»
"""


@pytest.mark.parametrize("case", cases(CALLS) + cases(NO_LOGINS) + cases(DIALOGUES))
def test_only_what_is_written_out_is_masked(masker, case):
    assert_masks_just_the_marked(masker, case)
