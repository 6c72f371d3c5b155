from collections.abc import Sequence
from dataclasses import dataclass

from referee.messages import Message
from referee.rules import MEXICAN, Choice, End, Foul, Layout, Placed, Reason, State, Turn, YesNo, foul, option
from referee.rules.options import refused_option
from referee.variants.engine_series import EngineSeries

DEALS = {
    "double-nine": {2: 12, 3: 11, 4: 10},
    "double-twelve": {2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10, 9: 8, 10: 8},
    "double-fifteen": {2: 15, 3: 15, 4: 15, 5: 15, 6: 15, 7: 12, 8: 12, 9: 10, 10: 10, 11: 8, 12: 8},
}


@dataclass(frozen=True, kw_only=True)
class MexicanTrain(EngineSeries):
    """A train for each seat and one for all. A pass opens your train, and a double has to be covered."""

    name = "mexican-train"
    drawn_as = "trains"
    players = range(2, 13)

    set: str = option(Choice(tuple(DEALS)), "double-twelve")
    first_turn: str = option(Choice(("run", "single")), "run")
    doubles: str = option(Choice(("cover", "anywhere", "free")), "cover")
    out_on_double: bool = option(YesNo(), True)
    marker_off: str = option(Choice(("own-train", "any-play")), "own-train")

    def usual_deal(self, players: int) -> int:
        if players not in DEALS[self.set]:
            most = max(DEALS[self.set])
            raise refused_option(
                "deal", f"is needed: {self.set} has no usual deal for more than {most} players."
            )
        return DEALS[self.set][players]

    # Trains and markers

    def ends_of_lead(self, placed: Placed) -> Sequence[End]:
        own = [End(1, placed.far, train=seat, open=False) for seat in range(1, self.seat_count + 1)]
        return [*own, End(1, placed.far, train=MEXICAN)]

    def ends_opened(self, placed: Placed, covered: End | None) -> Sequence[End]:
        is_open = covered.open if covered else placed.train in (None, MEXICAN)
        due = placed.tile.is_double and self.doubles != "free"
        return [End(placed.number, placed.far, train=placed.train, open=is_open, due=due)]

    def layout_after_pass(self, layout: Layout, seat: int) -> Layout:
        return layout.with_train(seat, open=True)

    def layout_after_play(self, after: Layout) -> Layout:
        seat, train = after.tiles[-1].seat, after.tiles[-1].train
        closes = seat == train or self.marker_off == "any-play"
        return after.with_train(seat, open=False) if seat and closes else after

    # The first turn

    def _is_on_run(self, game: State, seat: int | None) -> bool:
        return self.first_turn == "run" and seat not in game.round.had_turn

    def end_objection(self, game: State, seat: int, end: End) -> Foul | None:
        return foul(Reason.OWN_TRAIN_FIRST) if self._is_on_run(game, seat) and end.train != seat else None

    def owes_turns(self, game: State) -> bool:
        return any(self._is_on_run(game, seat) for seat in game.seats)

    # Doubles

    def due_ends(self, game: State, seat: int) -> tuple[End, ...]:
        may_leave_them = self.doubles == "anywhere" and game.round.laid_in_turn and game.round.turn == seat
        return () if self.owes_turns(game) or may_leave_them else super().due_ends(game, seat)

    def turn_after(self, game: State, after: Layout) -> Turn:
        placed = after.tiles[-1]
        has_to_draw = placed.seat and game.counts_known and game.held[placed.seat - 1] == 1
        if placed.number > 1 and self._is_on_run(game, placed.seat) and not has_to_draw:
            return Turn.MAY_GO_ON
        return Turn.GOES_ON if placed.tile.is_double or placed.number == 1 else Turn.ENDS

    def goes_out(self, game: State, after: Layout) -> bool:
        return self.out_on_double or not after.tiles[-1].tile.is_double or not game.stock

    def remark(self, game: State, after: Layout) -> Message | None:
        placed, remarks = after.tiles[-1], []
        if placed.train and placed.contact and placed.contact.tile == 1:
            remarks.append(Message("train.started", {"train": game.train_name(placed.train)}))
        if placed.seat and _is_open(game.layout, placed.seat) and not _is_open(after, placed.seat):
            remarks.append(Message("train.closes", {"player": game.who(placed.seat)}))
        is_last = placed.seat and game.held[placed.seat - 1] <= 1 and self.goes_out(game, after)
        if placed.tile.is_double and placed.train and not (is_last or self._is_on_run(game, placed.seat)):
            must_cover = self.doubles == "cover" and any(end.due for end in after.open_ends)
            remarks.append(Message("train.cover" if must_cover else "train.again"))
        return Message.joined(*remarks) if remarks else None


def _is_open(layout: Layout, train: int) -> bool:
    return any(end.open for end in layout.open_ends if end.train == train)
