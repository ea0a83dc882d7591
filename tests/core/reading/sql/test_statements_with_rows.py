"""A value in SQL is explained by its column, wherever the statement names that."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

WITH_A_LIST_OF_COLUMNS = r"""
INSERT INTO public.users (first_name, password) OVERRIDING SYSTEM VALUE VALUES ('«Will»', '«tulip»');
INSERT INTO users (first_name, password) OUTPUT inserted.id VALUES ('«Will»', '«tulip»');
INSERT INTO users (first_name, password) VALUE ('«Will»', '«tulip»');
INSERT INTO users (first_name, password) VALUES ROW('«Will»', '«tulip»'), ROW('«Hope»', '«poppy»');
INSERT INTO users (first_name, password) SELECT '«Will»', '«tulip»' WHERE NOT EXISTS (SELECT 1 FROM users);
INSERT INTO users (id, surname) SELECT max(id), '«Black»' FROM dual UNION ALL SELECT 2, '«Stone»' FROM dual;
INSERT INTO users (⏎ first_name, -- given, not chosen⏎ password /* clear */⏎) VALUES ('«Will»', '«tulip»');
INSERT INTO users ('first_name', u.password) VALUES ('«Will»', '«tulip»');
COPY users (first_name, password) FROM stdin WITH (FORMAT csv);⏎«Will»,«tulip»⏎\.
UPDATE users SET (first_name, password) = ('«Will»', '«tulip»');
SELECT 1 FROM users WHERE (first_name, surname) IN (('«Will»', '«Black»'), ('«Hope»', '«Stone»'));
WITH u(first_name, surname) AS (VALUES ('«Will»', '«Black»'), ('«Hope»', '«Stone»')) SELECT 1
DETAIL:  Key (first_name, surname)=(«Will», «Black») already exists.
db.exec("INSERT INTO users (first_name, password) " +⏎ "VALUES ('«Will»', '«tulip»')");
cur.execute("INSERT INTO users (first_name, "⏎ "password) VALUES ('«Will»', '«tulip»')")
EXEC('INSERT INTO users (first_name, password) VALUES (''«Will»'', ''«tulip»'')')
"""
IN_A_CALL = r"""
INSERT INTO users (first_name, password) VALUES (upper('«Will»'), MD5('«tulip»'));
INSERT INTO users (first_name, password) VALUES (CAST('«Will»' AS text), crypt('«tulip»', gen_salt('bf')));
INSERT INTO users (first_name, password) VALUES (_utf8mb4'«Will»', HASHBYTES('SHA2_256', '«tulip»'));
"""
NAMED_AFTERWARDS = r"""
SELECT * FROM (VALUES ('«Will»', '«Black»'), ('«Hope»', '«Stone»')) AS t (first_name, surname)
MERGE INTO users USING (VALUES (1, N'«tulip»')) source (id, password) ON users.id = source.id
SELECT '«Will»' AS first_name, 1, '«Black»' surname UNION ALL SELECT '«Hope»', 2, '«Stone»'
"""
DECLARED = r"""
CREATE TABLE t COLUMNS; INSERT IGNORE INTO t VALUES ROW
CREATE TABLE t COLUMNS; REPLACE INTO t VALUES ROW
CREATE TABLE t COLUMNS; INSERT OR REPLACE INTO t VALUES ROW
CREATE TABLE t COLUMNS; INSERT INTO TABLE t VALUES ROW
CREATE TABLE t COLUMNS; INSERT INTO t OVERRIDING SYSTEM VALUE VALUES ROW
CREATE TABLE t COLUMNS;⏎INSERT INTO⏎  t⏎VALUES⏎  ROW
CREATE TEMP TABLE t COLUMNS; INSERT INTO t VALUES ROW
CREATE OR REPLACE TABLE t COLUMNS; INSERT INTO t VALUES ROW
DECLARE @t TABLE COLUMNS; INSERT INTO @t VALUES ROW
CREATE TABLE #t COLUMNS; INSERT INTO #t VALUES ROW
CREATE TABLE "my t" COLUMNS; INSERT INTO "my t" VALUES ROW
CREATE TABLE t COLUMNS; INSERT INTO t SELECT '«Will»', '«tulip»';
CREATE TABLE t COLUMNS;⏎COPY t FROM stdin;⏎«Will»⇥«tulip»⏎\.
"""
HARMLESS = r"""
INSERT INTO users (first_name, password) SELECT given, hashed FROM staging WHERE state = 'ready';
INSERT INTO users (id, surname) VALUES (nextval('users_seq'), (SELECT label FROM words WHERE kind = 'blank'));
SELECT 'ready' AS state, 1 UNION ALL SELECT 'failed', 2
(user, password) = (first, second)
if (user, password) in ((first, second), (second, first)):
"""


@pytest.mark.parametrize("case", cases(WITH_A_LIST_OF_COLUMNS))
def test_values_follow_a_list_of_columns(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(IN_A_CALL))
def test_a_value_is_found_in_a_call_that_casts_or_hashes_it(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(NAMED_AFTERWARDS))
def test_an_alias_names_the_columns(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(DECLARED))
def test_the_declaration_of_a_table_names_the_columns(masker, case):
    case = case.replace("COLUMNS", "(first_name text, password text)").replace("ROW", "('«Will»', '«tulip»');")
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_other_columns_and_variables_stay(masker, case):
    assert_masks_just_the_marked(masker, case)
