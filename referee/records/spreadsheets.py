"""Rows as a CSV file that spreadsheets open rightly."""

import csv
import io
from collections.abc import Iterable

from referee.values import Separator

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def csv_text(rows: Iterable[Iterable[object]], separator: Separator = Separator.COMMA) -> str:
    """It starts with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if separator is Separator.SEMICOLON else ",")
    writer.writerows(map(_cell, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_STARTS_A_FORMULA) else value
