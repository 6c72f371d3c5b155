"""Another machine's game, as the desk stores it."""

from dataclasses import replace

from dominoref.mqtt.messages import GameRecord
from referee.live.pairings import Pairing
from referee.records.dom import read_record
from referee.records.dom.results import StatedResult
from referee.records.events import Stopped
from referee.records.imports import from_paper, scoresheet_of
from referee.records.scoresheet import Scoresheet
from referee.values import InputError


def sheet_for(pairing: Pairing, message: GameRecord) -> Scoresheet:
    """The result is the one that its table announced, even if this release would rule otherwise."""
    record, seats = read_record(message.record, "its record"), len(pairing.players)
    is_the_match = (record.variant.name, len(record.players), len(message.scores)) == (
        pairing.variant,
        seats,
        seats,
    )
    if not is_the_match or max(message.winners, default=1) > seats:
        raise InputError("it is not the game that was paired.")
    tags = {**record.tags, "Event": pairing.event}
    sheet, _ = scoresheet_of(
        replace(record, players=pairing.players, team_names=pairing.teams, tags=tags), pairing.game
    )
    summary = sheet.summary
    if message.state == "abandoned":
        return sheet.after(Stopped("abandoned"))
    if (summary.state, summary.scores, summary.winners) == (message.state, message.scores, message.winners):
        return sheet
    if message.state == "finished":
        return from_paper(sheet.after(Stopped("playing")), StatedResult(message.winners, message.scores))
    # Its table has not confirmed a win that the moves give.
    return scoresheet_of(
        replace(record, players=pairing.players, tags={"Event": pairing.event}, actions=(), closing=None),
        pairing.game,
    )[0]
