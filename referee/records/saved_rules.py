"""House rules that a table has saved under a name, to find on the setup page next time."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from referee.messages import refusal
from referee.records.database import Database
from referee.records.errors import NotFoundError
from referee.records.names import folded
from referee.rules.notation import quoted, short_line
from referee.rules.options import JsonValue
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.variants import make_variant

MAX_SAVED_RULES = 100


@dataclass(frozen=True)
class SavedRules:
    name: str
    variant: str
    options: dict[str, JsonValue]
    """Every option's value, so that a later change of a default does not change these rules."""


def saved_rules(database: Database) -> tuple[SavedRules, ...]:
    with database.reading() as connection:
        rows = connection.execute("SELECT name, variant, options FROM house_rules ORDER BY folded").fetchall()
    return tuple(SavedRules(name, variant, json.loads(options)) for name, variant, options in rows)


def save_rules(database: Database, name: str, variant_name: str, options: Mapping[str, object]) -> None:
    """They replace any that have this name, in whatever letter case."""
    name = short_line(name, "The name of house rules", MAX_NAME_CHARACTERS)
    if not name:
        raise refusal("rules-unnamed")
    variant = make_variant(variant_name, options)
    with database.writing() as connection:
        others = connection.execute("SELECT count(*) FROM house_rules WHERE folded != ?", (folded(name),))
        if others.fetchone()[0] >= MAX_SAVED_RULES:
            raise refusal("too-many-rules", most=MAX_SAVED_RULES)
        row = (folded(name), name, variant.name, json.dumps(variant.options()))
        connection.execute("INSERT OR REPLACE INTO house_rules VALUES (?, ?, ?, ?)", row)


def delete_rules(database: Database, name: str) -> None:
    with database.writing() as connection:
        if not connection.execute("DELETE FROM house_rules WHERE folded = ?", (folded(name),)).rowcount:
            raise refusal("no-rules", NotFoundError, name=quoted(name))
