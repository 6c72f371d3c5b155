"""What a shared film shows and says, in order. Nothing here touches a pixel."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import Literal

from referee.records.history import Replay
from referee.records.views import MoveView

LEAD_IN_SECONDS = 2.0
FOLLOW_THROUGH_SECONDS = 1.5
READING_SECONDS = {"legal": 1.2, "scoring": 2.2, "foul": 3.0, "result": 3.5}
"""How long a caption stays at the least."""
_PICTURED_KINDS = ("play", "shows")
_SAID_KINDS = (*_PICTURED_KINDS, "pass", "adjust", "time")

Tone = Literal["legal", "scoring", "foul", "result"]


@dataclass(frozen=True)
class Caption:
    round: int
    scores: tuple[int, ...]
    guessed: tuple[int, ...] = ()
    """The seats whose scores rest on a guess."""
    tone: Tone | None = None
    seat: int | None = None
    sentence: str = ""


@dataclass(frozen=True)
class Scene:
    step: int
    """The step of the replay that is seen: for a pass or a result, the latest with something to see."""
    before: Caption
    """While the hand is on its way."""
    caption: Caption
    seconds: tuple[float, float, float] | None = None
    """In the game's video: when it starts, when the tile is down, and when it ends."""


def storyboard(replay: Replay, highlights: bool) -> list[Scene]:
    scenes = [scene for scene, stands_out in _every_scene(replay) if stands_out or not highlights]
    if not highlights:  # Each verdict stays up until the next.
        scenes[1:] = [
            scene if earlier.caption.tone == "result" else replace(scene, before=earlier.caption)
            for earlier, scene in pairwise(scenes)
        ]
    filmed = {scene.step: at for scene in scenes if (at := replay.steps[scene.step].second) is not None}
    # Moves that follow closely share the seconds between them, so that nothing is shown twice.
    ends = {step: at + FOLLOW_THROUGH_SECONDS for step, at in filmed.items()}
    starts = {step: at - LEAD_IN_SECONDS for step, at in filmed.items()}
    for step, following in pairwise(filmed):
        ends[step] = min(ends[step], filmed[following])
        starts[following] = max(starts[following], ends[step])
    return [
        replace(scene, seconds=(starts[scene.step], filmed[scene.step], ends[scene.step]))
        if scene.step in filmed
        else scene
        for scene in scenes
    ]


def _every_scene(replay: Replay) -> Iterator[tuple[Scene, bool]]:
    steps = [(index, step) for index, step in enumerate(replay.steps) if not step.move.undone]
    seen, standing = 0, Caption(1, (0,) * len(replay.setup.players))
    for (index, step), following in zip_longest(steps, [each.move for _, each in steps[1:]]):
        move, before = step.move, standing
        standing = Caption(move.round, move.scores, step.guessed_scores)
        seen = index if move.kind in _PICTURED_KINDS else seen
        if (move.kind in _SAID_KINDS or not move.legal) and not _lay_there_with(move, following):
            scores = move.points > 0 or (move.scores != before.scores and not move.round_result)
            is_foul = not move.legal or bool(move.false_passes)
            tone: Tone = "foul" if is_foul else "scoring" if scores else "legal"
            sentence = f"{move.tile}: {move.message}" if move.tile and not move.legal else move.message
            caption = replace(standing, tone=tone, seat=move.seat, sentence=sentence)
            yield Scene(seen, before, caption), tone != "legal"
        game_result = move.game_result if following else replay.result
        for result in filter(None, (move.round_result, game_result)):
            caption = replace(standing, round=before.round, tone="result", sentence=result.message)
            yield Scene(seen, before, caption), True


def _lay_there_with(move: MoveView, following: MoveView | None) -> bool:
    """Tiles that were on the table before the camera looked are shown once, together."""
    return all(each and each.kind == "play" and each.seat is None for each in (move, following))
