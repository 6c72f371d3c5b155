"""Moves a play back in the log: the next player's arm can hide a tile until after their own is seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log

from referee.live.watching.history import History
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Seen
from referee.records.events import Amendment, Entry, Join
from referee.records.rehearing import amend
from referee.records.rulings import half_with, with_action

MOST_OVERTAKEN = 3
GLIMPSE_SECONDS = 0.25
HIDDEN_SECONDS = 2.0
GLIMPSED_FIRST_ODDS, TOGETHER_ODDS, HIDDEN_FIRST_ODDS = 30.0, 0.5, 0.1
"""That a tile was laid before another, if it came into view before it, with it, or soon after it."""


def put_in_order(moment: Moment, history: History) -> None:
    """For the latest play, by when its tile first showed and by whose turn it was."""
    sheet, laid, seen = moment.writer.sheet, moment.now.laid, moment.links.seen
    late, best, best_fit, logit = laid[-1], None, None, 0.0
    for overtaken in laid[-2 : -2 - MOST_OVERTAKEN : -1]:
        odds = _odds_first(seen.get(late.id), seen.get(overtaken.id), overtaken)
        is_lead = overtaken is laid[0]
        if not odds or (late.join and late.join.on == overtaken.id and not is_lead):
            break
        logit += log(odds)
        changed = list(_with_another_lead(moment, late, overtaken)) if is_lead else [late]
        if len(changed) == 1 + is_lead:
            after = sheet.after(amend(sheet, Amendment.CORRECT, *changed, before=overtaken.id)).now
            best_fit = history.fit(moment.now) if best_fit is None else best_fit
            if len(after.laid) == len(laid) and (fit := logit + history.fit(after)) > best_fit:
                best, best_fit = (changed, overtaken.id), fit
    if best:
        moment.writer.reorder(*best[0], before=best[1])
        _realign(moment, best[0])


def _odds_first(late: Seen | None, other: Seen | None, logged: Entry) -> float:
    if (
        not (late and other and late.sighting.reach and other.sighting.reach)
        or logged.corrected
        or logged.confirmed
    ):
        return 0.0
    after = late.since - min(other.since, logged.seen.at or other.since)
    if abs(after) < GLIMPSE_SECONDS:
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
        join = contact and Join(
            late.id, half_with(board.game.layout.tiles[0].faces, contact.value), contact.end
        )
        seen = replace(entry.seen, pose=moment.scene.in_pixels(trial.pose))
        yield replace(with_action(entry, play), join=join, seen=seen)
        board = board.with_tile(trial.play, trial.pose)


def _realign(moment: Moment, changed: Sequence[Entry]) -> None:
    """A tile that has been joined to another may now be told from its other end."""
    for entry in (moment.now.find(each.id)[1] for each in changed):
        if entry.pose:
            moment.links.link(
                entry.id, moment.links.seen[entry.id].aligned_with(moment.scene.on_table(entry.pose))
            )
