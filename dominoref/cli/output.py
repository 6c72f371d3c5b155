"""What every command prints with, and the exit statuses."""

import json
import re
import sys
from collections.abc import Mapping
from typing import Annotated

import typer

FOUL_FOUND = 1
UNUSABLE_INPUT = 2

# Controls, and the marks that turn the direction of text round: either could make a line say something else.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def print_line(text: str) -> None:
    """Print a line even where the terminal's encoding lacks one of its characters."""
    encoding = sys.stdout.encoding or "utf-8"
    print(_UNSAFE.sub("", text).encode(encoding, "replace").decode(encoding), flush=True)


def complain(sentence: str) -> None:
    print(f"dominoref: {_UNSAFE.sub('', sentence)}", file=sys.stderr, flush=True)
