"""What a change to the past would do to the rest of the game, so that people see it before they agree."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.messages import Message, say
from referee.records.describe import move_view, player_name
from referee.records.events import Entry
from referee.records.scoresheet import Scoresheet
from referee.records.views import MoveView
from referee.rules import Skip

MOVES_LISTED = 20


@dataclass(frozen=True)
class Effect:
    sentences: tuple[str, ...]
    """Empty if no other move, no score and no result would change."""
    scores: tuple[int, ...]
    """By seat, afterwards."""
    fouls: tuple[MoveView, ...]
    """The first of the other moves that would become fouls."""
    move: MoveView | None
    """The move that is changed or made, as it would be ruled."""


def effect_of(before: Scoresheet, after: Scoresheet, move: int | None, language: str) -> Effect:
    old = {entry.id: entry for entry in before.now.entries_back()}
    others = (each for each in after.now.entries() if each.id != move and not isinstance(each.action, Skip))
    pairs = [(old[each.id], each) for each in others if each.id in old]
    fouls = [new for was, new in pairs if new.is_foul and not was.is_foul]
    counts = {
        "fouls": len(fouls),
        "mended": sum(was.is_foul and _stands(new) for was, new in pairs),
        "void": sum(was.counts and not new.counts for was, new in pairs),
        "reseated": sum(was.ruling.seat != new.ruling.seat for was, new in pairs),
    }
    messages = [
        *(Message(f"effect.{what}", {"moves": moves}) for what, moves in counts.items() if moves),
        *_changes_of_score(before, after),
        *_change_of_result(before, after),
    ]
    own = after.now.find(move)[1] if move else after.now.entry if after.next_id > before.next_id else None
    return Effect(
        tuple(say(each, language) for each in messages),
        after.now.scores,
        tuple(move_view(each, language) for each in fouls[:MOVES_LISTED]),
        move_view(own, language) if own else None,
    )


def _stands(entry: Entry) -> bool:
    return entry.counts and not entry.is_foul


def _changes_of_score(before: Scoresheet, after: Scoresheet) -> Iterator[Message]:
    start = after.start
    for side in start.teams or [(seat,) for seat in range(1, len(start.players) + 1)]:
        old, new = (sheet.now.scores[side[0] - 1] for sheet in (before, after))
        if old != new:
            names = [player_name(start, seat) for seat in side]
            yield Message("effect.score", {"players": names, "old": old, "new": new})


def _change_of_result(before: Scoresheet, after: Scoresheet) -> Iterator[Message]:
    if after.result and (before.result is None or before.result.winners != after.result.winners):
        yield Message("effect.result", {"result": after.result.message})
    elif before.result and not after.result:
        yield Message("effect.no-result")
