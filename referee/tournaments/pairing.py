"""The next round of any format, and how many there will be."""

from collections import Counter
from dataclasses import replace
from math import ceil

from referee.tournaments import knockout, round_robin, swiss
from referee.tournaments.meetings import Draw, Meetings
from referee.tournaments.model import Tournament
from referee.tournaments.standings import Standing

FEWEST_SWISS_ROUNDS = 3


def in_the_running(ranked: list[Standing]) -> list[Standing]:
    return [each for each in ranked if not (each.entrant.withdrawn or each.out_in)]


def has_another_round(tournament: Tournament, ranked: list[Standing]) -> bool:
    """Given the results so far."""
    active = [each.entrant.number for each in in_the_running(ranked)]
    conditions = tournament.conditions
    limit = rounds_planned(tournament, ranked) if conditions.format == "swiss" else conditions.rounds
    if len(active) < 2 * tournament.side_size or (limit and len(tournament.rounds) >= limit):
        return False
    if conditions.format != "round-robin":
        return True
    unmet = round_robin.still_to_meet(tournament, active, Meetings(tournament))
    if tournament.side_size == 1:
        return bool(unmet)
    return any({*one}.isdisjoint(other) for one in unmet for other in unmet)


def rounds_planned(tournament: Tournament, ranked: list[Standing]) -> int | None:
    """None where that depends on the results."""
    conditions, played = tournament.conditions, len(tournament.rounds)
    active = [each.entrant.number for each in in_the_running(ranked)]
    field = len(tournament.rounds[0].entrants) if played else len(active)
    to_one_winner = max(field - 1, 1).bit_length()
    if conditions.format == "swiss":
        without_rematch = max(field + field % 2 - 1, 1)
        return conditions.rounds or min(max(to_one_winner, FEWEST_SWISS_ROUNDS), without_rematch)
    if conditions.format == "knockout":
        is_plain = conditions.lives == tournament.side_size == 1
        return min(to_one_winner, conditions.rounds or to_one_winner) if is_plain else conditions.rounds
    unmet = round_robin.still_to_meet(tournament, active, Meetings(tournament))
    size = tournament.side_size
    by_matches = ceil(len(unmet) // size / max(len(active) // (2 * size), 1))
    most_for_one = max(Counter(entrant for pair in unmet for entrant in pair).values(), default=0)
    needed = played + (by_matches and max(by_matches, most_for_one))
    return min(needed, conditions.rounds or needed)


def with_bracket(tournament: Tournament) -> Tournament:
    """Before a knockout's first round, give each entrant its place."""
    seeds = sorted(
        tournament.entrants, key=lambda each: each.number if tournament.conditions.seeded else each.lot
    )
    slots = dict(zip((each.number for each in seeds), knockout.bracket_slots(len(seeds)), strict=True))
    return replace(
        tournament, entrants=tuple(replace(each, slot=slots[each.number]) for each in tournament.entrants)
    )


def next_draw(tournament: Tournament, ranked: list[Standing]) -> Draw:
    """Before any result, the standings are in the order of the lots."""
    conditions, met, alive = tournament.conditions, Meetings(tournament), in_the_running(ranked)
    active = [each.entrant.number for each in alive]
    if conditions.format == "round-robin":
        return round_robin.draw(tournament, active, met)
    if conditions.format == "knockout" and tournament.side_size == 1:
        return knockout.draw(alive, conditions.lives, met)
    planned = rounds_planned(tournament, ranked) if conditions.format == "swiss" else None
    rounds_left = planned - len(tournament.rounds) if planned else 1
    return (swiss.fixed_sides if tournament.side_size == 1 else swiss.rotating_partners)(
        active, met, rounds_left
    )
