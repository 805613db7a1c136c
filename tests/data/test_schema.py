import re
import sqlite3
from contextlib import closing
from importlib.resources import files

from data.database import migrations


def definitions(*scripts):
    """Each table, index and trigger as its words and signs, whatever the layout and comments."""
    with closing(sqlite3.connect(":memory:")) as db:
        for script in scripts:
            db.executescript(script)
        found = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
        return {name: re.findall(r'\w+|[^\s"]', re.sub("--.*", "", sql)) for name, sql in found}


def test_schema_sql_is_what_the_migrations_add_up_to():
    written = (files("data") / "schema.sql").read_text("utf-8")
    assert definitions(written) == definitions(*migrations())
