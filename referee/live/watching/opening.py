"""Which tiles begin a round: the lead among lone tiles, or a layout among hands and loose tiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from referee.geometry import middle_of, overlaps
from referee.live.watching import groups
from referee.live.watching.board import Board
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Seen
from referee.rules import Game, Grid
from referee.values import ENOUGH_VIEWS

# Shares of the way from the picture's middle to its edge. Hands lie beyond the first, and a lone tile out
# there leads only once another joins it.
CENTRAL_SHARE = 0.6
VERY_CENTRAL_SHARE = 0.4
CLEARLY_NEARER_SHARE = 0.15
# Of the tiles that touch, at least this share must fit for them to be a layout and not a hand or a heap.
FITTING_SHARE = 0.7
# So many tiles are not laid together by chance, however many others lie about.
CONVINCING_TILES = 5
# An unsure lead needs this much, since no neighbour bears it out.
LEAD_CHANCE = 0.9
DEALING_TILES = 3
LEADS_TRIED = 12
ONE_TILE_APART_HALVES = 4.6
# Tiles that came within this long of each other came together, and within this long were part of one stir.
TOGETHER_SECONDS = 0.5
STIR_SECONDS = 4.0
# A real lead is ruled on sooner than this, and the next tile is laid on it within a turn.
STALE_SECONDS = 3.0
TURN_SECONDS = 8.0


@dataclass(frozen=True)
class Opening:
    tiles: list[Seen]
    """The lead comes first."""
    off_centre: float
    visits: int
    """How many times a hand was seen to add to it."""

    @property
    def came_together(self) -> int:
        return sum(abs(seen.since - self.tiles[0].since) < TOGETHER_SECONDS for seen in self.tiles)


def find_opening(moment: Moment, game: Game, tiles: Sequence[Seen]) -> Opening | None:
    """`game` is the round as it would stand before its first tile."""
    tiles = [s for s in tiles if not s.sighting.hidden or _is_only_covered(moment, s, tiles)]
    plain = [seen for seen in tiles if not seen.is_faint]
    # A faint blank is a tile after all, once another tile has been matched to it.
    tiles = [
        s for s in tiles if s in plain or any(o.since > s.since and moment.matching(o, s) for o in plain)
    ]
    clusters = [sorted(c, key=lambda s: s.since) for c in groups.grouped(tiles, _together(game))]
    layouts = [each for c in clusters if len(c) > 1 and (each := _layout(moment, game, c, tiles))]
    if layouts:
        return max(layouts, key=lambda each: (min(each.visits, 2), len(each.tiles), -each.off_centre))
    # A card turned up to see who starts looks just like a lead, until another card joins one of them.
    may_be_a_cut = game.variant.cuts_for_first and game.round_number == 1 and not moment.is_last
    return None if may_be_a_cut else _lone_lead(moment, game, tiles)


def outranks(moment: Moment, opening: Opening) -> bool:
    """Whether the game is being played there, and what is in the log only looks like one."""
    entries = (*moment.now.laid, *moment.now.fouls)
    logged = [seen for entry in entries if (seen := moment.links.seen.get(entry.id))]
    is_joined = any(groups.touching(old, new) for old in logged for new in opening.tiles)
    if is_joined or not logged or len(logged) < len(entries) / 2:
        return False
    nearer = moment.scene.off_centre(seen.pose for seen in logged) - opening.off_centre
    if len(entries) == 1:
        if _may_be_one_line(moment, logged[0], opening.tiles[0]):
            return False
        return nearer >= (CLEARLY_NEARER_SHARE if len(opening.tiles) == 1 else -CLEARLY_NEARER_SHARE)
    since = _visits(
        moment, [seen for seen in opening.tiles if seen.since > max(each.since for each in logged)]
    )
    was_watched = any(entry.ruling.seat for entry in entries) and _visits(moment, logged) > 1
    if was_watched or (len(entries) > CONVINCING_TILES and nearer < 0):
        return since >= 3 and (nearer > 0 or not was_watched)
    return since >= (1 if nearer >= CLEARLY_NEARER_SHARE else 2)


def may_be_racked(moment: Moment, opening: Opening) -> bool:
    """Hands deal onto racks too, so what turns up at once leads only about where the last round began."""
    last = [pose for entry in moment.now.laid[:1] if (pose := moment.links.poses.get(entry.id))]
    usual = max(VERY_CENTRAL_SHARE, moment.scene.off_centre(last) + CLEARLY_NEARER_SHARE) if last else 1.0
    found = [moment.links.found_at[seen.id] for seen in opening.tiles]
    at_once = max(found) < min(found) + 2 * TOGETHER_SECONDS
    return not moment.scene.is_photo and at_once and opening.off_centre > usual


def _is_only_covered(moment: Moment, hidden: Seen, tiles: Sequence[Seen]) -> bool:
    """Whether a hand laid it just now, or it has been played on; and it has not turned up elsewhere."""
    later = [each for each in tiles if each.id > hidden.id]
    if not hidden.sighting.reach or any(each.tile == hidden.tile for each in later):
        return False
    on_it = (each for each in later if each.sighting.reach and each.since < hidden.since + TURN_SECONDS)
    return moment.age_of(hidden) < STIR_SECONDS or any(
        moment.matching(each, hidden) and not (each.sighting.hidden or overlaps(each.pose, hidden.pose))
        for each in on_it
    )


def _may_be_one_line(moment: Moment, old: Seen, new: Seen) -> bool:
    """Whether hands have just laid both, with room between them for a tile that is still under an arm."""
    is_fresh = old.sighting.reach and new.sighting.reach and moment.age_of(old) < STIR_SECONDS
    return bool(is_fresh) and dist(middle_of(old.pose), middle_of(new.pose)) < ONE_TILE_APART_HALVES


def _together(game: Game) -> Callable[[Seen, Seen], bool]:
    return groups.joining if game.variant.may_start_from_stock else groups.touching


def _visits(moment: Moment, tiles: Sequence[Seen]) -> int:
    return _arrivals([seen for seen in tiles if moment.was_laid(seen)])


def _arrivals(tiles: Sequence[Seen]) -> int:
    """At how many different times they came into view."""
    times = sorted(seen.since for seen in tiles)
    return len(times) and 1 + sum(b - a >= TOGETHER_SECONDS for a, b in pairwise(times))


def _rivals(moment: Moment, own: Sequence[Seen], tiles: Sequence[Seen]) -> list[Seen]:
    """The other tiles, less open hands and those that had long lain still, if a hand brought these."""
    watched = all(seen.sighting.reach for seen in own)
    began = min(seen.since for seen in own) - STIR_SECONDS / 2
    others = (seen for seen in tiles if seen not in own)
    return [seen for seen in others if not (watched and (seen.since < began or groups.is_flush(seen, tiles)))]


def _swept(moment: Moment, seen: Seen, tiles: Sequence[Seen]) -> list[Seen]:
    """The hidden tiles that came along with it. The last to be swept away of many loose tiles is no lead."""
    if moment.was_laid(seen):
        return []
    hidden = (each for each in moment.links.unlinked if each.sighting.hidden and each not in tiles)
    return [each for each in hidden if abs(each.since - seen.since) < STIR_SECONDS]


def _lone_lead(moment: Moment, game: Game, tiles: Sequence[Seen]) -> Opening | None:
    """Where it is not clear, saying nothing costs little: the second tile will tell."""
    off_centre = {seen: moment.scene.off_centre([seen.pose]) for seen in tiles}
    lead = min(tiles, key=lambda seen: (not moment.was_laid(seen), off_centre[seen]), default=None)
    around = [*tiles, *(s for s in moment.links.unplayed if not (s.is_faint or s.sighting.hidden))]
    if lead is None or any(other.id != lead.id and groups.near(lead, other) for other in around):
        return None
    # A back or a standing tile may pass for a blank, and a dotted cloth or part of a held hand for pips.
    is_vouched_for = moment.is_last or (lead.sighting.reach and lead.tile.pips)
    if lead.sighting.unsure and (not is_vouched_for or (lead.tile.pips and lead.chance < LEAD_CHANCE)):
        return None
    # A racked or forgotten tile may pass for a lead, too.
    is_stray = not moment.scene.is_photo and (off_centre[lead] > CENTRAL_SHARE or not moment.was_laid(lead))
    if (is_stray or lead.faces == (0, 0)) and not ((trial := Board(game).trial(lead)) and trial.legal):
        return None
    others = [*tiles, *_swept(moment, lead, tiles)]
    rivals = [moment.scene.off_centre([seen.pose]) for seen in _rivals(moment, [lead], others)]
    if off_centre[lead] > CENTRAL_SHARE and not (moment.is_last and len(tiles) == 1):
        return None
    is_fresh = moment.can_wait and lead.sighting.views < ENOUGH_VIEWS
    if is_fresh and not moment.was_laid(lead):
        return None  # The rest of a held hand may be about to be read.
    # While loose tiles are being swept up and dealt, arms seem to bring every tile that is racked.
    is_dealing = sum(seen.sighting.hidden for seen in moment.links.unlinked) >= DEALING_TILES
    # A racked tile comes to look alone once the others are covered, long after any arm brought it.
    is_stale = moment.can_wait and moment.age_of(lead) > STALE_SECONDS
    # In the first frames, whatever comes into focus seems to have been laid.
    is_early = moment.can_wait and 0 <= lead.since - moment.watched_since < TOGETHER_SECONDS
    is_doubtful = is_fresh or is_dealing or is_stale or is_early or not moment.was_laid(lead)
    if off_centre[lead] > VERY_CENTRAL_SHARE and is_doubtful:
        return None
    if any(each < off_centre[lead] + CLEARLY_NEARER_SHARE for each in rivals):
        return None
    if sum(each <= CENTRAL_SHARE for each in rivals) > (1 if moment.was_laid(lead) else 0):
        return None
    return Opening([lead], off_centre[lead], _visits(moment, [lead]))


def _layout(moment: Moment, game: Game, cluster: list[Seen], tiles: Sequence[Seen]) -> Opening | None:
    scene, visits = moment.scene, _visits(moment, cluster)
    off_centre = scene.off_centre(seen.pose for seen in cluster)
    grew = visits > 0 and _arrivals(cluster) > len(cluster) / 2
    # Tiles that came all at once, and well out from the middle, may be a hand or left at the side.
    central = off_centre <= (CENTRAL_SHARE if grew or not moment.can_wait else VERY_CENTRAL_SHARE)
    # Among many loose tiles, a few always happen to fit.
    rivals = _rivals(moment, cluster, [*tiles, *_swept(moment, cluster[-1], tiles)])
    crowd = sum(scene.off_centre([seen.pose]) <= CENTRAL_SHARE for seen in rivals)
    is_convincing = grew and len(cluster) >= CONVINCING_TILES
    if not (central or grew) or (crowd >= 2 * len(cluster) and not is_convincing):
        return None
    # Tiles side by side are a hand. Away from the middle, it is one even if a tile or two lie otherwise.
    flush = sum(groups.is_flush(seen, cluster) for seen in cluster)
    if not isinstance(game.layout, Grid) and flush > (len(cluster) - 1 if central else len(cluster) / 2):
        return None

    def likelihood(seen: Seen) -> tuple[float, float]:
        """Of tiles that came into view together, one that may lead most likely did."""
        trial = Board(game).trial(seen)
        return seen.since - TOGETHER_SECONDS * bool(trial and trial.legal), scene.off_centre([seen.pose])

    # On a grid, and round a spinner, it matters which tile came first: only the right one explains the rest.
    best, most = cluster[0], 0
    for lead in sorted(cluster, key=likelihood)[:LEADS_TRIED]:
        fitting = _fitting(game, lead, cluster)
        if fitting > most and (not most or lead.since - best.since < TOGETHER_SECONDS):
            best, most = lead, fitting
        if most == len(cluster):
            break
    lead_and_a_foul = len(cluster) == 2 and grew and off_centre <= VERY_CENTRAL_SHARE and crowd < 2
    lead_and_a_foul &= not any(seen.sighting.hidden for seen in cluster)
    if most < max(2, FITTING_SHARE * len(cluster)) and not lead_and_a_foul:
        return None
    return Opening([best, *(seen for seen in cluster if seen is not best)], off_centre, visits)


def _fitting(game: Game, lead: Seen, tiles: Sequence[Seen]) -> int:
    """How many of the tiles would be legal, counting the lead, if play had spread out from it."""
    board, fitting = Board(game), 0
    reached, left = [lead], [seen for seen in tiles if seen is not lead]
    while trials := {seen: trial for seen in reached if (trial := board.trial(seen))}:
        seen = max(trials, key=lambda each: trials[each].legal)
        fitting += trials[seen].legal or seen is lead
        board = board.with_tile(trials[seen].play, trials[seen].pose)
        joining = [each for each in left if _together(game)(seen, each)]
        reached = [each for each in reached if each is not seen] + joining
        left = [each for each in left if each not in joining]
    return fitting
