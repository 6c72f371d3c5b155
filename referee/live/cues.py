"""When a move can be seen in a video, and where the layout is in the picture then."""

from referee.records.videos import Cue
from referee.values import Pose, Snapshot

LATEST_VERDICT_SECONDS = 20.0
"""A tile that came into view longer ago than this was not laid just now: it was found, or entered by tap."""


def cue_for(move: int, snapshot: Snapshot | None, now: float) -> Cue:
    """For a move that has just been logged. Seconds are on the camera's clock."""
    if snapshot is None:
        return Cue(move, round(now, 3), ())
    public = [each for each in snapshot.sightings if each.move is not None]
    came = (each.since for each in public if each.move == move and now - each.since < LATEST_VERDICT_SECONDS)
    layout = tuple(_in_widths(each.centres, snapshot.size[0]) for each in public)
    return Cue(move, round(max(came, default=now), 3), layout)


def _in_widths(pose: Pose, width: int) -> Pose:
    first, second = ((round(x / width, 4), round(y / width, 4)) for x, y in pose)
    return first, second
