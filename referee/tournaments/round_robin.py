"""Round robins: everybody plays everybody once or, with rotating partners, plays with everybody once."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from referee.tournaments.matching import cheapest_pairs
from referee.tournaments.meetings import Draw, Meetings
from referee.tournaments.model import Side, Tournament


def still_to_meet(tournament: Tournament, active: Sequence[int], met: Meetings) -> list[Side]:
    past = met.partners if tournament.side_size == 2 else met.opponents
    return [pair for pair in combinations(active, 2) if not past[pair]]


def draw(tournament: Tournament, active: Sequence[int], met: Meetings) -> Draw:
    pairs = _next_pairs(tournament, sorted(active), met)
    if tournament.side_size == 1:
        # Every other round the order is turned, so that nobody always has the first seat.
        step = -1 if len(tournament.rounds) % 2 else 1
        matches: list[tuple[Side, Side]] = [((a,), (b,)) for a, b in (pair[::step] for pair in pairs)]
    else:
        if len(pairs) % 2:
            pairs.remove(min(pairs, key=lambda pair: sum(met.byes[each] for each in pair)))

        def familiarity(a: int, b: int) -> int:
            return sum(met.opponents[each] ** 2 for each in product(pairs[a], pairs[b]))

        matches = [(pairs[a], pairs[b]) for a, b in cheapest_pairs(len(pairs), familiarity)]
    playing = {entrant for sides in matches for side in sides for entrant in side}
    return Draw(matches, [each for each in active if each not in playing])


def _next_pairs(tournament: Tournament, active: Sequence[int], met: Meetings) -> list[Side]:
    """By the circle method. Once the field has changed, those with the most games to make up come first."""
    unmet = set(still_to_meet(tournament, active, met))
    games_left = Counter(entrant for pair in unmet for entrant in pair)
    place = {each.number: index for index, each in enumerate(tournament.entrants)}
    first_field = len(tournament.rounds[0].entrants) if tournament.rounds else len(active)
    hub = first_field + first_field % 2 - 1

    def is_due(a: int, b: int) -> bool:
        return b <= hub and (2 * a if b == hub else a + b) % hub == len(tournament.rounds) % hub

    due = [pair for pair in sorted(unmet) if is_due(place[pair[0]], place[pair[1]])]
    if len(due) == len(active) // 2 and len(active) == first_field == len(tournament.entrants):
        return due

    def cost(a: int, b: int) -> int | None:
        one, other = active[a], active[b]
        if (one, other) not in unmet:
            return None
        return (not is_due(place[one], place[other])) - len(active) * (games_left[one] + games_left[other])

    return [(active[a], active[b]) for a, b in cheapest_pairs(len(active), cost)]
