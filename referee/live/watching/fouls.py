"""How much evidence a foul needs. A reading never leans toward the legal value: the call waits instead."""

from collections import Counter
from enum import Enum, auto
from math import dist

from referee.geometry import middle_of, touches
from referee.live.watching.moment import Moment
from referee.live.watching.readings import GLINT_SECONDS, one_pip_from
from referee.live.watching.scene import Seen
from referee.records.events import Entry
from referee.rules import Play, Reason
from referee.values import ENOUGH_VIEWS, READ_LATE_SECONDS, Faces, Guess, Point, Tile

INNOCENT_CHANCE = 0.02
"""A foul is not called while readings that would clear it have this much."""
LEAST_CONFIDENCE = 0.5
SHAKY_CONFIDENCE = 0.9
CLEARING_SHARE = 0.3
"""Of the readings of a neighbour that are too unlikely to be named."""
SURPLUS_TILES = 2
FRESH_SECONDS = 2.5
LATEST_SECONDS = 4.5
"""A tile is nearly always found within this long of being laid."""
# But for open doubles and misfits, the tiles that a ruling depends on lie this near, middle to middle.
NEIGHBOUR_HALVES = 2.6
_BY_SEAT = (Reason.TRAIN_CLOSED, Reason.OWN_TRAIN_FIRST)


class Evidence(Enum):
    ENOUGH = auto()
    COMING = auto()
    DOUBTFUL = auto()
    """More views will not settle it."""


def evidence_of_foul(moment: Moment, seen: Seen, play: Play) -> Evidence:
    sighting, links = seen.sighting, moment.links
    open_doubles, covers = _doubles_left_open(moment, play), _misfits_on_its_end(moment, play)
    near = [
        (entry, links.seen.get(entry.id))
        for entry in moment.now.laid
        if _lies_within(moment, entry, middle_of(seen.pose), NEIGHBOUR_HALVES)
        or entry in covers
        # A marker may have been put on it since.
        or (entry in open_doubles and not (links.is_proven(entry) and moment.board.has_trains))
    ]
    if moment.can_wait and (_is_still_being_read(moment, seen, near) or _may_be_cleared(moment, seen, play)):
        return Evidence.COMING
    board = moment.board
    trials = ((guess, board.trial(seen.read_as(guess.faces, True))) for guess in sighting.alternatives)
    innocent = sum(guess.confidence for guess, trial in trials if trial and trial.legal)
    innocent += sum(_chance_misread(moment, seen, entry, other) for entry, other in near if other)
    doubtful = (
        seen.is_faint
        or seen.may_be_a_pattern
        or seen.may_be_a_back
        or sighting.confidence < LEAST_CONFIDENCE
        or not is_available(moment, seen.faces)
        or _is_a_hard_set(moment)
    )
    # What is unsure, and no hand was seen to leave, may be the cloth.
    if doubtful or innocent >= INNOCENT_CHANCE or (sighting.unsure and not moment.was_laid(seen)):
        return Evidence.DOUBTFUL
    return Evidence.ENOUGH


def _is_a_hard_set(moment: Moment) -> bool:
    """Whether the layout shows that its pips are misread over and over: it has tiles that the set has not."""
    variant, laid = moment.game.variant, Counter(entry.ruling.tile for entry in moment.now.laid)
    return not variant.any_pack and (laid - Counter(variant.supply)).total() >= SURPLUS_TILES


def _is_still_being_read(moment: Moment, seen: Seen, near: list[tuple[Entry, Seen | None]]) -> bool:
    """The tile itself, or one that the ruling rests on."""
    links, lying = moment.links, [(entry, other) for entry, other in near if other]
    # A tile that has only just been read as a double may yet turn out to be none.
    anywhere = links.seen.values() if moment.game.due_ends() else ()
    fresh = (each for each in anywhere if moment.age_of(each) < FRESH_SECONDS)
    unproven = (other for entry, other in lying if not (other.sighting.views and links.is_proven(entry)))
    return (
        any(each.sighting.views < ENOUGH_VIEWS for each in (seen, *fresh, *unproven))
        # A hidden neighbour with the same faces may be this very tile, slid along.
        or any(each.sighting.hidden and each.tile == seen.tile for each in (seen, *(o for _, o in lying)))
        or any(_may_glint(moment, seen, entry, other) for entry, other in lying)
        or _may_glint_itself(moment, seen)
    )


