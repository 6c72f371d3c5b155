"""Changes the log for a tile that has been lifted, moved, swapped or read anew."""

from dataclasses import replace
from math import dist, inf

from referee.geometry import Motion, middle_of, overlaps, same_place, shift_between, touches
from referee.live.watching import groups
from referee.live.watching.board import JOINED_HALVES, Board
from referee.live.watching.fouls import is_available
from referee.live.watching.links import SLID_HALVES
from referee.live.watching.moment import Moment
from referee.live.watching.readings import GLINT_PIPS, GLINT_SECONDS, may_be_misread
from referee.live.watching.scene import Seen
from referee.live.watching.suspects import call_if_a_glint_cleared_it
from referee.records.events import Amendment, Entry
from referee.records.scoresheet import Position
from referee.rules import Phase, Placed, Play
from referee.values import ENOUGH_VIEWS, Tile

# A smaller shift is not worth a line in the log.
RELOCATED_HALVES = 0.25
NUDGED_HALVES = 0.9
MISSING_SECONDS = 0.9
BACKED_SECONDS = 1.5
"""Within this long of a hand's leaving, the tile that it laid and the one beside it have both been read."""


def follow_changes(moment: Moment) -> None:
    for entry in moment.now.loose:
        _follow_loose(moment, entry)
    if moment.game.phase is Phase.PLAYING:
        for entry in reversed(moment.now.laid):
            _follow_laid(moment, entry)
    elif moment.now.laid:
        # A misreading may have won the game, or the hands been turned up before a glint had passed.
        last, links = moment.now.laid[-1], moment.links
        if links.is_in_view(last.id) and (last is moment.now.entry or not links.is_proven(last)):
            _read_anew(moment, last, links.seen[last.id])
    for entry in moment.now.laid:
        _give_way_to_a_plainer_copy(moment, entry)


def log_places(moment: Moment) -> None:
    scene, poses = moment.scene, moment.links.poses
    moved = {
        entry.id: scene.in_pixels(pose)
        for entry in (*moment.now.laid, *moment.now.loose)
        if (pose := poses.get(entry.id))
        and (not entry.pose or shift_between(pose, scene.on_table(entry.pose)) > RELOCATED_HALVES)
    }
    moment.writer.locate(moved)


def _follow_loose(moment: Moment, entry: Entry) -> None:
    """A foul stays flagged, and a struck-out tile ignored, for as long as it lies as it did."""
    seen = moment.links.seen.get(entry.id)
    moment.links.moved.discard(entry.id)
    if seen is None:
        if entry.pose:
            _take_back(moment, entry)
    elif entry.id in moment.links.found_again and moment.now.laid:
        trial = moment.board.trial(seen)
        is_same = trial and (_is_the_play(trial.play, entry) or not (entry.pose or trial.legal))
        if not is_same or (entry.undone and moment.links.carried == Motion()):
            _take_back(moment, entry)
    elif entry.is_foul:
        _read_anew(moment, entry, seen)


def _follow_laid(moment: Moment, entry: Entry) -> None:
    links = moment.links
    if not links.is_in_view(entry.id) and (there := _in_its_place(moment, entry)):
        is_swapped = _was_swapped(moment, entry, there)
        if _is_too_soon_to_tell(moment, entry, there, is_swapped):
            return None
        if is_swapped:
            return _take_back(moment, entry)
        links.link(entry.id, there)
    seen = links.seen.get(entry.id)
    parent = links.seen.get(entry.join.on) if entry.join else None
    if seen and entry.id not in links.moved:
        _read_anew(moment, entry, seen)
    elif not (parent and parent.sighting.hidden):
        links.moved.discard(entry.id)
        if entry.id in links.poses and _is_a_tip(moment.now, entry) and _was_picked_up(moment, entry, seen):
            if seen:
                call_if_a_glint_cleared_it(moment, entry, seen)
            _take_back(moment, entry)
    return None


