"""Opening a tournament, and its list of entrants."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import datetime
from random import Random
from secrets import token_hex

from referee.messages import refusal
from referee.records.errors import NotFoundError
from referee.records.name_lists import ListedNames, read_pairs, read_people
from referee.records.names import distinct, folded
from referee.rules import Game
from referee.rules.notation import short_line
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.tournaments.commands import NewTournament
from referee.tournaments.model import Conditions, Entrant, Scoring, Tournament
from referee.variants import make_variant, variant_class

MAX_ENTRANTS = 512
MAX_ROUNDS = 100
MAX_MINUTES = 600
_LOTS = 2**31


def opened(new: NewTournament, names_taken: Iterable[str], chance: Random) -> Tournament:
    """Its name is its own, because its games are found by that."""
    if not (name := short_line(new.name, "A tournament's name", MAX_NAME_CHARACTERS)):
        raise refusal("unnamed-event")
    conditions = Conditions(**{each.name: getattr(new, each.name) for each in fields(Conditions)})
    check_rounds(conditions.rounds)
    if not (
        0 <= conditions.grace_minutes <= MAX_MINUTES
        and (new.minutes is None or 0 < new.minutes <= MAX_MINUTES)
    ):
        raise refusal("minutes", most=MAX_MINUTES)
    conditions = _with_the_games_options(conditions)
    variant = _checked_game(conditions).variant
    tournament = Tournament(
        token_hex(5),
        distinct([*names_taken, name])[-1],
        datetime.now().isoformat(timespec="seconds"),
        replace(conditions, variant=variant.name, minutes=conditions.minutes or variant.minutes_allowed()),
        Scoring(variant.title(), variant.target, variant.lowest_wins),
    )
    return entered(tournament, new.names, chance) if new.names.strip() else tournament


def check_rounds(rounds: int | None, fewest: int = 1) -> None:
    if rounds is not None and not fewest <= rounds <= MAX_ROUNDS:
        raise refusal("round-count", fewest=fewest, most=MAX_ROUNDS)


def _with_the_games_options(conditions: Conditions) -> Conditions:
    offered = {each.name for each in variant_class(conditions.variant).describe_options()}
    implied: dict[str, str | int | bool | None] = {
        "teams": conditions.entering != "singles",
        "time-limit": conditions.minutes,
    }
    options = {name: value for name, value in implied.items() if name in offered and value is not None}
    return replace(conditions, options=conditions.options | options)


def _checked_game(conditions: Conditions) -> Game:
    variant, seats = (
        make_variant(conditions.variant, conditions.options),
        2 if conditions.entering == "singles" else 4,
    )
    if variant.has_teams() != (seats == 4):
        raise refusal("needs-partners" if seats == 4 else "needs-singles", title=variant.title())
    return Game.new(variant, seats)


def entered(tournament: Tournament, names: str, chance: Random) -> Tournament:
    listed = _listed(tournament, names, tournament.entrants)
    if len(tournament.entrants) + len(listed) > MAX_ENTRANTS:
        raise refusal("too-many-entrants", most=MAX_ENTRANTS)
    first = 1 + max(tournament.by_number, default=0)
    new = (
        Entrant(number, each.players, chance.randrange(_LOTS), each.team)
        for number, each in enumerate(listed, first)
    )
    return replace(tournament, entrants=(*tournament.entrants, *new))


def substituted(tournament: Tournament, number: int, names: str) -> Tournament:
    entrant = entrant_numbered(tournament, number)
    listed = _listed(tournament, names, (each for each in tournament.entrants if each is not entrant))
    if len(listed) != 1:
        raise refusal("one-entrant")
    return with_entrant(tournament, replace(entrant, players=listed[0].players, team=listed[0].team))


def entrant_numbered(tournament: Tournament, number: int) -> Entrant:
    if entrant := tournament.by_number.get(number):
        return entrant
    raise refusal("no-entrant", NotFoundError, number=number)


def with_entrant(tournament: Tournament, changed: Entrant) -> Tournament:
    entrants = (changed if each.number == changed.number else each for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def _listed(tournament: Tournament, names: str, others: Iterable[Entrant]) -> list[ListedNames]:
    """A player is known by name, so two of one name would share their games."""
    listed = read_pairs(names) if tournament.conditions.entering == "pairs" else read_people(names)
    taken = {folded(player) for each in others for player in each.players}
    for each in listed:
        for player in each.players:
            if folded(player) in taken:
                raise refusal("entered-twice", line=each.line, name=player)
            taken.add(folded(player))
    return listed
