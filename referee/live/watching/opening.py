"""Which tiles begin a round: the lead among lone tiles, or a layout among hands."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.live.watching import groups
from referee.live.watching.board import Board
from referee.live.watching.look import Look
from referee.live.watching.readings import is_phantom
from referee.live.watching.scene import Seen
from referee.live.watching.strays import Stray
from referee.records.events import Entry
from referee.rules import Game, Grid

# Shares of the way from the picture's middle to its edge. Hands lie beyond the first, and a lone tile out
# there leads only once another joins it.
CENTRAL_SHARE = 0.6
VERY_CENTRAL_SHARE = 0.4
CLEARLY_NEARER_SHARE = 0.15
# Of the tiles that touch, at least this share must fit for them to be a layout and not a hand or a heap.
FITTING_SHARE = 0.7
# So many tiles do not fit together by chance, wherever they lie.
CONVINCING_TILES = 5
LEADS_TRIED = 12


@dataclass(frozen=True)
class Opening:
    tiles: list[Stray]
    """The lead comes first."""
    off_centre: float

    @property
    def unaccounted_for(self) -> int:
        """How many of its first tiles were not seen to be laid, each by an arm of its own."""
        first = [stray for stray in self.tiles if stray.first_view == self.tiles[0].first_view]
        return len(first) - len({stray.reach for stray in first if stray.reach})


def find_opening(look: Look, game: Game, strays: Sequence[Stray]) -> Opening | None:
    """`game` is the round as it would stand before its first tile."""
    plain = [stray for stray in strays if not is_phantom(look, stray)]
    # A faint blank is a tile after all, if an arm laid it and another tile has been matched to it.
    strays = [
        stray
        for stray in strays
        if stray in plain
        or (
            stray.reach
            and any(other.when > stray.when and groups.matching(other.seen, stray.seen) for other in plain)
        )
    ]
    by_sight = {stray.seen: stray for stray in strays}
    clusters = [
        [by_sight[seen] for seen in group] for group in groups.grouped(list(by_sight), groups.touching)
    ]
    central = sum(look.scene.off_centre([stray.seen]) <= CENTRAL_SHARE for stray in strays)
    layouts = [
        layout
        for cluster in clusters
        # Among many tiles being shuffled face up, a few always happen to fit.
        if len(cluster) > 1 and (3 * len(cluster) > central or len(cluster) >= CONVINCING_TILES)
        if (layout := _layout(look, game, cluster))
    ]
    if layouts:
        return max(layouts, key=lambda each: (len(each.tiles), -each.off_centre))
    # A card turned up to see who starts looks just like a lead, until another card joins one of them.
    may_be_a_cut = game.variant.cuts_for_first and game.round_number == 1 and not look.last
    return None if may_be_a_cut else _lone_lead(look, strays)


def outranks(look: Look, opening: Opening, lone: Entry) -> bool:
    """Another lone tile must be clearly nearer the middle than the lead; two that join need not."""
    pose = look.pose_of(lone)
    margin = CLEARLY_NEARER_SHARE if len(opening.tiles) == 1 else -CLEARLY_NEARER_SHARE
    return pose is not None and opening.off_centre + margin <= look.scene.off_centre(
        [look.scene.imagine(None, pose)]
    )


def _lone_lead(look: Look, strays: Sequence[Stray]) -> Opening | None:
    """Where it is not clear, saying nothing costs little: the second tile will tell."""
    off_centre = {stray: look.scene.off_centre([stray.seen]) for stray in strays}
    ranked = sorted(strays, key=off_centre.__getitem__)
    if not ranked or ranked[0].leftover:
        return None
    lead, *rest = ranked
    # A back or a standing tile may pass for a blank, and in a photo no arm vouches for it.
    if lead.seen.sighting.unsure and not look.last and not (lead.reach and lead.seen.tile.pips):
        return None
    if any(groups.near(lead.seen, other.seen) for other in rest):
        return None
    if off_centre[lead] > CENTRAL_SHARE and not (look.last and not rest):
        return None
    if rest and not look.last and off_centre[rest[0]] < off_centre[lead] + CLEARLY_NEARER_SHARE:
        return None
    return Opening([lead], off_centre[lead])


def _layout(look: Look, game: Game, cluster: list[Stray]) -> Opening | None:
    tiles = [stray.seen for stray in cluster]
    off_centre = look.scene.off_centre(tiles)
    if 2 * sum(stray.leftover for stray in cluster) > len(cluster):
        return None
    grew_in_view = len({stray.first_view for stray in cluster}) > 1
    # A few tiles that were there from the first, and well out from the middle, may be a hand that stands.
    unwatched = look.can_wait and not any(stray.reach for stray in cluster)
    central = off_centre <= (VERY_CENTRAL_SHARE if unwatched else CENTRAL_SHARE)
    if not (central or grew_in_view or len(cluster) >= CONVINCING_TILES):
        return None
    # Tiles side by side are a hand. Away from the middle, it is one even if a tile or two lie otherwise.
    flush = sum(_has_a_flush_neighbour(seen, tiles) for seen in tiles)
    if not isinstance(game.layout, Grid) and (
        flush == len(tiles) or (not central and 2 * flush > len(tiles))
    ):
        return None

    def likelihood(stray: Stray) -> tuple[tuple[int, float], bool, float]:
        trial = Board(game).trial(stray.seen)
        return stray.when, not (trial and trial.legal), look.scene.off_centre([stray.seen])

    # On a grid, and round a spinner, it matters which tile came first: only the right one explains the rest.
    best, most = cluster[0], 0
    for lead in sorted(cluster, key=likelihood)[:LEADS_TRIED]:
        fitting = _fitting(game, lead.seen, tiles)
        if fitting > most and (not most or lead.first_view == best.first_view):
            best, most = lead, fitting
        if most == len(cluster):
            break
    lead_and_a_foul = len(cluster) == 2 and cluster[0].when != cluster[1].when and off_centre <= CENTRAL_SHARE
    if most < max(2, FITTING_SHARE * len(cluster)) and not lead_and_a_foul:
        return None
    return Opening([best, *(stray for stray in cluster if stray is not best)], off_centre)


def _has_a_flush_neighbour(seen: Seen, tiles: Sequence[Seen]) -> bool:
    return any(other is not seen and groups.flush(seen, other) for other in tiles)


def _fitting(game: Game, lead: Seen, tiles: Sequence[Seen]) -> int:
    """How many of the tiles would be legal, counting the lead, if play had spread out from it."""
    board, fitting = Board(game), 0
    reached, left = [lead], [seen for seen in tiles if seen is not lead]
    while trials := {seen: trial for seen in reached if (trial := board.trial(seen))}:
        seen = max(trials, key=lambda each: trials[each].legal)
        fitting += trials[seen].legal or seen is lead
        board = board.with_tile(trials[seen].play, trials[seen].pose)
        reached = [each for each in reached if each is not seen] + [
            e for e in left if groups.touching(seen, e)
        ]
        left = [each for each in left if each not in reached]
    return fitting