def _was_swapped(moment: Moment, entry: Entry, there: Seen) -> bool:
    """People seldom swap a legal tile for one a pip away from it, and a glint often makes it look so."""
    is_lone, is_proven = len(moment.now.laid) == 1, moment.links.is_proven(entry)
    is_quite_another = is_lone and not may_be_misread(there.faces, entry.faces, 1 if is_proven else inf)
    if not ((moment.was_laid(there) or is_quite_another) and _is_a_tip(moment.now, entry)):
        return False
    # However unsure, views that agree on two other halves are not of the same lone tile.
    is_settled = (
        is_lone and there.sighting.views >= ENOUGH_VIEWS and not may_be_misread(there.faces, entry.faces, inf)
    )
    is_doubtful = (there.sighting.unsure and moment.can_wait and not is_settled) or not is_available(
        moment, there.faces
    )
    if is_doubtful or _may_bear_a_marker(moment.now, entry) or _would_be_a_near_foul(moment, entry, there):
        return False
    played_on = any(other.id != there.id and groups.touching(other, there) for other in moment.links.unplayed)
    pips = inf if played_on or entry.seen.unsure else GLINT_PIPS
    return (
        is_quite_another or (is_lone and not played_on) or not may_be_misread(there.faces, entry.faces, pips)
    )


def _would_be_a_near_foul(moment: Moment, entry: Entry, there: Seen) -> bool:
    """Nobody swaps a legal tile for a foul that is a pip or two from it."""
    if not (moment.can_wait and may_be_misread(there.faces, entry.faces)):
        return False
    return moment.plays_lost_if_it_were(entry, there.faces) > 0


def _is_too_soon_to_tell(moment: Moment, entry: Entry, there: Seen, seems_swapped: bool) -> bool:
    """What a hand has just left may yet be read for sure, or turn out to have been laying the next tile."""
    if not (moment.can_wait and moment.was_laid(there) and _is_a_tip(moment.now, entry)):
        return False
    if seems_swapped:
        return may_be_misread(there.faces, entry.faces, 1) and there.sighting.views < ENOUGH_VIEWS
    may_be_swapped = len(moment.now.laid) == 1 or not may_be_misread(there.faces, entry.faces, inf)
    return may_be_swapped and there.sighting.unsure and moment.age_of(there) < GLINT_SECONDS


def _may_bear_a_marker(now: Position, entry: Entry) -> bool:
    """A train's marker stands on its last tile, where it hides pips and may look like them."""
    return entry.ruling.placed is not None and entry.ruling.placed.train is not None and _is_a_tip(now, entry)


def _was_picked_up(moment: Moment, entry: Entry, seen: Seen | None) -> bool:
    """A legal tile that is merely missing stays in the log, for it may only have been knocked aside."""
    laid, others = moment.now.laid, moment.links.unplayed
    parent = moment.links.poses.get(entry.join.on) if entry.join else None
    if seen and parent and any(each.firm and not each.half for each in touches(seen.pose, parent)[:1]):
        return False
    # The next player's hand can pass for bare table.
    tracked_at = moment.links.readings[entry.id].tracked_at if entry.id in moment.links.readings else -inf
    is_missing = seen is None and (
        not moment.can_wait or (moment.scene.snapshot.at or 0) > tracked_at + MISSING_SECONDS
    )
    if len(laid) == 1:
        trials = map(moment.board.trial, others if moment.can_wait else ())
        return is_missing and not any(trial and trial.legal and trial.firm for trial in trials)
    lay_apart = parent and dist(middle_of(parent), middle_of(moment.links.poses[entry.id])) > JOINED_HALVES
    if is_missing and (lay_apart or (entry.overruled and not _may_bear_a_marker(moment.now, entry))):
        return True
    if not (seen or others):
        return False
    without = moment.board_at(moment.after(Amendment.TAKE_BACK, replace(entry, taken_back=True)))
    trial = without.trial(seen) if seen else None
    if trial and _is_the_play(trial.play, entry):
        return False
    if trial and trial.firm:
        # Only the latest tile may be second thoughts: an earlier one has been knocked, if it no longer fits.
        return trial.legal or entry is laid[-1]
    return any(_replaces(moment, without, entry, each) for each in others)


