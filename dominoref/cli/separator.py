"""The `--separator` of the commands that write CSV."""

import locale
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from referee.values import Separator

SeparatorOption = Annotated[
    Separator | None,
    typer.Option(help="Of a CSV's columns. By default, a file gets what this region's Excel expects."),
]


def usual_separator(output: Path | None) -> Separator:
    """A file is for a spreadsheet, and standard output for a program."""
    with suppress(locale.Error):  # The environment may name a locale that is not installed.
        locale.setlocale(locale.LC_NUMERIC, "")
    return Separator.SEMICOLON if output and locale.localeconv()["decimal_point"] == "," else Separator.COMMA
