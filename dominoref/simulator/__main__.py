"""`python -m dominoref.simulator`: referee simulated games and list the failures, or film one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dominoref.cli.output import UNUSABLE_INPUT, complain, print_line
from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from dominoref.simulator.judge import Marks
from dominoref.simulator.trials import Through, explain, footage_of, run_trials
from referee.values import InputError
from referee.variants import variant_class
from referee.variants.registry import BUILT_IN

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def simulate(
    variants: Annotated[
        list[str] | None, typer.Argument(help="Every variant, unless some are named.")
    ] = None,
    seeds: Annotated[str, typer.Option(help="A seed, or a range such as 0-9.")] = "0",
    through: Annotated[Through, typer.Option(help="What the referee is given.")] = Through.PIXELS,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Print the truth beside what was heard.")
    ] = False,
    film: Annotated[
        Path | None, typer.Option(help="Write the one game as this video, and judge nothing.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many games to run at once.")] = 1,
) -> None:
    """Referee simulated games. The exit status is 1 if anything was ruled wrong."""
    names = [variant_class(name).name for name in variants or BUILT_IN]
    games = [(name, seed) for seed in _seeds(seeds) for name in names]
    if (film or verbose) and len(games) > 1:
        raise InputError("--film and --verbose are for one game: name one variant and one seed.")
    if film or verbose:
        script = write_script(*games[0])
        print_line(f"{script.name}, {script.players} players, {script.variant.options()}")
        if film:
            Film.varied(script).write(film)
            print_line(f"Wrote {film}: {script.duration:.0f} s, {len(script.placements)} placements.")
        else:
            print_line("\n".join(explain(script, footage_of(script, through))))
        return
    total = Marks()
    for marks in run_trials(games, through, jobs):
        total += marks
        for line in marks.listing:
            print_line(line)
    print_line(str(total))
    raise typer.Exit(bool(total.failures))


def _seeds(text: str) -> range:
    first, _, last = text.partition("-")
    if first.isdecimal() and (last or first).isdecimal() and int(first) <= int(last or first):
        return range(int(first), int(last or first) + 1)
    raise InputError(f"'{text}' is not a seed or a rising range of seeds, such as 0-9.")


if __name__ == "__main__":
    try:
        app(prog_name="python -m dominoref.simulator")
    except InputError as error:
        complain(str(error))
        sys.exit(UNUSABLE_INPUT)
