"""What a match came to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from referee.records.history import GameState
from referee.tournaments.model import Match, Round, Tournament


@dataclass(frozen=True)
class Played:
    """A match's stored game. Scores and penalties are by seat."""

    state: GameState
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    has_moves: bool = True
    doubtful: bool = False
    """A score rests on a guess, or lacks a hand."""
    penalties: tuple[int, ...] = ()
    forfeited_by: int | None = None
    """The seat whose penalty was the game."""


Games = Mapping[str, Played]


class Result(NamedTuple):
    winner: int | None
    """The side, 0 or 1. None if both were absent."""
    points: tuple[int, int]
    forfeit: bool = False

    def for_and_against(self, side: int, tournament: Tournament) -> tuple[int, int]:
        own, other = self.points[side], self.points[1 - side]
        if self.winner is None:
            return 0, walkover_points(tournament)
        return (other, own) if tournament.scoring.lowest_wins and not self.forfeit else (own, other)


def walkover_points(tournament: Tournament) -> int:
    return (tournament.scoring.target or 0) // 2


def result_of(match: Match, tournament: Tournament, games: Games) -> Result | None:
    """None until it is decided. A game that was ended level decides nothing."""
    if match.absent:
        return _walkover(None if len(match.absent) == 2 else 1 - match.absent[0], tournament)
    game = games.get(match.game)
    sides = {side_of(seat) for seat in game.winners} if game and game.state == "finished" else set()
    if game is None or len(sides) != 1:
        return None
    (winner,) = sides
    if game.forfeited_by and side_of(game.forfeited_by) != winner:
        return _walkover(winner, tournament)
    return Result(winner, (game.scores[0], game.scores[1]))


def undecided(one_round: Round, tournament: Tournament, games: Games) -> list[Match]:
    return [match for match in one_round.matches if result_of(match, tournament, games) is None]


def side_of(seat: int) -> int:
    return (seat - 1) % 2


def _walkover(winner: int | None, tournament: Tournament) -> Result:
    half = walkover_points(tournament)
    return Result(winner, (half * (winner == 0), half * (winner == 1)), forfeit=True)
