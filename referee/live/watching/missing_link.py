"""A tile of the line that the reader cannot see, under glare or a shadow, known by its neighbours."""

from collections.abc import Iterator

from referee.geometry import overlaps, reversed_pose, touches
from referee.live.watching.board import Board
from referee.live.watching.scene import Scene, Seen
from referee.rules import Line
from referee.values import Pose, Tile

_TURNS = (1, 1j, -1j, -1)


def missing_link(scene: Scene, board: Board, beyond: Seen, next_tile: Seen) -> Seen | None:
    """The one legal tile that would fill the gap between an open end and `beyond`, marked as unsure."""
    if not isinstance(board.game.layout, Line) or beyond.faces is None:
        return None
    free_half = 1 - touches(beyond.pose, next_tile.pose)[0].half
    taken = [pose for pose in (*board.poses, beyond.pose, next_tile.pose) if pose]
    wanted = board.game.variant.half_wanted
    links: dict[Tile, Seen] = {}
    for pose in _places_beside(reversed_pose(beyond.pose) if free_half else beyond.pose):
        if not any(overlaps(pose, other) for other in taken):
            for value in {end.value for end in board.game.layout.open_ends}:
                link = scene.imagine((wanted(beyond.faces[free_half]), wanted(value)), pose)
                if (trial := board.trial(link)) and trial.legal and trial.firm:
                    links.setdefault(link.tile, link)
    return next(iter(links.values())) if len(links) == 1 else None


def _places_beside(pose: Pose) -> Iterator[Pose]:
    """Every square place for a tile whose first half touches this pose's first, straight on first."""
    half, outward = complex(*pose[0]), complex(*pose[0]) - complex(*pose[1])
    for turn in _TURNS:
        for bend in _TURNS:
            near = half + outward * turn
            far = near + outward * turn * bend
            yield (near.real, near.imag), (far.real, far.imag)
