"""A value that is bound to a hole is explained by the column that the hole is for."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

STATEMENTS = r"""
INSERT INTO users (surname, state, password) VALUES (FIRST, 'new', SECOND)
SELECT id FROM users WHERE lower(surname) = lower(FIRST) AND u.password = SECOND
UPDATE users SET surname = FIRST, password = md5(SECOND) WHERE id = 4
"""
# A way of binding, and the two holes that go with it.
IN_CODE = r'''
cur.execute("QUERY", ("«Black»", "«tulip»"))⇥%s⇥%s
cur.executemany("""⏎    QUERY⏎""", [("«Black»", "«tulip»"), ("«Stone»", "«poppy»")])⇥?⇥?
sql = "QUERY"⏎val = ("«Black»", "«tulip»")⇥%s⇥%s
sql = "QUERY"⏎cur.execute(sql, ["«Black»", "«tulip»"])⇥:1⇥:2
await db.query(`⏎  QUERY⏎`, ['«Black»', '«tulip»']);⇥$1⇥$2
db.prepare("QUERY").run('«Black»', '«tulip»');⇥?⇥?
_, err := db.ExecContext(ctx, "QUERY", "«tulip»", "«Black»")⇥$2⇥$1
jdbc.update("QUERY" +⏎    " ", new Object[] {"«Black»", "«tulip»"});⇥?⇥?
ps = c.prepareStatement("QUERY");⏎ps.setString(1, "«Black»");⏎ps.setString(2, "«tulip»");⇥?⇥?
$s = $pdo->prepare("QUERY");⏎$s->execute(['«Black»', '«tulip»']);⇥?⇥?
$s = $pdo->prepare("QUERY");⏎$s->bindValue(':b', '«tulip»');⏎$s->bindValue(':a', '«Black»');⇥:a⇥:b
cmd.CommandText = "QUERY";⏎p.AddWithValue("@a", "«Black»");⏎p.AddWithValue("@b", "«tulip»");⇥@a⇥@b
'''
IN_LOGS = r"""
LOG:  execute <unnamed>: QUERY⏎DETAIL:  parameters: $1 = '«Black»', $2 = '«tulip»'⇥$1⇥$2
[SQL: QUERY]⏎[parameters: ('«Black»', '«tulip»')]⇥?⇥?
INFO sqlalchemy.engine.Engine QUERY⏎INFO sqlalchemy.engine.Engine [generated in 0.00021s] ('«Black»', '«tulip»')⇥?⇥?
==>  Preparing: QUERY⏎==> Parameters: «Black»(String), «tulip»(String)⇥?⇥?
Hibernate: QUERY⏎binding parameter [1] as [VARCHAR] - [«Black»]⏎binding parameter [2] as [VARCHAR] - [«tulip»]⇥?⇥?
Hibernate: QUERY⏎binding parameter (1:VARCHAR) <- [«Black»]⏎binding parameter (2:VARCHAR) <- [«tulip»]⇥?⇥?
query: QUERY -- PARAMETERS: ["«Black»","«tulip»"]⇥$1⇥$2
Query: QUERY⏎Params: ["«Black»","«tulip»"]⇥$1⇥$2
An exception occurred while executing 'QUERY' with params ["«Black»", "«tulip»"]:⇥?⇥?
{"query":"QUERY","time":3,"bindings":["«Black»","«tulip»"]}⇥?⇥?
[debug] OK db=1.2ms⏎QUERY ["«Black»", "«tulip»"]⇥$1⇥$2
Executed DbCommand (3ms) [Parameters=[@p0='«Black»' (Size = 40), @p1='«tulip»'], CommandType='Text']⏎  QUERY;⇥@p0⇥@p1
"""
AMONG_OTHERS = r"""
cur.executemany("INSERT INTO u (surname, password) VALUES (?, ?)", [("«Black»", "password"), ("«Stone»", "«tulip»")])
cur.execute("INSERT OR REPLACE INTO u (surname, password) VALUES (?, ?)", ("«Black»", "«tulip»"))
cur.execute(f"INSERT INTO {t} "⏎ f"(surname, password) VALUES (?, ?)", ("«Black»", "«tulip»"))
cur.execute("UPSERT INTO " + table + " (surname, state, note) VALUES (?, ?, ?)", ("«Black»", *rest))
cur.execute("UPDATE users SET state = ?, note = ?, surname = ?", ("ready", describe("a", "b"), "«Black»"))
cur.execute("SELECT 1 FROM users WHERE surname IN (?, ?) AND state = ?", ("«Black»", "«Stone»", "ready"))
cur.execute("SELECT 1 FROM users WHERE surname = ?", ("«Black»",))
UPDATE users SET surname = $1, state = $2  [["surname", "«Black»"], ["state", "ready"]]
exec sp_executesql N'UPDATE users SET surname = @0',N'@0 nvarchar(40)',@0=N'«Black»'
"""
HARMLESS = r"""
cur.execute("SELECT 1 FROM users WHERE surname = ? AND password = ?", (surname, password))
cur.execute("SELECT 1 FROM users WHERE surname = ?", (row["family"],))
cur.execute("SELECT 1 FROM users WHERE surname = ?", args)⏎cur.execute("DELETE FROM jobs WHERE state = ?", ["ready"])
$s = $db->prepare("SELECT 1 FROM users WHERE surname = ?");⏎$s->bind_param("s", $surname);
row = db.query("SELECT 1 FROM users WHERE password = ?", given)⏎state = row.get("state")
INSERT INTO users (surname, state, note) VALUES (?, 'ready', 'done')
"""


@pytest.mark.parametrize("statement", cases(STATEMENTS))
@pytest.mark.parametrize("binding", cases(IN_CODE) + cases(IN_LOGS))
def test_a_bound_value_is_masked(masker, statement, binding):
    case, first, second = binding.split("\t")
    statement = statement.replace("FIRST", first).replace("SECOND", second)
    statement = statement.replace("'new'", "1") if "'QUERY'" in case else statement
    assert_masks_just_the_marked(masker, case.replace("QUERY", statement))


@pytest.mark.parametrize("case", cases(AMONG_OTHERS))
def test_each_value_goes_with_its_own_hole(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_variables_and_the_values_of_other_statements_stay(masker, case):
    assert_masks_just_the_marked(masker, case)
