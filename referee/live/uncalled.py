"""Where players have to call their counts, the latest one is kept from them until the next action."""

from dataclasses import replace

from referee.live.classroom import held_back
from referee.live.state import TableState
from referee.records.events import Entry
from referee.rules import Play


def uncalled(state: TableState) -> Entry | None:
    """The latest play, while its player may still call its count. Whether it scores makes no difference."""
    sheet = state.sheet
    if not sheet or sheet.state != "playing" or sheet.start.classroom:
        return None
    entry = sheet.now.entry
    if not (entry and entry.is_laid and entry.ruling.seat and sheet.now.game.variant.counts_must_be_called()):
        return None
    is_settled = isinstance(entry.action, Play) and (entry.action.unclaimed or entry.action.muggins)
    return None if is_settled or entry.round_result or entry.id <= (state.revealed or 0) else entry


def without_count(entry: Entry) -> Entry:
    return replace(entry, ruling=replace(entry.ruling, points=0, working=None, count_terms=()), rests_on=())


def with_count_hidden(state: TableState) -> TableState:
    """The state to show: the same, but as if that play had counted nothing."""
    entry = uncalled(state) or held_back(state)
    if not (entry and state.sheet and (before := state.sheet.now.before)):
        return state
    shown, game = replace(without_count(entry), scores=before.scores), state.sheet.now.game
    if state.sheet.start.classroom:
        # An end of the round or of the game would tell what the play scored.
        shown = replace(shown, outcomes=(), decided=False, unconfirmed_win=None)
        game = replace(game.with_round(result=None), scores=before.scores, win_deferred=True)
    now = before.then(shown, game)
    return replace(state, sheet=replace(state.sheet, now=now))
