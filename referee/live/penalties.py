"""At a live table a penalty waits for a person's word, so that a misread never costs points."""

from dataclasses import replace

from referee.messages import Message
from referee.records.events import Entry
from referee.records.scoresheet import Position
from referee.rules import Action, Bonus, Draw, Game, Pass, Play, Shows

PENALTY_QUESTION = "penalty"


def with_penalty_waived(game: Game, action: Action) -> Action:
    """Legal actions are marked too, since a correction can turn them into fouls."""
    if isinstance(action, Play | Draw | Pass | Shows) and game.variant.has_penalties():
        return replace(action, waived=True)
    return action


def penalty_due(before: Position, entry: Entry) -> Message | None:
    """What this move would cost, if its penalty has not been applied."""
    action = entry.action
    if not (isinstance(action, Play | Draw | Pass | Shows) and action.waived and entry.counts):
        return None
    outcomes = before.game.apply(replace(action, waived=False)).outcomes
    penalties = [each.message for each in outcomes if isinstance(each, Bonus) and each.penalty]
    return Message.joined(*penalties) if penalties else None
