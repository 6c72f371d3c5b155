"""Moves a play back in the log: the next player's arm can hide a tile until after their own is seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf, log

from referee.live.watching.history import History
from referee.live.watching.moment import Moment
from referee.records.events import Amendment, Entry, Join
from referee.records.rehearing import amend
from referee.records.rulings import half_with, with_action

MOST_OVERTAKEN = 3
GLIMPSE_SECONDS = 0.25
HIDDEN_SECONDS = 2.0
GLIMPSED_FIRST_ODDS, TOGETHER_ODDS, HIDDEN_FIRST_ODDS = 30.0, 0.5, 0.1
"""That a tile was laid before another, if it came into view before it, with it, or soon after it."""
OVERLOOKED_ODDS = 0.6
"""The same for one that was found with no arm leaving it, though the camera was watching."""


def put_in_order(moment: Moment, history: History) -> None:
    """For the latest two plays, by when their tiles first showed and by whose turn it was."""
    sheet, laid = moment.writer.sheet, moment.now.laid
    best, best_fit = None, None
    for changed, before, logit in (way for late in laid[-2:] for way in _earlier_places(moment, late)):
        best_fit = history.fit(moment.now) if best_fit is None else best_fit
        after = sheet.after(amend(sheet, Amendment.CORRECT, *changed, before=before)).now
        if len(after.laid) == len(laid) and (fit := logit + history.fit(after)) > best_fit:
            best, best_fit = (changed, before), fit
    if best:
        moment.writer.replace_plays(*best[0], before=best[1])
        _realign(moment, best[0])


def _earlier_places(moment: Moment, late: Entry) -> Iterator[tuple[list[Entry], int, float]]:
    """The entries that would change, the move that it would come before, and the logit that it did."""
    laid, logit = moment.now.laid, 0.0
    for overtaken in laid[: laid.index(late)][::-1][:MOST_OVERTAKEN]:
        odds, is_lead = _odds_first(moment, late, overtaken), overtaken is laid[0]
        if not odds or (late.join and late.join.on == overtaken.id and not is_lead):
            return
        logit += log(odds)
        changed = list(_with_another_lead(moment, late, overtaken)) if is_lead else [late]
        if len(changed) == 1 + is_lead:
            yield [*changed, *_rejoined(laid, changed)], overtaken.id, logit


def _odds_first(moment: Moment, late: Entry, overtaken: Entry) -> float:
    seen, other = moment.links.seen.get(late.id), moment.links.seen.get(overtaken.id)
    if not (seen and other and other.sighting.reach) or any(
        each.corrected or each.confirmed or moment.links.readings[each.id].retracked_at > -inf
        for each in (late, overtaken)
    ):
        return 0.0
    if not seen.sighting.reach:
        return OVERLOOKED_ODDS * (other.since > moment.watched_since)
    if abs(after := seen.since - other.since) < GLIMPSE_SECONDS:
        return TOGETHER_ODDS
    return GLIMPSED_FIRST_ODDS if after < 0 else HIDDEN_FIRST_ODDS * (after < HIDDEN_SECONDS)


def _with_another_lead(moment: Moment, late: Entry, lead: Entry) -> Iterator[Entry]:
    """The two as they would be logged if the late tile had led, for as long as that is legal."""
    board, seats = moment.board_at(moment.now.find(lead.id)[0]), (late.ruling.seat, lead.ruling.seat)
    for entry, seat in zip((late, lead), seats if lead.ruling.seat else seats[::-1], strict=True):
        trial = board.trial(moment.links.seen[entry.id])
        if not (trial and trial.legal) or board.has_trains or trial.play.cells:
            return
        play, contact = replace(trial.play, seat=seat), trial.play.contact
        join = None
        if contact:
            join = Join(late.id, half_with(board.game.layout.tiles[0].faces, contact.value), contact.end)
        seen = replace(entry.seen, pose=moment.scene.in_pixels(trial.pose))
        yield replace(with_action(entry, play), join=join, seen=seen)
        board = board.with_tile(trial.play, trial.pose)


def _rejoined(laid: Sequence[Entry], changed: Sequence[Entry]) -> Iterator[Entry]:
    """A join names a half, so it changes along with a tile that is now told from its other end."""
    faces = {each.id: each.faces for each in changed}
    turned = {each.id for each in laid if faces.get(each.id, each.faces) != each.faces}
    for entry in laid:
        if entry.join and entry.join.on in turned and entry.id not in faces:
            yield replace(entry, join=replace(entry.join, half=1 - entry.join.half))


def _realign(moment: Moment, changed: Sequence[Entry]) -> None:
    """A tile that has been joined to another may now be told from its other end."""
    for entry in (moment.now.find(each.id)[1] for each in changed):
        if entry.pose:
            moment.links.link(
                entry.id, moment.links.seen[entry.id].aligned_with(moment.scene.on_table(entry.pose))
            )