def _may_be_cleared(moment: Moment, seen: Seen, play: Play) -> bool:
    """By a tile yet to be found: an engine, one under a hand, or one from a seat that seems to pass."""
    game, links, doubles = moment.game, moment.links, _doubles_left_open(moment, play)
    if game.may_lead_from_stock and game.variant.may_start_from_stock:
        return moment.age_of(seen) < LATEST_SECONDS
    if any(entry.id in links.seen and not links.is_in_view(entry.id) for entry in doubles):
        return True
    is_recent = bool(doubles or play.cells) and moment.age_of(seen) < FRESH_SECONDS
    return is_recent and len(game.skips_before(_seat_by_arm(moment, seen))) >= max(len(doubles), 1)


def _doubles_left_open(moment: Moment, play: Play) -> list[Entry]:
    """Those that make this play a foul, wherever they lie."""
    due = moment.game.due_ends()
    is_why = due and moment.game.apply(play).ruling.reason == Reason.DOUBLE_OPEN
    return [moment.now.laid[end.tile - 1] for end in due] if is_why else []


def _misfits_on_its_end(moment: Moment, play: Play) -> list[Entry]:
    """Those that were let stand on the tile that this play joins, wherever they have got to."""
    joined = moment.joined_by(play)
    return [
        entry for entry in moment.now.laid if joined and entry.overruled and moment.parent_of(entry) is joined
    ]


def _lies_within(moment: Moment, entry: Entry, place: Point, halves: float) -> bool:
    pose = moment.links.poses.get(entry.id)
    return pose is not None and dist(middle_of(pose), place) < halves


def _may_glint(moment: Moment, foul: Seen, entry: Entry, neighbour: Seen) -> bool:
    """Whether a pip more or less would clear the foul, on a tile that a hand hid until a moment ago."""
    read_at, at = entry.seen.at or 0, moment.scene.snapshot.at or 0
    came_with_it = abs(foul.since - neighbour.since) < READ_LATE_SECONDS
    was_hidden = neighbour.sighting.reach and (came_with_it or read_at > neighbour.since + READ_LATE_SECONDS)
    if not (entry.faces and was_hidden and at < read_at + GLINT_SECONDS):
        return False
    others = (faces for faces in one_pip_from(entry.faces) if faces[0] == entry.faces[0])
    boards = (
        moment.board_at(moment.if_it_were(entry, faces)) for faces in others if is_available(moment, faces)
    )
    return any((trial := board.trial(foul)) and trial.legal for board in boards)


def _may_glint_itself(moment: Moment, foul: Seen) -> bool:
    """The same for the foul's own tile, if it could not be read when it was laid."""
    at, board = moment.scene.snapshot.at or 0, moment.board
    if not (moment.was_read_late(foul) and at < moment.links.found_at[foul.id] + LATEST_SECONDS):
        return False
    others = (foul.read_as(faces, True) for faces in one_pip_from(foul.faces) if is_available(moment, faces))
    return any((trial := board.trial(each)) and trial.legal for each in others)


