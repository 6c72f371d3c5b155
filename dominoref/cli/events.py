"""Rulings as `check` and `referee` print them: a JSON object, or a line to read."""

from collections.abc import Mapping
from typing import Any

from referee.messages import say
from referee.rules import (
    Blocked,
    Bonus,
    EndRound,
    FalsePass,
    GameResult,
    NextRound,
    Outcome,
    Play,
    RoundResult,
    Ruling,
    Step,
    TimeUp,
)

Event = dict[str, Any]


def step_events(step: Step, language: str = "en", play_id: int | None = None) -> list[Event]:
    """The ruling and what follows from it. A call that ends a round shows only through the round's result."""
    silent = isinstance(step.ruling.action, Blocked | EndRound | NextRound | TimeUp)
    ruled = [] if silent else [ruling_event(step.ruling, language, play_id)]
    return ruled + [outcome_event(outcome, language) for outcome in step.outcomes]


def ruling_event(ruling: Ruling, language: str = "en", play_id: int | None = None) -> Event:
    is_play = isinstance(ruling.action, Play)
    event: Event = {"event": ruling.kind}
    event |= (
        {"id": play_id, "seat": ruling.seat, "tile": str(ruling.tile)} if is_play else {"seat": ruling.seat}
    )
    event |= {"legal": ruling.legal, "reason": ruling.reason, "message": say(ruling.message, language)}
    if is_play:
        event["points"] = ruling.points
    if ruling.placed and ruling.placed.train:
        event["train"] = ruling.placed.train
    if ruling.equations:
        event |= {"equations": [str(each) for each in ruling.equations], "again": ruling.again}
    if getattr(ruling.action, "overruled", False):
        event["overruled"] = True
    return event


def outcome_event(outcome: Outcome, language: str = "en") -> Event:
    event: Event = {"event": outcome.kind}
    if isinstance(outcome, FalsePass | Bonus):
        event["seat"] = outcome.seat
    else:
        event |= {"winners": list(outcome.winners), "scores": list(outcome.scores)}
    if isinstance(outcome, Bonus | RoundResult):
        event["points"] = outcome.points
    if isinstance(outcome, FalsePass):
        event["tiles"] = [str(tile) for tile in outcome.tiles]
    if isinstance(outcome, Bonus) and outcome.penalty:
        event["penalty"] = True
    if isinstance(outcome, RoundResult) and outcome.missing:
        event |= {"incomplete": True, "missing": list(outcome.missing)}
    if isinstance(outcome, GameResult) and outcome.incomplete:
        event["incomplete"] = True
    return event | {"message": say(outcome.message, language)}


def readable(event: Mapping[str, Any]) -> str:
    """An event's sentence, after a mark that says what kind it is."""
    sentence = event.get("message") or event["event"]
    if event.get("legal") is False:
        what = event.get("tile") or event["event"]
        return f"FOUL  {what}: {sentence} [{event['reason']}]"
    if "scores" in event:
        return f"==    {sentence} ({', '.join(map(str, event['scores']))})"
    mark = f"+{event['points']}" if event.get("points") else "!" if event["event"] == "false-pass" else ""
    return f"{mark:<5} {sentence}"
