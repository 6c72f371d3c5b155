"""Changes the log for a tile that has been taken back, turned round, moved or misread."""

from collections.abc import Sequence
from dataclasses import replace

from referee.geometry import overlaps, shift_between
from referee.live.watching import groups
from referee.live.watching.arms import was_reached
from referee.live.watching.board import Board
from referee.live.watching.look import Look
from referee.live.watching.matching import Match, Matching
from referee.live.watching.readings import is_available
from referee.live.watching.scene import Seen
from referee.records.events import Amendment, Entry
from referee.records.rehearing import amend
from referee.records.rulings import with_action
from referee.rules import Phase, Placed, Play

# A smaller shift is not worth a line in the log.
RELOCATED_HALVES = 0.25


def mend(look: Look, matching: Matching) -> list[Seen]:
    """Bring the log's tiles up to date. The answer is what lies on the table besides them."""
    others = list(matching.others)
    for entry in look.writer.now.loose:
        if found := matching.matches.get(entry.id):
            _mend_loose(look, entry, found, others)
    if look.game.phase is Phase.PLAYING:
        for entry in reversed(look.writer.now.laid):
            if found := matching.matches.get(entry.id):
                _mend_laid(look, entry, found, others)
    now, scene = look.writer.now, look.scene
    look.writer.locate(
        {
            entry.id: scene.in_pixels(pose)
            for entry in (*now.laid, *now.loose)
            if (pose := look.poses.get(entry.id))
            and (not entry.pose or shift_between(pose, scene.on_table(entry.pose)) > RELOCATED_HALVES)
        }
    )
    return others


def _mend_loose(look: Look, entry: Entry, found: Match, others: list[Seen]) -> None:
    """A foul stays flagged, and a struck-out tile ignored, for as long as it lies as it did."""
    if found.reads_the_same or _is_overlooked(look, found, others):
        return
    if found.seen and found.seen.tile != entry.ruling.tile and not entry.undone:
        reached = was_reached(look.scene, found.pose)
        if (entry.corrected and not reached) or _is_misread_now(look, entry, found):
            return
        if entry.seen.unsure and not reached and _is_alike(entry, found) and _correct(look, entry, found):
            return
    if found.seen:
        others.append(found.seen)
    if entry.is_foul:
        for seen in others:
            trial = look.board.trial(seen) if seen.tile == entry.ruling.tile and look.board.poses else None
            if trial and trial.firm and _same_play(trial.play, entry):
                others.remove(seen)
                look.poses[entry.id] = trial.pose
                return
    look.writer.take_back(entry.id)


def _mend_laid(look: Look, entry: Entry, found: Match, others: list[Seen]) -> None:
    # A tile that was tapped in may have been put on another end than the one named.
    if found.reads_the_same and not found.moved and (entry.pose or not entry.join):
        return
    if found.seen and not found.reads_the_same:
        if entry.corrected or _is_misread_now(look, entry, found):
            return
        played_on = any(groups.touching(seen, found.seen) for seen in others)
        swapped = was_reached(look.scene, found.pose) and not played_on and not entry.seen.unsure
        if found.seen.tile != entry.ruling.tile and not swapped:
            # One reading against another decides nothing, until a new tile is laid to match the second.
            backed = any(groups.matching(seen, found.seen) for seen in others)
            if entry.seen.unsure or backed:
                _correct(look, entry, found)
            return
    if _was_picked_up(look, entry, found, others):
        look.writer.take_back(entry.id)
        others += [found.seen] if found.seen else []


def _was_picked_up(look: Look, entry: Entry, found: Match, others: list[Seen]) -> bool:
    """A legal tile that is merely missing stays in the log, for it may only have been knocked or hidden."""
    laid = look.writer.now.laid
    if not _can_go(look, entry) or _is_overlooked(look, found, others):
        return False
    if len(laid) == 1:
        return not found.reads_the_same and entry.pose is not None
    if not found.seen or not found.reads_the_same:
        return bool(found.seen) or _is_replaced(look, entry, found, others)
    without = _board_without(look, entry)
    trial = without.trial(found.seen)
    if trial and _same_play(trial.play, entry):
        return False
    if trial and trial.firm:
        # Only the latest tile may be second thoughts: an earlier one has been knocked, if it no longer fits.
        return trial.legal or entry is laid[-1]
    return _is_replaced(look, entry, found, others)


