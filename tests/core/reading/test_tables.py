"""One awkward row hides none of the rows after it."""

import pytest

from tests.support.expected import assert_masks_just_the_marked

INSERT = "INSERT INTO t (id, note, surname) VALUES "


@pytest.mark.parametrize(
    "note",
    [
        "'a'::text",
        r"'it\'s, (so)'",
        "ARRAY['a', 'b']",
        "coalesce(nullif('a', ''), 'b')",
        "'a' || 'b'",
        "/* was 'a', */ 'b'",
        "$$a, b$$",
    ],
)
def test_the_values_after_an_expression_keep_their_columns(masker, note):
    assert_masks_just_the_marked(masker, f"{INSERT}(1, {note}, '«Page»'), (2, 'open', '«Lane»');")


def test_a_literal_with_a_cast_is_the_value(masker):
    assert_masks_just_the_marked(masker, f"{INSERT}(1, 'a', '«Page»'::text), (2, 'b', N'«Lane»');")


def test_a_row_with_too_many_values_does_not_end_the_statement(masker):
    assert_masks_just_the_marked(masker, f"{INSERT}(1, 'a', '«Page»', 7), (2, 'b', '«Lane»');")


def test_a_row_that_is_cut_short_gives_the_values_that_it_has(masker):
    assert_masks_just_the_marked(masker, "INSERT INTO t (surname, note) VALUES ('«Page»', 'and th")


def test_a_table_names_its_columns_past_nested_brackets_and_comments(masker):
    created = "CREATE TABLE t (id int CHECK ((id > 0) AND (id < 9)), -- the key, always\n n int, last_name text);\n"
    assert_masks_just_the_marked(masker, created + "INSERT INTO t VALUES (1, 2, '«Page»');")


@pytest.mark.parametrize(
    "table",
    [
        " note  | surname\n-------+--------\n a | b | «Page»\n c     | «Lane»\n(2 rows)\n",
        "+-------+---------+\n| note  | surname |\n+-------+---------+\n| a | b | «Page»    |\n| c     | «Lane»    |\n",
        "| note | surname |\n|---|---|\n| a \\| b | «Page» |\n| c | «Lane» |\n",
    ],
    ids=["psql", "mysql", "markdown"],
)
def test_a_bar_inside_a_cell_does_not_end_a_ruled_table(masker, table):
    assert_masks_just_the_marked(masker, table)


def test_a_column_may_be_called_key(masker):
    created = "CREATE TABLE t (key varchar(9), last_name text, note text, KEY by_name (`last_name`));\n"
    assert_masks_just_the_marked(masker, created + "INSERT INTO t VALUES ('Open', '«Page»', 'Closed');")


def test_a_backslash_escapes_no_bar_where_there_is_no_rule(masker):
    assert_masks_just_the_marked(masker, "folder|surname\ntemp\\|«Page»\nlogs|«Lane»\n")
