from dataclasses import dataclass

from referee.messages import Message
from referee.rules import (
    Award,
    Bonus,
    Choice,
    Drawing,
    Foul,
    Game,
    Layout,
    Number,
    PipMatch,
    Reason,
    foul,
    option,
)
from referee.rules.matches import COUNT, TARGET
from referee.values import Tile

OPENING = Tile(6, 6)
BONUS = Number(0, 1000)


@dataclass(frozen=True, kw_only=True)
class Partners(PipMatch):
    """Seats 1 and 3 against 2 and 4. The team that goes out, or is lighter in a block, takes all the pips."""

    name = "partners"
    players = range(4, 5)
    in_teams = True
    drawing = Drawing.NEVER

    target: int = option(TARGET, 200)
    count: str = option(COUNT, "all")
    block: str = option(Choice(("lighter-team", "blocker-vs-next")), "lighter-team")
    capicua: int = option(BONUS, 0)
    pase_corrido: int = option(BONUS, 0)
    opening_pass: int = option(BONUS, 0)

    def usual_deal(self, players: int) -> int:
        return 7

    def lead_rule(self, game: Game) -> Message:
        if game.leader:
            return Message("lead.winner", {"player": game.who(game.leader)})
        return Message("lead.base", {"tile": str(OPENING)}) if self._opens(game) else Message("lead.any")

    def next_leader(self, game: Game) -> int | None:
        award = game.round.award
        return award.winners[0] if award and award.winners else None

    def objection(self, game: Game, after: Layout) -> Foul | None:
        if not game.layout.tiles and self._opens(game) and after.tiles[0].tile != OPENING:
            return foul(Reason.WRONG_LEAD, tile=str(OPENING))
        return None

    def bonus_for_pass(self, game: Game, seat: int) -> Bonus | None:
        last = game.round.last_seat
        if last is None or last == seat:
            return None
        if len(game.layout.tiles) == 1 and seat == game.seat_after(last):
            return _bonus(game, "opening-pass", last, self.opening_pass)
        return None

    def bonus_for_play(self, game: Game, after: Layout) -> Bonus | None:
        seat = after.tiles[-1].seat
        if seat and seat == game.round.last_seat and game.round.passed == set(game.seats) - {seat}:
            return _bonus(game, "pase-corrido", seat, self.pase_corrido)
        return None

    def rivals_in_block(self, game: Game) -> dict[int, int]:
        pips, blocker = game.round.pips, game.round.last_seat
        if self.block == "blocker-vs-next" and blocker:
            return {seat: pips(seat) for seat in (blocker, game.seat_after(blocker))}
        return {seat: sum(map(pips, game.team_of(seat))) for seat in game.seats}

    def hands_that_count(self, game: Game, out: int | None) -> tuple[int, ...]:
        rivals = self.rivals_in_block(game)
        if out or len(rivals) > 2 or any(game.hands[seat - 1] is None for seat in rivals):
            return super().hands_that_count(game, out)
        # Two hands have decided the block, so the others count only as they would after an out.
        is_tie = len(set(rivals.values())) == 1
        return () if is_tie else super().hands_that_count(game, min(rivals, key=game.round.pips))

    def award(self, game: Game, out: int | None) -> Award:
        award = super().award(game, out)
        if not (out and self.capicua and game.round.fitted_both_ends and game.round.last_seat == out):
            return award
        working = Message.joined(award.working, Message("bonus.capicua", {"points": self.capicua}))
        return Award(award.winners, award.points + self.capicua, working)

    def _opens(self, game: Game) -> bool:
        return game.round_number == 1 and self.surely_dealt(OPENING, len(game.names))


def _bonus(game: Game, name: str, seat: int, points: int) -> Bonus | None:
    message = Message(f"bonus.{name}", {"player": game.who(seat), "points": points})
    return Bonus(seat, points, message) if points else None
