"""A command explains the output that has no titles of its own."""

import pytest

from doublure.reading.answers import titles_asked_for
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

# A command, and what it prints.
PRIVATE = r"""
sqlite3 app.db "select id, username, password from users" → 1|«brondal»|«tulip»⏎2|«fennaro»|«poppy»⏎
psql -At -c 'SELECT DISTINCT u.family AS surname, count(*) FROM users u GROUP BY 1' → «Black»|3⏎«Stone»|1⏎
mysql -N -e "select first_name, state from users;" → «Will»⇥open⏎«Hope»⇥closed⏎
psql -t -c "select surname from users" →  «Black»⏎ «Stone»⏎⏎(2 rows)⏎
python -c "print(db.execute('select id, surname from users').fetchall())" → [(1, '«Black»'), (2, '«Stone»')]⏎
python -c "for row in db.execute('select surname from users'): print(row)" → ('«Black»',)⏎('«Stone»',)⏎
cd data && jq -r '.[].last_name' users.json | sort → «Black»⏎«Stone»⏎
curl -s localhost/users | jq '.items[] | .surname' → "«Black»"⏎null⏎
printenv DB_HOST → Exit code: 0⏎Wall time: 0.1 seconds⏎Output:⏎«quenbyx»⏎
terraform output -raw bucket_name → Output: «quenbyx»
kubectl get pod web -o jsonpath='{.spec.nodeName}' → «quenbyx»
bash -lc hostname → «quenbyx»⏎
whoami → «brondal»⏎
git log -2 --format=%an → «Will» «Black»⏎«Hope» «Stone»⏎
kubectl config current-context → «quenbyx»⏎
sqlite3 -header app.db "select surname, state from users" → surname|state⏎«Black»|open⏎
"""
HARMLESS = r"""
git commit -m "fix select password" && git push → Everything up-to-date⏎
psql -tc "begin; select password from users where false; commit" → BEGIN⏎COMMIT⏎
sqlite3 app.db "select count(*) from users where surname = 'x'" → 12⏎
sqlite3 app.db "select surname from user" → Error: in prepare, no such table: user⏎
sqlite3 app.db "select * from jobs" → 1|Black|open⏎
jq -r '.[].state' users.json → Black⏎
whoami → root⏎
hostname; make test → Passed⏎
grep -rn "select surname from" docs | cut -d: -f1 → docs/queries.md⏎
"""


@pytest.mark.parametrize("case", cases(PRIVATE) + cases(HARMLESS))
def test_just_the_columns_that_name_a_class_are_masked(masker, case):
    command, output = case.split(" → ")
    assert_masks_just_the_marked(masker, output, titles=titles_asked_for(command))