def _replaces(moment: Moment, without: Board, entry: Entry, new: Seen) -> bool:
    """Whether a new tile lies where this one did, or on the end that it covered."""
    trial = without.trial(new)
    if not (trial and trial.firm) or new.is_faint or moment.game.layout.holds(new.tile):
        return False
    is_untried = moment.can_wait and (new.sighting.unsure or moment.age_of(new) < GLINT_SECONDS)
    pose = moment.links.poses[entry.id]
    if overlaps(new.pose, pose) and _may_bear_a_marker(moment.now, entry):
        return False
    may_have_slid = not trial.legal or shift_between(new.aligned_with(pose).pose, pose) < SLID_HALVES
    if is_untried and may_have_slid and may_be_misread(trial.play.faces, entry.faces):
        return False
    as_logged = moment.board.trial(new)
    return overlaps(new.pose, pose) or (trial.legal and not (as_logged and as_logged.legal))


def _read_anew(moment: Moment, entry: Entry, seen: Seen) -> None:
    """Later views correct earlier ones. But a tile that people have played on is not made a foul by them."""
    sighting = seen.sighting
    if entry.corrected or not isinstance(entry.action, Play) or not sighting.views:
        return
    if seen.faces == entry.faces:
        if entry.seen.unsure and not sighting.unsure and not entry.overruled:
            moment.writer.revise(entry.id, unsure=False)
        return
    at, links, readings = moment.scene.snapshot.at or 0, moment.links, moment.links.readings[entry.id]
    # A new track has not had to outvote the old one's views, so it must last, or be played on.
    is_untried = moment.can_wait and at < readings.retracked_at + GLINT_SECONDS
    is_marked = _may_bear_a_marker(moment.now, entry) and (
        links.is_proven(entry) or not may_be_misread(seen.faces, entry.faces, 1)
    )
    as_logged = seen.read_as(entry.faces, unsure=False)
    # A glint on a tile that was plain before must not clear the foul that is laid against it.
    may_glint = links.is_proven(entry) and moment.can_wait and at < readings.since + GLINT_SECONDS
    backed = not (may_glint and may_be_misread(seen.faces, entry.faces, 1)) and any(
        moment.matching(other, seen) and not moment.matching(other, as_logged)
        for other in links.unplayed
        if not (is_marked and moment.can_wait) or moment.age_of(other) > BACKED_SECONDS
    )
    # A bare 0-0 is never sure, so views that outlast any glint outweigh a glimpse.
    has_lasted = sighting.views >= ENOUGH_VIEWS and at >= readings.since + GLINT_SECONDS
    is_weak = sighting.unsure and (links.is_proven(entry) or not has_lasted)
    if (is_weak or is_untried or is_marked) and not (backed or (entry.seen.unsure and not is_marked)):
        return
    is_taken = not is_available(moment, seen.faces) or (
        sighting.unsure and _has_a_plainer_copy(moment, seen.tile, seen)
    )
    if seen.tile != entry.ruling.tile and is_taken:
        return
    fouled = moment.fouled_if_it_were(entry, seen.faces)
    # A foul comes only of a reading that began soon after the ruling, and has outlasted any glint.
    since = readings.since
    is_plain = seen.is_proven and since < (entry.seen.at or 0) + GLINT_SECONDS
    is_plain &= not moment.can_wait or at >= since + GLINT_SECONDS
    is_latest = bool(moment.now.laid) and fouled == {moment.now.laid[-1].id} == {entry.id}
    if is_latest and _was_misread_with_its_neighbour(moment, entry, seen):
        _take_back(moment, entry)  # Neither can be corrected alone, so this one is ruled on afresh.
    elif not fouled or (is_plain and is_latest):
        moment.writer.revise(entry.id, faces=seen.faces, unsure=sighting.unsure)


