"""A field is masked however a language or a server prints it, and source code of the same shape is left."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

FORMS = r"""
a:2:{s:2:"id";i:1;s:9:"KEY";s:4:"VALUE";}
array(1) {⏎  ["KEY"]=>⏎  string(4) "VALUE"⏎}
object(Guest)#1 (1) {⏎  ["KEY":"Guest":private]=>⏎  string(4) "VALUE"⏎}
Array⏎(⏎    [KEY] => VALUE⏎    [users] => Array⏎)
Guest Object⏎(⏎    [KEY:protected] => VALUE⏎)
[{<<"KEY">>,<<"VALUE">>}]
#{KEY => <<"VALUE">>}
Guest { Id = 1, KEY = VALUE, Active = True }
{ID:1 KEY:VALUE Active:true}
map[KEY:VALUE role:guest]
time:1	KEY:VALUE	status:200
--part⏎Content-Disposition: form-data; name="KEY"⏎⏎VALUE⏎--part--
<input type="text" name="KEY" id="first" required value="VALUE">
<member><name>KEY</name><value><string>VALUE</string></value></member>
<entry><string>KEY</string><string>VALUE</string></entry>
{"KEY": {"string": "VALUE"}}
form.append('KEY', 'VALUE');
OrderedDict([('KEY', 'VALUE'), ('id', 1)])
dict_items([('id', 1), ('KEY', 'VALUE')])
[ [ 'KEY', 'VALUE' ], [ 'id', 1 ] ]
(Pdb) p KEY⏎'VALUE'⏎(Pdb)
>>> guest.KEY⏎'VALUE'
>>> row['KEY']⏎'VALUE'
In [3]: row.get("KEY")⏎Out[3]: 'VALUE'
irb(main):002> guest.KEY⏎=> "VALUE"
"""
FIELDS = [("first_name", "«Mary» «Beth»"), ("password", "«swordfish»"), ("username", "«mkerbrat»")]
SOURCE = r"""
var guest = new Guest { Id = 1, LastName = Apellido, Password = Clave };
guest := Guest{ID: 1, Password: clave}
<input type="submit" name="login" id="go" value="Anmelden">
<input type="submit" name="login" value="Anmelden">
<input name="login" type="submit" value="Anmelden">
form.append('username', username);
"""


@pytest.mark.parametrize("form", cases(FORMS))
@pytest.mark.parametrize(("key", "value"), FIELDS)
def test_a_printed_field_is_masked(masker, form, key, value):
    assert_masks_just_the_marked(masker, form.replace("KEY", key).replace("VALUE", value))


@pytest.mark.parametrize("case", cases(SOURCE))
def test_source_code_of_the_same_shape_stays(masker, case):
    assert_masks_just_the_marked(masker, case)


READ_BY_NAME = r"""
$ echo $DB_PASSWORD⏎«hunter22»
$ echo "${DB_PASSWORD}"⏎«Winter2024!»
echo $DB_PASS⏎«hunter22»
$ echo "$DB_PASSWORD" | base64 -d⏎«hunter22»
$ printenv DB_PASSWORD⏎«swordfish»⏎$ ls
2026-01-02 10:00:01 INFO  [main] Settings - password: «swordfish»
Jan  2 10:00:01 localhost app[12]: password = «swordfish»
['db:', '  password: «swordfish»', '  port: 5432']
"""
NOT_READ_BY_NAME = r"""
echo $DB_PASSWORD⏎fi
echo $DB_PASSWORD⏎deploy
$ echo $DB_PASSWORD⏎$ ls
2026-01-02 10:00:01 WARN  [main] Login - password: incorrect
2026-01-02 10:00:01 WARN  [main] Login - password: expired
2026-01-02 10:00:01 WARN  [main] Login - password: too short
>>> form.password⏎>>> form.save()
>>> type(password)⏎<class 'str'>
fields = [('username', 'password'), ('first_name', 'last_name')]
"""


@pytest.mark.parametrize("case", [*cases(READ_BY_NAME), *cases(NOT_READ_BY_NAME)])
def test_a_password_is_withheld_where_a_command_or_a_log_prints_it(masker, case):
    assert_masks_just_the_marked(masker, case)