def _is_replaced(look: Look, entry: Entry, found: Match, others: Sequence[Seen]) -> bool:
    """Whether a new tile lies where this one did, or on the end that it covered."""
    without = _board_without(look, entry)
    for seen in others:
        trial = without.trial(seen)
        if trial and trial.firm:
            if not found.seen and overlaps(seen.pose, found.pose):
                return True
            now = look.board.trial(seen)
            if trial.legal and not (now and now.legal):
                return True
    return False


def _is_overlooked(look: Look, found: Match, others: Sequence[Seen]) -> bool:
    if found.seen or any(overlaps(seen.pose, found.pose) for seen in others):
        return False
    if look.scene.hides(found.pose):
        return True
    again = look.read_again(look.scene.imagine(found.known.faces, found.pose))
    return again is not None and again.faces == found.known.faces


def _is_misread_now(look: Look, entry: Entry, found: Match) -> bool:
    """Whether the tile in this place may well be the logged one, though it reads as another."""
    if found.seen is None or found.seen.tile == entry.ruling.tile:
        return False
    seen = found.seen.aligned_with(found.pose)
    again = look.read_again(seen) or seen
    if again.faces == entry.faces:
        return True
    if again.sighting.unsure or not is_available(look, again.faces):
        guesses = [guess.faces for guess in (*seen.sighting.alternatives, *again.sighting.alternatives)]
        untouched = _is_alike(entry, found) and not was_reached(look.scene, found.pose)
        # A foul is expected to be swapped for another tile, and a legal tile is not.
        return entry.is_laid or entry.faces in guesses or untouched
    return False


def _is_alike(entry: Entry, found: Match) -> bool:
    """A misreading seldom gets both halves wrong."""
    faces = found.seen.aligned_with(found.pose).faces if found.seen else None
    return not (faces and entry.faces) or faces[0] == entry.faces[0] or faces[1] == entry.faces[1]


def _correct(look: Look, entry: Entry, found: Match) -> bool:
    """Put the new reading in the log, unless that would turn a tile that was accepted into a foul."""
    if found.seen is None or not isinstance(entry.action, Play):
        return False
    faces = found.seen.aligned_with(found.pose).faces
    changed = with_action(entry, replace(entry.action, faces=faces))
    if _harms(look, Amendment.CORRECT, changed, spared=entry.id if entry.seen.unsure else None):
        return False
    look.writer.correct(entry.id, tile=found.seen.tile, place=(faces, entry.join, entry.cells))
    return True


def _can_go(look: Look, entry: Entry) -> bool:
    return not _harms(look, Amendment.TAKE_BACK, replace(entry, taken_back=True), spared=entry.id)


def _harms(look: Look, how: Amendment, changed: Entry, spared: int | None) -> bool:
    accepted = {entry.id for entry in look.writer.now.laid} - {spared}
    return any(
        each.id in accepted and not each.is_laid for each in amend(look.writer.sheet, how, changed).entries
    )


def _board_without(look: Look, entry: Entry) -> Board:
    sheet = look.writer.sheet
    now = sheet.after(amend(sheet, Amendment.TAKE_BACK, replace(entry, taken_back=True))).now
    return Board(now.game, tuple(look.pose_of(each) for each in now.laid))


def _same_play(play: Play, entry: Entry) -> bool:
    logged = entry.ruling.placed or entry.action
    if not isinstance(logged, Play | Placed):
        return False
    if play.cells and logged.cells:
        return set(zip(play.cells, play.faces or (), strict=False)) == set(
            zip(logged.cells, logged.faces or (), strict=False)
        )
    return (play.faces, play.contact) == (logged.faces, logged.contact)