def _chance_misread(moment: Moment, foul: Seen, entry: Entry, neighbour: Seen) -> float:
    """The chance that a neighbour is not what the log says, in a way that would clear the foul."""
    if entry.corrected:
        return 0.0
    if entry.seen.unsure and (entry.overruled or neighbour.faces != entry.faces):
        return (
            1.0  # It did not fit, and was too doubtful to call; or it reads as a tile that is laid already.
        )
    sighting = neighbour.sighting
    named = sum(guess.confidence for guess in sighting.alternatives)
    unnamed = max(1 - sighting.confidence - named, 0)
    # The little doubt that a sure reading leaves goes to its runners-up. With none, it is not about the pips.
    is_sure = not sighting.unsure and (sighting.confidence >= SHAKY_CONFIDENCE or not named)
    scale = 1 + unnamed / named if is_sure and named else 1
    readings = [
        Guess(sighting.faces, sighting.confidence),
        *(Guess(guess.faces, scale * guess.confidence) for guess in sighting.alternatives),
        *(Guess(faces, INNOCENT_CHANCE) for faces in moment.links.readings[entry.id].ever_sure),
    ]
    has_no_bearing = entry.join and not neighbour.tile.is_double and not touches(foul.pose, neighbour.pose)
    unnamed *= 0 if is_sure or has_no_bearing else CLEARING_SHARE
    others = (guess for guess in readings if guess.faces != entry.faces)
    trials = ((guess, moment.board_at(moment.if_it_were(entry, guess.faces)).trial(foul)) for guess in others)
    return unnamed + sum(guess.confidence for guess, trial in trials if trial and trial.legal)


def rests_on_the_unseen(moment: Moment, seen: Seen, play: Play) -> bool:
    """Whether it is a foul only by what no camera shows: whose turn it is, or what came first."""
    wanted = play.contact.value if play.contact else None
    if play.faces and wanted is not None and play.faces[0] != moment.game.variant.half_wanted(wanted):
        return False
    is_by_seat = moment.game.apply(play).ruling.reason in _BY_SEAT
    return is_by_seat or _open_double_is_in_doubt(moment, seen, play) or _lead_rule_is_in_doubt(moment)


def _open_double_is_in_doubt(moment: Moment, seen: Seen, play: Play) -> bool:
    """It may have been covered unseen, or laid later, and it binds nobody who is on a first turn."""
    laid, doubles = moment.now.laid, _doubles_left_open(moment, play)
    if not doubles:
        return False
    is_played_past = any(entry.overruled for entry in laid[min(map(laid.index, doubles)) + 1 :])
    is_played_past |= any(moment.links.is_in_view(entry.id) for entry in moment.now.fouls)
    lying = (moment.links.seen.get(entry.id) for entry in doubles)
    came_first = any(each and seen.since <= each.since for each in lying)
    strays = (s for s in moment.links.unplayed if s.id != seen.id and not (s.is_faint or s.sighting.hidden))
    is_covered = any(
        _lies_within(moment, e, middle_of(s.pose), NEIGHBOUR_HALVES) for s in strays for e in doubles
    )
    seat = _seat_by_arm(moment, seen)
    is_a_first_turn = moment.board.has_trains and all(entry.ruling.seat != seat for entry in laid)
    return is_played_past or came_first or is_covered or is_a_first_turn or not moment.was_laid(seen)


def _seat_by_arm(moment: Moment, seen: Seen) -> int:
    return moment.seating.likelihoods(seen.sighting.reach).index(1) + 1


def _lead_rule_is_in_doubt(moment: Moment) -> bool:
    """Whether a lead is due, and what it must be follows from a winner or a score that is not known."""
    ends = (entry for entry in moment.now.entries_back() if entry.counts and entry.round_result)
    last = None if moment.now.laid else next(ends, None)
    result = last and last.from_camera and last.round_result
    is_guessed = last and (last.rests_on or moment.now.guessed_points)
    return bool(result and (is_guessed or result.missing or not result.winners))


def is_available(moment: Moment, faces: Faces) -> bool:
    """Whether the set has such a tile that is not laid yet. If not, it has most likely been misread."""
    variant, tile = moment.game.variant, Tile.of(faces)
    copies = variant.supply.get(tile, 0)
    return bool(copies) and (variant.any_pack or moment.game.layout.holds(tile) < copies)
