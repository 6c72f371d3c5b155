"""Who wins a blocked round."""

from dataclasses import dataclass

from referee.rules import Choice, PipMatch, State, option


@dataclass(frozen=True, kw_only=True)
class Blocks(PipMatch):
    block: str = option(Choice(("lighter-team", "lightest-hand", "blocker-vs-next")), "lighter-team")
    tie: str = option(Choice(("nothing", "blocker", "leader", "carry")), "nothing")

    def rivals_in_block(self, game: State) -> dict[int, int]:
        pips, blocker = game.round.pips, game.round.last_seat
        if self.block == "lightest-hand":
            return super().rivals_in_block(game)
        if self.block == "blocker-vs-next" and blocker:
            return {seat: pips(seat) for seat in (blocker, game.seat_after(blocker))}
        return {seat: sum(map(pips, game.team_of(seat))) for seat in game.seats}

    def tie_winner(self, game: State) -> int | None:
        return {"blocker": game.round.last_seat, "leader": game.round.first_seat}.get(self.tie)

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        rivals = self.rivals_in_block(game)
        if out or len(rivals) == len(game.seats) or any(game.hands[seat - 1] is None for seat in rivals):
            return super().hands_that_count(game, out)
        # Two hands have decided the block, so the others count only as they would after an out.
        winner, _ = self.block_winner(game)
        return tuple(sorted({*rivals, *(self.hands_that_count(game, winner) if winner else ())}))
