"""Turn a tournament and its games into what pages and spreadsheets show."""

from collections import Counter
from collections.abc import Iterator

from referee.messages import say
from referee.tournaments import pairing
from referee.tournaments.model import Entrant, Match, Tournament
from referee.tournaments.results import Games, Played, Result, result_of, walkover_points
from referee.tournaments.rounds import open_matches, seated
from referee.tournaments.standings import Standing, criteria, standings
from referee.tournaments.view import (
    MatchState,
    MatchView,
    PenaltyCount,
    RoundView,
    SideView,
    Stage,
    StandingView,
    TournamentSummary,
    TournamentView,
)


def summary_of(tournament: Tournament, language: str) -> TournamentSummary:
    return TournamentSummary(
        tournament.id,
        tournament.name,
        tournament.created,
        say(tournament.scoring.title, language),
        tournament.conditions,
        len(tournament.entrants),
        len(tournament.rounds),
    )


def tournament_view(tournament: Tournament, games: Games, language: str) -> TournamentView:
    ranked = standings(tournament, games)
    listed = ranked if tournament.rounds else sorted(ranked, key=lambda each: each.entrant.number)
    stage = _stage(tournament, games, ranked)
    return TournamentView(
        **vars(summary_of(tournament, language)),
        stage=stage,
        target=tournament.scoring.target,
        rounds_planned=len(tournament.rounds)
        if stage == "finished"
        else pairing.rounds_planned(tournament, ranked),
        bye_points=walkover_points(tournament) if tournament.byes_are_wins else None,
        criteria=criteria(tournament),
        standings=tuple(_standing_view(rank, each) for rank, each in enumerate(listed, 1)),
        rounds=tuple(_round_views(tournament, games, language)),
        penalties=_penalties(tournament, games),
    )


def _stage(tournament: Tournament, games: Games, ranked: list[Standing]) -> Stage:
    if not tournament.rounds:
        return "entering"
    if open_matches(tournament, games):
        return "playing"
    return "between-rounds" if pairing.has_another_round(tournament, ranked) else "finished"


def _standing_view(rank: int, row: Standing) -> StandingView:
    entrant = row.entrant
    figures = (row.won, row.lost, row.byes, row.efectividad, row.points_for, row.points_against)
    return StandingView(
        rank,
        entrant.number,
        entrant.name,
        entrant.players,
        *figures,
        row.ahead_by,
        entrant.withdrawn,
        row.out_in,
    )


def _round_views(tournament: Tournament, games: Games, language: str) -> Iterator[RoundView]:
    conditions, entrants = tournament.conditions, tournament.by_number
    for number, each in enumerate(tournament.rounds, 1):
        matches = (
            _match_view(
                place, match, result_of(match, tournament, games), games.get(match.game), entrants, language
            )
            for place, match in enumerate(each.matches, 1)
        )
        time_ends = each.started + 60 * conditions.minutes if conditions.minutes else None
        yield RoundView(
            number, tuple(matches), each.byes, each.started + 60 * conditions.grace_minutes, time_ends
        )


def _match_view(
    number: int,
    match: Match,
    result: Result | None,
    game: Played | None,
    entrants: dict[int, Entrant],
    language: str,
) -> MatchView:
    def side_view(side: int) -> SideView:
        name = " & ".join(entrants[each].name for each in match.sides[side])
        players = seated(match, entrants)[side::2]
        return SideView(match.sides[side], name, players, result.points[side] if result else None)

    return MatchView(
        number=number,
        table=say(match.venue.label, language),
        table_key=None if match.venue.on_paper else match.venue.key,
        sides=(side_view(0), side_view(1)),
        state=_match_state(result, game),
        winner=None if result is None or result.winner is None else result.winner + 1,
        game=match.game,
        is_stored=game is not None,
        doubtful=bool(game and game.doubtful and result and not result.forfeit),
    )


def _match_state(result: Result | None, game: Played | None) -> MatchState:
    if result:
        return "forfeited" if result.forfeit else "finished"
    if game is None or (game.state == "playing" and not game.has_moves):
        return "waiting"
    return "level" if game.state == "finished" else game.state


def _penalties(tournament: Tournament, games: Games) -> tuple[PenaltyCount, ...]:
    counts, entrants = Counter[str](), tournament.by_number
    for match in tournament.matches():
        if (game := games.get(match.game)) and any(game.penalties):
            counts.update(dict(zip(seated(match, entrants), game.penalties, strict=False)))
    return tuple(PenaltyCount(player, count) for player, count in counts.most_common() if count)


def standings_rows(view: TournamentView) -> Iterator[tuple[object, ...]]:
    yield (
        "rank",
        "name",
        "players",
        "won",
        "lost",
        "byes",
        "efectividad",
        "for",
        "against",
        "ahead by",
        "withdrawn",
    )
    for row in view.standings:
        figures = (row.won, row.lost, row.byes, row.efectividad, row.points_for, row.points_against)
        yield row.rank, row.name, " & ".join(row.players), *figures, row.ahead_by, row.withdrawn


def pairings_rows(view: TournamentView) -> Iterator[tuple[object, ...]]:
    names = {row.entrant: row.name for row in view.standings}
    yield "round", "table", "side 1", "side 2", "score 1", "score 2", "winner", "state"
    for each in view.rounds:
        for match in each.matches:
            one, other = match.sides
            winner = match.winner and match.sides[match.winner - 1].name
            yield (
                each.number,
                match.table,
                one.name,
                other.name,
                one.points,
                other.points,
                winner,
                match.state,
            )
        for name in map(names.get, each.byes):
            counts = view.bye_points is not None
            yield (
                each.number,
                None,
                name,
                None,
                view.bye_points,
                0 if counts else None,
                name if counts else None,
                "bye",
            )
