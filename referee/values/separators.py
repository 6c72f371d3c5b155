"""What parts a CSV file's columns. Excel expects a semicolon wherever decimals are written with a comma."""

from enum import StrEnum


class Separator(StrEnum):
    COMMA = "comma"
    SEMICOLON = "semicolon"
