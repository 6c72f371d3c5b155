"""One player's finished games: points for and against, partners, opponents, and the trend."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from referee.records import players
from referee.records.history import PlayerStatistics
from referee.records.queries import Search

MOST_PERIODS = 60
Period = Literal["game", "day", "month", "year"]
_PREFIX_OF_A_DATE: dict[Period, int] = {"day": 10, "month": 7, "year": 4}


@dataclass(frozen=True)
class Figures:
    name: str
    """Whom they are with or against, or when their period begins."""
    games: int
    wins: int
    losses: int
    scored: int
    """How many of the games have scores: a result from paper may have only a winner."""
    points_for: int
    points_against: int
    """The best score among the opponents, or in a head to head that opponent's."""


@dataclass(frozen=True)
class Profile:
    name: str
    total: Figures
    partners: tuple[Figures, ...]
    opponents: tuple[Figures, ...]
    """A loss here is a game that this opponent won."""
    period: Period
    trend: tuple[Figures, ...]
    """Oldest first."""


class _Seat(NamedTuple):
    game: int
    started: str
    has_scores: bool
    lowest_wins: bool
    player: int | None
    name: str | None
    team: int
    score: int
    won: bool


class _Meeting(NamedTuple):
    own: _Seat
    against: _Seat


def profile(connection: sqlite3.Connection, name: str, search: Search) -> Profile:
    player = players.named(connection, name)
    games: list[_Meeting] = []
    partners: defaultdict[str, list[_Meeting]] = defaultdict(list)
    opponents: defaultdict[str, list[_Meeting]] = defaultdict(list)
    for seats in _finished_games(connection, player, search):
        own = next(each for each in seats if each.player == player)
        rivals = [each for each in seats if each.team != own.team]
        best = max(rivals, key=lambda each: (each.won, -each.score if own.lowest_wins else each.score))
        games.append(_Meeting(own, best))
        for other in seats:
            if other.name and other is not own:
                if other.team == own.team:
                    partners[other.name].append(games[-1])
                else:
                    opponents[other.name].append(_Meeting(own, other))
    (spelling,) = connection.execute("SELECT name FROM players WHERE number = ?", (player,)).fetchone()
    return Profile(
        spelling, _summed(spelling, games), _by_name(partners), _by_name(opponents), *_trend(games)
    )


def _finished_games(connection: sqlite3.Connection, player: int, search: Search) -> Iterator[list[_Seat]]:
    where, values = search.as_sql(connection)
    rows = connection.execute(
        f"""SELECT games.number, started, fingerprint != 0,
            coalesce(json_extract(head, '$.start.lowest_wins'), 0), player, name, team, score, won
        FROM games JOIN heads ON heads.game = games.number JOIN seats ON seats.game = games.number
            LEFT JOIN players ON players.number = player
        WHERE games.number IN (SELECT game FROM seats WHERE player = ?)
            AND state = 'finished' AND (fingerprint OR winners != '[]') AND {where}
        ORDER BY started, games.number, seat""",
        (player, *values),
    )
    return (list(seats) for _, seats in groupby(map(_Seat._make, rows), lambda each: each.game))


def _summed(name: str, meetings: Sequence[_Meeting]) -> Figures:
    def total(figure: Callable[[_Meeting], int]) -> int:
        return sum(map(figure, meetings))

    return Figures(
        name,
        len(meetings),
        total(lambda each: each.own.won),
        total(lambda each: each.against.won and not each.own.won),
        total(lambda each: each.own.has_scores),
        total(lambda each: each.own.score),
        total(lambda each: each.against.score),
    )


def _by_name(meetings: dict[str, list[_Meeting]]) -> tuple[Figures, ...]:
    summed = (_summed(name, each) for name, each in meetings.items())
    return tuple(sorted(summed, key=lambda each: (-each.games, -each.wins, each.name)))


def _trend(games: Sequence[_Meeting]) -> tuple[Period, tuple[Figures, ...]]:
    """In the shortest periods that a chart has room for."""
    if len(games) <= MOST_PERIODS:
        return "game", tuple(_summed(each.own.started, [each]) for each in games)
    period, length = next(
        (period, length)
        for period, length in _PREFIX_OF_A_DATE.items()
        if period == "year" or len({each.own.started[:length] for each in games}) <= MOST_PERIODS
    )
    periods = groupby(games, lambda each: each.own.started[:length])
    return period, tuple(_summed(start, list(within)) for start, within in periods)


def statistics_rows(everybody: Iterable[PlayerStatistics]) -> Iterator[tuple[object, ...]]:
    """Whole numbers only, since a decimal point is a date or text in half the world's spreadsheets."""
    yield (
        "player",
        "games",
        "finished",
        "wins",
        "win percentage",
        "average score",
        "plays",
        "scoring moves",
        "fouls",
    )
    for each in everybody:
        percentage = round(100 * each.wins / each.finished) if each.finished else None
        average = round(each.average_score) if each.scored else None
        yield (
            each.name,
            each.games,
            each.finished,
            each.wins,
            percentage,
            average,
            each.plays,
            each.scoring_moves,
            each.fouls,
        )
