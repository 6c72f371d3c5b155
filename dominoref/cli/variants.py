"""`dominoref variants`: list the variants, their options and their defaults."""

from textwrap import fill
from typing import Annotated, Any

import typer

from dominoref.cli.options import LanguageOption
from dominoref.cli.output import JsonFlag, print_json, print_line

_WIDTH_COLUMNS = 100


def register(app: typer.Typer) -> None:
    app.command()(variants)


def variants(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A variant, or a rules file, to show in full.")
    ] = None,
    json: JsonFlag = False,
    language: LanguageOption = "en",
) -> None:
    """List the variants, or show one with its options and their defaults."""
    from referee.messages import language_named
    from referee.variants import variant_class, variant_names

    language = language_named(language)
    if name is None:
        described = [variant_class(each).describe(language) for each in variant_names()]
    else:
        described = [_described(name, language)]
    for variant in described:
        if json:
            print_json(variant)
        else:
            _print_variant(variant, language, in_full=name is not None)


def _described(name: str, language: str) -> dict[str, Any]:
    """For a rules file, each option also has the `value` that it comes to."""
    from referee.variants import load_variant, variant_class
    from referee.variants.house_rules import names_a_file

    if not names_a_file(name):
        return variant_class(name).describe(language)
    variant = load_variant(name)
    described, values = variant.describe(language), variant.options()
    return described | {"options": [each | {"value": values[each["name"]]} for each in described["options"]]}


def _print_variant(variant: dict[str, Any], language: str, *, in_full: bool) -> None:
    from referee.messages import Message, say

    fewest, most = variant["min_players"], variant["max_players"]
    players = Message("variants.players", {"players": f"{fewest}-{most}" if most > fewest else most})
    print_line(f"{variant['name']}: {variant['title']} ({say(players, language)})")
    _print_indented(variant["summary"], 2)
    if in_full:
        for option in variant["options"]:
            print_line(f"\n  {_setting(option)}  ({_allowed(option)})")
            _print_indented(option["help"], 6)
    else:
        _print_indented("  ".join(map(_setting, variant["options"])), 4)
        print_line("")


def _setting(option: dict[str, Any]) -> str:
    from referee.rules.options import option_text

    value = option.get("value", option["default"])
    return f"{option['name']}={'?' if option['required'] and value is None else option_text(value)}"


def _allowed(option: dict[str, Any]) -> str:
    if option["type"] == "number":
        return " | ".join([f"{option['minimum']}..{option['maximum']}", *option["choices"]])
    examples = {"yes-no": "yes | no", "tiles": "6-6 3-0 ...", "numbers": "100 75 ..."}
    return " | ".join(option["choices"]) or examples[option["type"]]


def _print_indented(text: str, columns: int) -> None:
    indent = " " * columns
    print_line(
        fill(text, _WIDTH_COLUMNS, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
    )
