from dataclasses import dataclass

from referee.messages import Message
from referee.rules import CalledCounts, Layout, State, YesNo, option
from referee.rules.matches import count_working
from referee.variants.draw import Draw


@dataclass(frozen=True, kw_only=True)
class AllFives(Draw, CalledCounts):
    """Draw with a spinner, in which a count that five divides is scored at once."""

    name = "all-fives"
    listed_under = "points"
    spinner = scores_the_count = wins_at_once = True

    teams: bool = option(YesNo(), False)

    target: int = 150
    round_to: int = 5

    def has_teams(self) -> bool:
        return self.teams

    def seats_allowed(self) -> range:
        return range(4, self.players.stop, 2) if self.teams else self.players

    def points_for(self, game: State, after: Layout) -> int:
        return 0 if after.count % 5 else after.count

    def working(self, game: State, after: Layout) -> Message:
        points = self.points_for(game, after)
        return count_working(
            after.count_terms, Message("score.points", {"points": points}) if points else None
        )
