"""Points for making others pass, for the way of going out, and for winning an early round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.messages import Message
from referee.rules import Award, Bonus, Choice, Layout, Number, PipMatch, State, YesNo, option
from referee.rules.options import Numbers
from referee.values import Tile

BONUS = Number(0, 1000)


@dataclass(frozen=True, kw_only=True)
class Bonuses(PipMatch):
    capicua: int | str = option(replace(BONUS, words=("double",)), 0)
    capicua_doubles: bool = option(YesNo(), False)
    capicua_ends: str = option(Choice(("any", "different")), "any")
    chuchazo: int = option(BONUS, 0)
    key: int = option(BONUS, 0)
    pase_corrido: int = option(BONUS, 0)
    opening_pass: int = option(BONUS, 0)
    opening_pass_mixed: int | None = option(BONUS, None)
    opening_pass_void: bool = option(YesNo(), False)
    bonus_wins: bool = option(YesNo(), True)
    round_bonuses: tuple[int, ...] = option(Numbers(BONUS), ())

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.capicua:
            self.refuse_changed("capicua-doubles", "capicua-ends", because="capicua is 0")
        if self.capicua_ends == "different":
            self.refuse_changed("capicua-doubles", because="no double fits two different ends (capicua-ends)")

    # Passes

    def bonus_for_pass(self, game: State, seat: int) -> Bonus | None:
        leader = game.round.first_seat
        if len(game.layout.tiles) == 1 and leader and seat == game.seat_after(leader):
            return None if self._waits_for_partner else self._opening_pass(game, leader)
        return None

    def bonus_for_play(self, game: State, after: Layout) -> Bonus | None:
        seat, last = after.tiles[-1].seat, game.round.last_seat
        if seat is None or last is None:
            return None
        if seat == last and game.round.unable == set(game.seats) - {seat}:
            return self._pass_bonus(game, "pase-corrido", seat, self.pase_corrido)
        partner_follows = len(game.layout.tiles) == 1 and seat != last and seat in game.team_of(last)
        if self._waits_for_partner and partner_follows and game.round.unable == {game.seat_after(last)}:
            return self._opening_pass(game, last)
        return None

    @property
    def _waits_for_partner(self) -> bool:
        return self.opening_pass_void and self.has_teams()

    def _opening_pass(self, game: State, leader: int) -> Bonus | None:
        mixed = None if game.layout.tiles[0].tile.is_double else self.opening_pass_mixed
        return self._pass_bonus(game, "opening-pass", leader, self.opening_pass if mixed is None else mixed)

    def _pass_bonus(self, game: State, name: str, seat: int, points: int) -> Bonus | None:
        if not points or (not self.bonus_wins and game.scores[seat - 1] + points >= self.target):
            return None
        return Bonus(seat, points, Message(f"bonus.{name}", {"player": game.who(seat), "points": points}))

    # The end of a round

    def takings(self, game: State, winner: int) -> Award:
        award = super().takings(game, winner)
        if self.capicua != "double" or not self._is_capicua(game):
            return award
        doubled = Message("bonus.capicua-doubles", {"total": 2 * award.points})
        return Award(award.winners, 2 * award.points, Message.joined(award.working, doubled))

    def award(self, game: State, out: int | None) -> Award:
        award = super().award(game, out)
        for name, points in self._extras(game) if award.winners else ():
            if points:
                extra = Message(f"bonus.{name}", {"points": points, "round": game.round_number})
                award = Award(award.winners, award.points + points, Message.joined(award.working, extra))
        return award

    def _extras(self, game: State) -> Iterator[tuple[str, int]]:
        capicua = self.capicua if self._is_capicua(game) else 0
        chuchazo = self.chuchazo if _winning_tile(game) == Tile(0, 0) else 0
        if isinstance(capicua, int):
            yield ("chuchazo", chuchazo) if chuchazo > capicua else ("capicua", capicua)
        if self.key and _is_key(game):
            yield "key", self.key
        if game.round_number <= len(self.round_bonuses):
            yield "round", self.round_bonuses[game.round_number - 1]

    def _is_capicua(self, game: State) -> bool:
        tile, ends = _winning_tile(game), [end.value for end in game.round.ends_before]
        if tile is None or len(ends) != 2 or not all(value in tile for value in ends):
            return False
        if tile.is_double:
            return self.capicua_doubles
        return self.capicua_ends == "any" or ends[0] != ends[1]


def _winning_tile(game: State) -> Tile | None:
    """The tile that the round's winner went out with."""
    out = game.round.ending and game.round.ending.out
    return game.layout.tiles[-1].tile if out and out == game.round.last_seat else None


def _is_key(game: State) -> bool:
    """Whether the winning tile was the only one left that fitted either of two different ends."""
    ends = {end.value for end in game.round.ends_before}
    others_fit = any(value in tile for tile in game.unplayed for value in ends)
    return _winning_tile(game) is not None and len(ends) == 2 and not others_fit
