"""A password may have the shape of a variable, an alias or a flag. Its name and the text before it tell which it is."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

PASSWORDS = r"""
$uperman $unshine1 $ummerTime $TARWARS1 $tiger_lily $TopPassword @dmin @ndromeda *butterfly12 &butterfly :butterfly
-butterfly- --tiger=5x =Butterfly! %butterfly% __butterfly__ @butterfly@ {butterfly} <butterfly> [butterfly]
(butterfly) ((tigerlily)) {tiger( 1>/dev9x xxxdragonxxx dragonxxx users confirmed min:12 ngModel $$MY_DOG
""".split()
PLACES = ['password: "«{}»"', '{{"password": "«{}»"}}', "password = '«{}»'"]
IN_THEIR_LANGUAGE = r"""
password: "$DB_PASSWORD"
password: "$LEDGER_ADMIN"
password: "$senha"
password: "$input"
password: "<password>"
password: "{value}"
password: "[REDACTED]"
password: ((ledger_password))
password: *default
x: &butterfly none⏎y:⏎  password: *butterfly
butterfly=$(cat file)⏎mysql --password="$butterfly"
read -rs butterfly⏎PGPASSWORD=$butterfly psql
$db = connect($host, password = $butterfly);
Add-Account -Password $MyPassword
test: mysqladmin ping --password=$$MYSQL_ROOT_PASSWORD
<title>Nuova password &mdash; Portal</title>
api_key: sk-xxxxxxxx
DB_PASSWORD=«$uperman»
[db]⏎password = «$uperman»
[db]⏎password = $db_password
$login = @{⏎  Password = $butterfly⏎}
mysql -u root -p«@ndromeda» db
postgres://root:«$unshine1»@localhost/db
"""


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_shaped_like_a_placeholder_is_withheld(masker, place, password):
    assert_masks_just_the_marked(masker, place.format(password))


@pytest.mark.parametrize("case", cases(IN_THEIR_LANGUAGE))
def test_a_placeholder_stays_where_its_name_or_its_language_shows_it(masker, case):
    assert_masks_just_the_marked(masker, case)
