"""Keys, numbers and forms as teams outside the English-speaking world, and their tools, write them."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases, unmarked

KEYS = r"""
parol_admina = '«Vorobei!2071k»'
slaptažodis: «zalias7Miskas»
string claveRemitente = "«qhzwkrtbmoplxcvd»";
this.telefonoFijo = "«954 71 20 38»";
telefono_cliente: «954712038»
$usuario = "root";⏎$clave = "«48213»";
base_de_datos = "«nominas_quenbrix»"
['no_hp' => '«081377204918»', 'kode_pos' => '«40281»']
{"kontonummer": "«1609.47.20381»"}
Číslo účtu: «2093817465/0300»
so_cccd: "«079204718836»"
ΑΦΜ: «104829371»
{"رقم_الهوية": "«1093827461»"}
{"егн": "«8203117465»", "град": "«Пловдив»"}
身分證字號：«F203817465»
personas_kods: «210584-10937»
cmd.Parameters.AddWithValue("@RucProveedor", "«20483917265»");
CBU: «0110293840000018273645»
member_id: «W203948571»
Driver's license: «K418-2093-7715»
Mother's maiden name: «Woltkamp»
expect(user.asmensKodas).toBe('«38203114729»');
"""
FORMS = r"""
<br />R.U.C. «20483917265»<br />
N.I.F.: «B48293017»
VAT «GB 203 8174 55»
A/C No : «1553720938»
Sort code: «20-41-77»  Account: «48120937»
:59:/«AT113200000020938174»
PID|1||«M2048391»^^^MRN||«WOLTKAMP»^«ILSE»||||||«82 QUARLE CT»^^«DAYTON»^OH^«45419»||
P<NLD«WOLTKAMP»<<«ILSE»<<<<<<<<<<<<<<<<<<<<<<<<<⏎«NXK4R20938NLD8503142F2903148<<<<<<<<<<<<<<04»
ADR;TYPE=WORK:;;;;;«24159»;
declined: holder=«R J WOLTKAMP» reason=funds
/ST=«Bretagne»/CN=localhost
GPS Latitude : «53 deg 16' 14.82" N»
$GPRMC,081836.00,A,«5213.4827,N,02100.7193,E»,0.02,,140325
L.marker([«19.35218», «-99.16473»])
fixedCenter: [⏎  [⏎    «52.204817»,⏎    «8.120394»⏎  ]
"""
HARMLESS = r"""
clave: "precio"
const claveOrden = "fecha";
weights = [0.48213, 12.50941]
Account: 2024
A.S.A.P. 20481937
INSERT INTO `commits` VALUES (3,NULL,'ce3970a0bc1785be902e5e5de3daf113286da5a8',1);
- {name: www, type: A, rdata: "::1"}
MX("@", 0, key + ".mail.protection.outlook.com."),
/ST=Some-State/CN=localhost
static const String KEY_FIRST_NAME = "staff_FirstName";
$"Server={this.serverSql};Password={this.passwordSql};"
$user->password = \Illuminate\Support\Facades\Hash::make($password);
--set serviceAccount.name=aws-load-balancer-controller
server = @"localhost\SQLEXPRESS";
ca-app-pub-3940256099942544/6300978111
"""
SERVICES = r"""
appId: '1:«20938174655»:web:«2b7f6cb209cb0157a49d31»',
android:value="ca-app-pub-«6109384720510842~4470293816»"
fbq('init', '«910293847512873»');
gc.open_by_key("«1Kq7Zr2LmX9vT4bNw0YcHd5sJe8aGf3uPi6oRx_QtEk4»")
https://discord.gg/«aB3xK9q» and https://t.me/+«AbCdEfGh1234»
https://meet.jit.si/«QuenbrixStandup»
https://teams.microsoft.com/l/meetup-join/19%3ameeting_«NjQ4ZTkxYjktZmE3Mi00ZDcx»%40thread.v2/0
this.serverSql = @"localhost\«QUENBRIX»";
imap-login: Login: user=<«r.woltkamp»>, method=PLAIN
{setcookie, '«QWZHTRKPLMNVBXYDFGAE»'}.
EncodingKey::from_secret(b"«ferrous-quarle-ledger-71»")
mysqli_connect($host, "root", "«s3cretpw»" . $suffix)
INSERT INTO `api_tokens` VALUES (3,NULL,'«ce3970a0bc1785be902e5e5de3daf113286da5a8»',1);
- {name: «holzentor»,   type: AAAA, rdata: "::1"}
A("«lasquen»", "127.0.0.1"),
"arn:aws:iam::${var.account}:user/«fwolkam»",
images:⏎  - name: «quenbrix/ledger»⏎    newTag: v1
https://example.sharepoint.com/sites/«quenbrix»/Lists
$"Server={host};Password=«Sunny.maple»;"
$u->password = «\Illuminate\Hash::make('tulip42x')»;
password: { prod: «tulip», dev: «quarle» }
Mar  3 10:00:01 localhost app: password=«tulip#012x»
kafka-topics.sh --describe --topic «quenbrix»
"""


@pytest.mark.parametrize("case", cases(KEYS))
def test_a_key_is_understood_in_its_own_language(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(FORMS))
def test_a_document_or_a_device_shows_a_value_by_its_form(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(SERVICES))
def test_what_a_service_has_issued_is_masked_as_the_service_writes_it(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_what_only_looks_so_stays(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize(
    "case",
    [
        "first_name: «प्रमोद»\n\n«प्रमोद» ने मोदक खाया।",
        "first_name: «สมศักดิ์»\n\nคุณ«สมศักดิ์»โทรมา",
        "last_name: «முருகன்»",
        "city: «ბათუმი»",
        "phone: «০১৯৫৯-২০৪৮১৭»",
        "mobile: «۰۹۱۲۲۰۴۸۱۷۳»",
        "postal_code: «٤٠٢٨١»",
        "company: «van der Quarle & van der Wolt»",
        r'{"body": "{\"last_name\": \"«\\u8a31»\"}"}',
    ],
)
def test_a_value_in_any_script_is_masked_whole_and_restores(masker, case):
    assert_masks_just_the_marked(masker, case)
    assert masker.restore(masker.mask(unmarked(case))) == unmarked(case)


def test_a_password_may_open_as_code_goes_on(masker):
    assert_masks_just_the_marked(masker, '<user password="«)z5^WRiIX+»"/>')
    assert_masks_just_the_marked(masker, "id,password\n1,«$fqzXuFxw5»\n")
