"""A game that a desk asks a table to play."""

from dataclasses import dataclass

from referee.live.table import Table
from referee.variants import make_variant


@dataclass(frozen=True)
class Pairing:
    game: str
    """The id that the game gets, by which its result is known."""
    event: str
    variant: str
    options: dict[str, str | int | bool]
    players: tuple[str, ...]
    """By seat."""
    teams: tuple[str, ...] = ()

    def start_at(self, table: Table) -> None:
        """Any game that is under way there is abandoned, and stays in the history."""
        variant = make_variant(self.variant, self.options)
        with table.writing() as writer:
            if table.game_id != self.game:
                writer.start(variant, self.players, self.teams, event=self.event, game_id=self.game)