def _was_misread_with_its_neighbour(moment: Moment, entry: Entry, seen: Seen) -> bool:
    """Whether it fits the tile that it was laid on, as that one is now read and is not logged."""
    parent = moment.parent_of(entry)
    if not (parent and (beside := moment.links.seen.get(parent.id))) or parent.corrected:
        return False
    are_proven = seen.is_proven and beside.is_proven
    return are_proven and beside.faces != parent.faces and moment.matching(seen, beside)


def _give_way_to_a_plainer_copy(moment: Moment, entry: Entry) -> None:
    """A doubtful reading was wrong if a hand has surely laid the set's only such tile elsewhere."""
    if not moment.links.is_in_view(entry.id) or entry.corrected:
        return
    seen = moment.links.seen[entry.id]
    once_sure = sorted(moment.links.readings[entry.id].ever_sure - {entry.faces}, key=str)
    is_doubtful = entry.seen.unsure or entry.overruled or seen.faces != entry.faces or bool(once_sure)
    is_scarce = is_doubtful and not is_available(moment, entry.faces)
    if is_scarce and _has_a_plainer_copy(moment, entry.ruling.tile, seen, has_swung=bool(once_sure)):
        for faces in (seen.faces, *once_sure, *(guess.faces for guess in seen.sighting.alternatives)):
            if is_available(moment, faces) and moment.plays_lost_if_it_were(entry, faces) == 0:
                moment.writer.revise(entry.id, faces=faces, unsure=True)
                return


def _has_a_plainer_copy(moment: Moment, tile: Tile | None, seen: Seen, has_swung: bool = False) -> bool:
    """One that `has_swung` from another sure reading is less plain than any that is proven."""
    copies = (each for each in moment.links.unplayed if each.tile == tile and each.id != seen.id)
    return any(
        each.sighting.confidence > seen.sighting.confidence or (has_swung and each.is_proven)
        for each in copies
        if each.sighting.reach and not each.sighting.unsure
    )


def _in_its_place(moment: Moment, entry: Entry) -> Seen | None:
    """Another tile just where it lay, or one that it could be mistaken for, nudged a little."""
    if (pose := moment.links.poses.get(entry.id)) is None:
        return None
    for seen in (each.aligned_with(pose) for each in moment.links.unplayed):
        nudged = shift_between(seen.pose, pose) < NUDGED_HALVES and may_be_misread(seen.faces, entry.faces)
        was_a_guess = (
            entry.seen.unsure and overlaps(seen.pose, pose) and may_be_misread(seen.faces, entry.faces, inf)
        )
        if not seen.is_faint and (nudged or was_a_guess or same_place(seen.pose, pose)):
            # A tile of the layout that has been slid here is about to be found again.
            lost = (each for each in moment.now.laid if not moment.links.is_in_view(each.id))
            if moment.links.passes_for(entry, seen) or all(each.ruling.tile != seen.tile for each in lost):
                return seen
    return None


def _is_a_tip(now: Position, entry: Entry) -> bool:
    """Whether no later play depends on it."""
    later = now.laid[now.laid.index(entry) + 1 :] if entry in now.laid else ()
    return not any(each.cells or (each.join and each.join.on == entry.id) for each in later)


def _take_back(moment: Moment, entry: Entry) -> None:
    moment.writer.take_back(entry.id)
    moment.links.unlink(entry.id)


def _is_the_play(play: Play, entry: Entry) -> bool:
    logged = entry.ruling.placed or entry.action
    if not isinstance(logged, Play | Placed):
        return False
    if play.cells and logged.cells:
        mine, its = (set(zip(each.cells or (), each.faces or (), strict=False)) for each in (play, logged))
        return mine == its
    return (play.faces, play.contact) == (logged.faces, logged.contact)
