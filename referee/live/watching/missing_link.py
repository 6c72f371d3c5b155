"""A tile of the line that the reader cannot see or cannot read, known by its neighbours."""

from collections.abc import Iterator

from referee.geometry import overlaps, reversed_pose, touches
from referee.live.watching.board import Board, Trial
from referee.live.watching.fouls import is_available
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Scene, Seen
from referee.rules import Line, Play
from referee.values import Pose, Tile

_TURNS = (1, 1j, -1j, -1)


def missing_link(scene: Scene, board: Board, beyond: Seen, next_tile: Seen | None) -> Seen | None:
    """The one legal tile that would fill the gap between an open end and `beyond`, marked as unsure.

    It takes a `next_tile` to bear that out, unless it is the 0-0, which may have nothing on it to see.
    """
    if not isinstance(board.game.layout, Line) or beyond.faces is None:
        return None
    free_half = 1 - touches(beyond.pose, next_tile.pose)[0].half if next_tile else int(beyond.faces[0] > 0)
    taken = [pose for pose in (*board.poses, beyond.pose, next_tile and next_tile.pose) if pose]
    wanted = board.game.variant.half_wanted
    links: dict[Tile, Seen] = {}
    for pose in _places_beside(reversed_pose(beyond.pose) if free_half else beyond.pose):
        if not any(overlaps(pose, other) for other in taken):
            for value in {end.value for end in board.game.layout.open_ends}:
                link = scene.imagine((wanted(beyond.faces[free_half]), wanted(value)), pose)
                if (
                    (next_tile or link.faces == (0, 0))
                    and (trial := board.trial(link))
                    and trial.legal
                    and trial.firm
                ):
                    links.setdefault(link.tile, link)
    return next(iter(links.values())) if len(links) == 1 else None


def mend_the_link(moment: Moment, seen: Seen, trial: Trial) -> bool:
    """If this tile is laid on one that was too doubtful to call, give that one the faces that fit both."""
    on = trial.play.contact.tile if trial.play.contact else None
    link = moment.now.laid[on - 1] if isinstance(on, int) and trial.firm else None
    if not (link and link.overruled and link.seen.unsure and not link.corrected and trial.play.faces):
        return False
    joined = link.action.contact if isinstance(link.action, Play) else None
    if not joined or joined.value is None:
        return False
    wanted = moment.game.variant.half_wanted
    faces = wanted(joined.value), wanted(trial.play.faces[0])
    then = is_available(moment, faces) and moment.board_at(moment.if_it_were(link, faces)).trial(seen)
    return bool(then and then.legal and moment.writer.revise(link.id, faces=faces).faces == faces)


def _places_beside(pose: Pose) -> Iterator[Pose]:
    """Every square place for a tile whose first half touches this pose's first, straight on first."""
    half, outward = complex(*pose[0]), complex(*pose[0]) - complex(*pose[1])
    for turn in _TURNS:
        for bend in _TURNS:
            near = half + outward * turn
            far = near + outward * turn * bend
            yield (near.real, near.imag), (far.real, far.imag)
