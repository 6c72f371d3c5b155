"""Changes to a tournament's rounds. Each gives a new tournament, and touches no table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from secrets import token_hex

from referee.live.pairings import Pairing
from referee.messages import refusal
from referee.records.errors import InUseError, NotFoundError
from referee.tournaments import pairing, swiss
from referee.tournaments.entries import entrant_numbered, with_entrant
from referee.tournaments.meetings import Draw, Meetings
from referee.tournaments.model import Entrant, Match, Round, Tournament, Venue
from referee.tournaments.results import Games, undecided
from referee.tournaments.standings import standings


def drawn(tournament: Tournament, games: Games) -> tuple[Tournament, Draw]:
    """Who would meet in the next round."""
    if waiting := open_matches(tournament, games):
        raise refusal("results-missing", InUseError, round=len(tournament.rounds), matches=len(waiting))
    if tournament.conditions.format == "knockout" and not tournament.rounds:
        tournament = pairing.with_bracket(tournament)
    ranked = standings(tournament, games)
    if not pairing.has_another_round(tournament, ranked):
        raise refusal(
            "no-more-rounds" if tournament.rounds else "too-few-entrants",
            InUseError,
            fewest=2 * tournament.side_size,
        )
    return tournament, pairing.next_draw(tournament, ranked)


def with_next_round(tournament: Tournament, games: Games, tables: Sequence[Venue], now: float) -> Tournament:
    tournament, draw = drawn(tournament, games)
    new = Round(_at_tables(draw, tables, ()), tuple(draw.byes), now)
    return replace(tournament, rounds=(*tournament.rounds, new))


def with_latecomers_playing(
    tournament: Tournament, late: Sequence[int], tables: Sequence[Venue]
) -> Tournament:
    """In the latest round, against those who had its byes."""
    latest, entrants, met = tournament.rounds[-1], tournament.by_number, Meetings(tournament)
    waiting = [*(each for each in latest.byes if not entrants[each].withdrawn), *late]
    if tournament.conditions.format == "knockout" and tournament.side_size == 1:
        hosts = waiting[: -len(late)][::-1]
        if len(hosts) < len(late):
            raise refusal("no-bye", InUseError)
        draw = Draw([((host,), (guest,)) for host, guest in zip(hosts, late, strict=False)], [])
        for (host,), (guest,) in draw.matches:
            tournament = with_entrant(tournament, replace(entrants[guest], slot=entrants[host].slot ^ 1))
    else:
        draw = (swiss.fixed_sides if tournament.side_size == 1 else swiss.rotating_partners)(waiting, met)
    if not (added := _at_tables(draw, tables, latest.matches)):
        raise refusal("no-bye", InUseError)
    playing = {entrant for match in added for entrant in match.entrants}
    byes = tuple(each for each in latest.byes if each not in playing)
    return _with_round(
        tournament, len(tournament.rounds), Round((*latest.matches, *added), byes, latest.started)
    )


def _at_tables(draw: Draw, tables: Sequence[Venue], others: Sequence[Match]) -> tuple[Match, ...]:
    def venues() -> Iterator[Venue]:
        yield from tables
        taken = {venue.key for venue in (*tables, *(match.venue for match in others))}
        yield from (Venue(str(number), on_paper=True) for number in count(1) if str(number) not in taken)

    return tuple(
        Match(sides, new_game_id(), venue) for sides, venue in zip(draw.matches, venues(), strict=False)
    )


def new_game_id() -> str:
    return token_hex(5)


def without_latest_round(tournament: Tournament, number: int, games: Games) -> Tournament:
    if number != len(tournament.rounds) or not number:
        raise refusal("not-latest-round", InUseError, round=number)
    if any(
        match.game in games and games[match.game].state == "finished"
        for match in tournament.rounds[-1].matches
    ):
        raise refusal("round-has-results", InUseError, round=number)
    return replace(tournament, rounds=tournament.rounds[:-1])


def withdrawn(tournament: Tournament, number: int, games: Games) -> Tournament:
    entrant = entrant_numbered(tournament, number)
    if not any(number in each.entrants for each in tournament.rounds):
        return replace(
            tournament, entrants=tuple(each for each in tournament.entrants if each is not entrant)
        )
    for match in open_matches(tournament, games):
        if number in match.entrants:
            tournament = with_match(
                tournament, match, replace(match, absent=(int(number in match.sides[1]),))
            )
    return with_entrant(tournament, replace(entrant, withdrawn=True))


def open_matches(tournament: Tournament, games: Games) -> list[Match]:
    return undecided(tournament.rounds[-1], tournament, games) if tournament.rounds else []


def match_numbered(tournament: Tournament, round_number: int, number: int) -> Match:
    if 1 <= round_number <= len(tournament.rounds):
        matches = tournament.rounds[round_number - 1].matches
        if 1 <= number <= len(matches):
            return matches[number - 1]
    raise refusal("no-match", NotFoundError, round=round_number, match=number)


def with_match(tournament: Tournament, old: Match, new: Match) -> Tournament:
    rounds = (
        replace(each, matches=tuple(new if match == old else match for match in each.matches))
        for each in tournament.rounds
    )
    return replace(tournament, rounds=tuple(rounds))


def _with_round(tournament: Tournament, number: int, new: Round) -> Tournament:
    return replace(tournament, rounds=(*tournament.rounds[: number - 1], new, *tournament.rounds[number:]))


def seated(match: Match, entrants: dict[int, Entrant]) -> tuple[str, ...]:
    """By seat: partners sit opposite each other."""
    sides = ([player for number in side for player in entrants[number].players] for side in match.sides)
    return tuple(player for row in zip(*sides, strict=True) for player in row)


def pairing_of(match: Match, tournament: Tournament) -> Pairing:
    conditions, entrants = tournament.conditions, tournament.by_number
    teams = tuple(entrants[side[0]].team for side in match.sides)
    return Pairing(
        match.game,
        tournament.name,
        conditions.variant,
        conditions.options,
        seated(match, entrants),
        teams if any(teams) else (),
    )
