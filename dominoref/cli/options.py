"""The flags that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dominoref.settings import DATA_DIR_VARIABLE
from referee.values import InputError

if TYPE_CHECKING:
    from referee.rules import Variant

VariantOption = Annotated[
    str,
    typer.Option("--variant", metavar="NAME|RULES.toml", help="See `dominoref variants`; or a rules file."),
]
PlayersOption = Annotated[
    str | None,
    typer.Option(
        "--players",
        metavar="N|NAMES",
        help="How many play, or their names with commas between. By default, the variant's fewest.",
    ),
]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Set an option of the variant. Repeat it for more."),
]
LanguageOption = Annotated[
    str,
    typer.Option(
        "--language", metavar="CODE", help="The language of the referee's sentences, such as es or fr."
    ),
]
DataDirOption = Annotated[
    Path | None,
    typer.Option(
        "--data-dir",
        metavar="DIR",
        help=f"Where games are kept. Default: ${DATA_DIR_VARIABLE}, or else your user's data folder.",
    ),
]


def chosen_variant(name: str, settings: list[str] | None, **forced: object) -> "Variant":
    """The variant of `--variant` with each `--option`. A command's own `forced` options come last."""
    from referee.rules.notation import keyword, quoted
    from referee.variants import load_variant

    options: dict[str, object] = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"The option {quoted(setting)} has no value: write it as --option target=100.")
        options[keyword(key)] = value
    return load_variant(name, options | {keyword(key): value for key, value in forced.items()})


def chosen_players(players: str | None) -> int | tuple[str, ...] | None:
    from referee.records.dom import read_players

    return None if players is None else read_players(players)
