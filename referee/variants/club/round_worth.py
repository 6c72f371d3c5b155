"""What a round is worth: its pips, a tenth of them, or one point."""

from dataclasses import dataclass, replace
from typing import Any

from referee.messages import Message
from referee.rules import Award, Choice, Opening, State, YesNo, option
from referee.rules.options import refused_option
from referee.variants.club.blocks import Blocks
from referee.variants.club.bonuses import Bonuses
from referee.variants.club.leads import DOUBLE_SIX

BY_ROUNDS = ("six-love", "rounds")


@dataclass(frozen=True, kw_only=True)
class RoundWorth(Bonuses, Blocks):
    scoring: str = option(Choice(("pips", "tens", *BY_ROUNDS)), "pips")
    tens: str = option(Choice(("up", "nearest")), "up")
    one_all: bool = option(YesNo(), False)

    @classmethod
    def with_implied(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"target": 6} | given if given.get("scoring") in BY_ROUNDS else given

    def __post_init__(self) -> None:
        super().__post_init__()
        because = f"scoring is {self.scoring}"
        if self.scoring != "pips":
            self.refuse_changed("round-to", because=because)
        if self.scoring != "tens":
            self.refuse_changed("tens", because=because)
        if self.scoring != "six-love":
            self.refuse_changed("one-all", because=because)
        if self.scoring in BY_ROUNDS:
            self.refuse_changed("count", because=f"{because}, which counts no pips")
            if self.capicua == "double":
                raise refused_option("capicua", f"cannot be 'double': {because}, which counts no pips.")
        elif self.tie == "carry":
            self.refuse_changed(
                "tie", because=f"{because}, and only a round that is worth one can be carried"
            )

    def hands_that_count(self, game: State, out: int | None) -> tuple[int, ...]:
        return () if out and self.scoring in BY_ROUNDS else super().hands_that_count(game, out)

    def takings(self, game: State, winner: int) -> Award:
        if self.scoring in BY_ROUNDS:
            return Award((winner,), game.round.opening.stake)
        award = super().takings(game, winner)
        if self.scoring == "pips":
            return award
        tens = (award.points + 9) // 10 if self.tens == "up" else max((award.points + 5) // 10, 1)
        return Award(
            award.winners, tens, Message.joined(award.working, Message("working.tens", {"total": tens}))
        )

    def award(self, game: State, out: int | None) -> Award:
        award = super().award(game, out)
        if not award.winners and self._carries:
            carried = Message("working.carried", {"points": game.round.opening.stake + 1})
            return replace(award, working=Message.joined(award.working, carried))
        if self.scoring == "six-love" and award.winners and _was_last_on_love(game, award.winners[0]):
            why = None if out else self.block_winner(game)[1]
            back = tuple(-score for score in game.scores)
            return Award(award.winners, 0, Message.joined(why, Message("working.back-to-love")), back)
        return award

    def next_opening(self, game: State) -> Opening:
        award, stake = game.round.award, game.round.opening.stake
        if award and award.changes:
            was_one_love = sum(award.changes[team[0] - 1] for team in game.teams) == -1
            return Opening(tile=DOUBLE_SIX, stake=2 if self.one_all and was_one_love else 1)
        if game.round.ending is None:
            return Opening(stake=stake)
        is_tie = not (game.round.missing or (award and award.winners))
        return Opening(stake=stake + 1 if is_tie and self._carries else 1)

    @property
    def _carries(self) -> bool:
        return self.tie == "carry" and self.scoring in BY_ROUNDS


def _was_last_on_love(game: State, winner: int) -> bool:
    return {seat for seat in game.seats if game.scores[seat - 1] <= 0} == set(game.team_of(winner))
