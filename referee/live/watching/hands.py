"""Whose the face-up tiles beside the layout are."""

from collections import Counter
from collections.abc import Sequence

from referee.live.watching import groups
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Seen
from referee.values import Tile

Hands = dict[int, tuple[Tile, ...]]

# Nearer the middle than this share of the way to the edge, where a hand lies says little about whose it is.
TOSSED_IN_SHARE = 0.45
# A tile is in front of a seat if it is this much nearer that one than any other, round the table.
CLEARLY_NEARER_SHARE = 0.7
CLEAR_ARM_LIKELIHOOD = 0.2
# A row of tiles is one hand if this share of it is at one seat, and otherwise the hands of neighbours.
ONE_HAND_SHARE = 0.7


def hands_of(moment: Moment, tiles: Sequence[Seen]) -> Hands:
    """By seat, leaving out the seats that show nothing."""
    hands: dict[int, list[Tile]] = {}
    for group in groups.grouped(tiles, groups.near):
        owners = [_owner(moment, seen) for seen in group]
        ((most, votes),) = Counter(seat for seat, _ in owners).most_common(1)
        for seen, (seat, clearly) in zip(group, owners, strict=True):
            one_hand = votes >= ONE_HAND_SHARE * len(group) and not clearly
            hands.setdefault(most if one_hand else seat, []).append(seen.tile)
    return {seat: tuple(sorted(tiles, reverse=True)) for seat, tiles in sorted(hands.items())}


def _owner(moment: Moment, seen: Seen) -> tuple[int, bool]:
    """The seat that it clearly lies in front of; or else the arm's that brought it, or the nearest."""
    away = moment.seating.degrees_from_seats(moment.scene.snapshot.to_fixed.forward(seen.sighting.middle))
    nearest, next_nearest = sorted(away)[:2]
    if (
        nearest <= CLEARLY_NEARER_SHARE * next_nearest
        and moment.scene.off_centre([seen.pose]) >= TOSSED_IN_SHARE
    ):
        return away.index(nearest) + 1, True
    arm = moment.seating.likelihoods(seen.sighting.reach)
    return (arm.index(max(arm)) if sorted(arm)[-2] < CLEAR_ARM_LIKELIHOOD else away.index(nearest)) + 1, False
