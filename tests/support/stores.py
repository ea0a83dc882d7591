"""Changes a store's file as someone without its key would."""

import sqlite3
from contextlib import closing


def run_sql(state_dir, *statements):
    with closing(sqlite3.connect(state_dir / "store.sqlite", isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def swap_rows(state_dir, first, second, columns):
    """Exchange these columns of two records, given by sequence."""
    run_sql(
        state_dir,
        f"CREATE TEMP TABLE pair AS SELECT * FROM records WHERE sequence IN ({first}, {second})",
        "UPDATE records SET tag = randomblob(16) WHERE sequence IN (SELECT sequence FROM pair)" * ("tag" in columns),
        f"UPDATE records SET ({columns}) = (SELECT {columns} FROM pair WHERE pair.sequence != records.sequence)"
        " WHERE sequence IN (SELECT sequence FROM pair)",
    )


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}
