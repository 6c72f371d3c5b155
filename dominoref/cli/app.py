"""The `dominoref` command."""

import os
import sys
from glob import glob
from importlib import import_module

import typer

from dominoref.cli.output import UNUSABLE_INPUT, complain
from referee.values import InputError

_WINDOWS = sys.platform == "win32"
# Each command's module, in the order of the help page. Only the one that is asked for gets imported.
COMMANDS = {
    "demo": "demo",
    "serve": "serve",
    "read": "read",
    "referee": "referee",
    "check": "check",
    "variants": "variants",
    "games": "games",
    "players": "players",
    "export": "export",
    "import": "import_",
    "backup": "backup",
    "restore": "restore",
    "cameras": "cameras",
    "display": "display",
    "print": "print_",
    "doctor": "doctor",
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"dominoref {version('dominoref')}")
        raise typer.Exit


def build_app(command: str | None = None) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def dominoref(
        version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version."),
    ) -> None:
        """A camera referee for physical dominoes. Start with `dominoref demo`."""

    for name, module in COMMANDS.items():
        if command == name or command not in COMMANDS:
            import_module(f"dominoref.cli.{module}").register(app)
    return app


def _typed_arguments() -> list[str]:
    """Windows's shells leave wildcards to the program. Typer would also expand the $ and % in a password."""
    typed = sys.argv[1:]
    return [name for each in typed for name in _matches(each) or [each]] if _WINDOWS else typed


def _matches(pattern: str) -> list[str]:
    return sorted(glob(pattern.replace("[", "[[]")))  # noqa: PTH207 (Path.glob takes no absolute pattern)


def main(arguments: list[str] | None = None) -> None:
    arguments = _typed_arguments() if arguments is None else arguments
    # Our matrices are tiny, and numpy's spare threads would spin on the other cores while they wait for more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would read the metadata of every installed package, in search of plug-ins that we do not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        build_app(arguments[0] if arguments else None)(arguments, prog_name="dominoref")
    except InputError as error:
        complain(str(error))
        sys.exit(UNUSABLE_INPUT)
    except BrokenPipeError:
        # A reader such as `head` has had enough; Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
