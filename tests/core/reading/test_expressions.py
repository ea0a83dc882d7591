"""Code ties a string to its key by position, by a comparison or by a choice."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

TIED = r"""
user, password = "«mkerbrat»", "«harbour»"
(user, pwd) = ('«mkerbrat»', '«Harbour55»')
    12	host, port = "«tarnholm»", 5432
self.user, self.password = "«mkerbrat»", "«Harbour55»"
password = prod ? "«Harbour55»" : "«Lantern77»"
password = env == "prod" ? "«Harbour55»" : local.other
if (pwd.equals("«Harbour55»")) {
if ("«Harbour55»".equals(password)) {
assertEquals("«Harbour55»", user.getPassword());
SELECT * FROM users WHERE username IN ('«mkerbrat»', 'root');
SELECT * FROM hosts WHERE hostname LIKE '«tarnholm»%';
when: ansible_hostname in ["«tarnholm»", "localhost"]
if [ "$(hostname)" = "«tarnholm»" ]; then
if [ "$USER" != "«mkerbrat»" ]; then
up{hostname=~"«tarnholm»|«quillon».*"}
password = <<EOF⏎«Harbour55»⏎EOF
creds = ("«mkerbrat»", "«Harbour55»")
ssh.connect("«tarnholm»")
USERNAME_SMTP=«mkerbrat»
public string AdminPassword { get; set; } = "«Harbour55»";
when(store.getPassword()).thenReturn("«Harbour55»");
assertThat(dto.getLastName()).isEqualTo("«Brocal»");
if socket.gethostname() == "«tarnholm»":
const [password, setPassword] = useState('«cranberry»');
methods = []ssh.AuthMethod{ssh.Password("«cranberry»")}
mysql> use «quillon»;
"""
UNTIED = r"""
user, password = read_login(), ""
width, height = "10px", "20px"
if (action.equals("delete")) {
password = hidden ? "********" : value
type = showPassword ? "text" : "password"
const [password, setPassword] = useState('');
orderBy: { lastName: 'asc' },
  Company = 'company',
if user in ("admin", "root"):
if [ "$USER" != "root" ]; then
"""


@pytest.mark.parametrize("case", cases(TIED) + cases(UNTIED))
def test_a_string_has_the_class_of_the_key_that_it_is_tied_to(masker, case):
    assert_masks_just_the_marked(masker, case)
