"""What a tournament adds: a clock, and penalties."""

from dataclasses import dataclass
from typing import Literal

from referee.rules import Choice, Number, PipMatch, Reason, YesNo, option
from referee.rules.variant import Penalty

PENALTY = Number(0, 1000, words=("game",))


@dataclass(frozen=True, kw_only=True)
class Officiated(PipMatch):
    time_limit: int | None = option(Number(1, 1440), None)
    time_up: str = option(Choice(("play-out", "stop")), "play-out")
    false_pass_penalty: int | Literal["game"] = option(PENALTY, 0)
    wrong_tile_penalty: int | Literal["game"] = option(PENALTY, 0)
    out_of_turn_penalty: int | Literal["game"] = option(PENALTY, 0)
    penalty_ends_round: bool = option(YesNo(), False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.false_pass:
            self.refuse_changed("false-pass-penalty", because="with false-pass=no, none is looked for")
        if not self.has_penalties():
            self.refuse_changed("penalty-ends-round", because="every penalty is 0")

    def minutes_allowed(self) -> int | None:
        return self.time_limit

    def stops_on_time(self) -> bool:
        return self.time_up == "stop"

    def penalty_for(self, offence: str) -> Penalty:
        penalties: dict[str, Penalty] = {
            "false-pass": self.false_pass_penalty,
            Reason.NO_MATCH: self.wrong_tile_penalty,
            Reason.OUT_OF_TURN: self.out_of_turn_penalty,
        }
        return penalties.get(offence, 0)

    def has_penalties(self) -> bool:
        return bool(self.false_pass_penalty or self.wrong_tile_penalty or self.out_of_turn_penalty)

    def round_ends_on_penalty(self) -> bool:
        return self.penalty_ends_round
