"""Run the benchmarks and print one table: `python -m benchmarks [NAME...]`.

A benchmark is a module of this folder with a `measure()` that returns its figures.
"""

import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.figures import figures_of
from benchmarks.isolation import in_a_new_process
from referee.values import did_you_mean


def main(asked: list[str]) -> int:
    sources = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [path.stem for path in sources if "\ndef measure(" in path.read_text(encoding="utf-8")]
    for name in set(asked) - set(known):
        sys.exit(f"There is no benchmark called '{name}': {did_you_mean(name, known)}")
    table = Table("Measure", "Result", "Goal", "")
    all_met = True
    for name in asked or known:
        print(f"Measuring {name}…", file=sys.stderr)
        for figure in in_a_new_process(figures_of, name):
            verdict = ("met" if figure.met else "MISSED") if figure.goal else ""
            table.add_row(figure.name, f"{figure.value:.4g} {figure.unit}", figure.goal, verdict)
            all_met &= figure.met
    Console(width=130).print(table)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
