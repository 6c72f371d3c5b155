"""Who leads each round, and with what."""

from dataclasses import dataclass, replace

from referee.messages import Message
from referee.rules import Choice, Foul, Layout, Opening, PipMatch, Reason, State, foul, option
from referee.values import Tile

DOUBLE_SIX = Tile(6, 6)


@dataclass(frozen=True, kw_only=True)
class Leads(PipMatch):
    first_lead: str = option(Choice(("double-six", "any")), "double-six")
    next_lead: str = option(Choice(("winner", "winning-team", "rotate")), "winner")
    tie_lead: str = option(Choice(("same", "double-six")), "same")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.next_lead == "rotate":
            self.refuse_changed("tie-lead", because="with next-lead=rotate the lead moves on after a tie too")

    def next_opening(self, game: State) -> Opening:
        opening, award = super().next_opening(game), game.round.award
        led = game.round.first_seat or game.leader
        if self.next_lead == "rotate":
            return replace(opening, leader=led and game.seat_after(led), binding=True, tile=None)
        if opening.tile:
            return opening
        if award and award.winners:
            return replace(opening, leader=award.winners[0], by_winning=True)
        if game.round.missing:
            return opening  # The players know who won, though the referee does not.
        return (
            replace(opening, tile=DOUBLE_SIX)
            if self.tie_lead == "double-six"
            else replace(opening, leader=led)
        )

    def lead_rule(self, game: State) -> Message:
        if tile := self._tile_to_lead(game):
            return Message("lead.base", {"tile": str(tile)})
        if not game.leader:
            return Message("lead.any")
        names = [game.who(seat) for seat in self._leaders(game)]
        if names[1:]:
            return Message("lead.winning-team", {"players": names})
        if game.round.opening.by_winning:
            return Message("lead.winner", {"player": names[0]})
        return Message("lead.in-turn" if game.round.opening.binding else "lead.again", {"player": names[0]})

    def objection(self, game: State, after: Layout) -> Foul | None:
        tile = None if game.layout.tiles else self._tile_to_lead(game)
        return foul(Reason.WRONG_LEAD, tile=str(tile)) if tile and after.tiles[0].tile != tile else None

    def remark(self, game: State, after: Layout) -> Message | None:
        leaders = () if game.layout.tiles else self._leaders(game)
        if leaders and after.tiles[0].seat not in leaders:
            return Message("lead.other", {"players": [game.who(seat) for seat in leaders]})
        return None

    def _leaders(self, game: State) -> tuple[int, ...]:
        if game.leader is None:
            return ()
        either = self.next_lead == "winning-team" and game.round.opening.by_winning
        return game.team_of(game.leader) if either else (game.leader,)

    def _tile_to_lead(self, game: State) -> Tile | None:
        """Nobody is held to a tile that may not have been dealt."""
        opens_game = game.round_number == 1 and self.first_lead == "double-six"
        tile = DOUBLE_SIX if opens_game else game.round.opening.tile
        return tile if tile and self.surely_dealt(tile, len(game.seats)) else None
