"""A tile of the line that the reader cannot see or cannot read, known by its neighbours."""

from collections.abc import Iterator

from referee.geometry import overlaps, reversed_pose, touches
from referee.live.watching.board import Board, Trial
from referee.live.watching.fouls import is_available
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Scene, Seen
from referee.rules import Line, Play
from referee.values import Point, Pose, Tile

# From the near half of the first tile to the middle of the engine.
AGAINST_HALVES, IN_A_HUB_HALVES = 1.2, 2.2
_TURNS = (1, 1j, -1j, -1)


def missing_link(scene: Scene, board: Board, beyond: Seen, next_tile: Seen | None) -> Seen | None:
    """The one legal tile that would fill the gap between an open end and `beyond`, marked as unsure.

    It takes a `next_tile` to bear that out, unless it is the 0-0, which may have nothing on it to see.
    """
    if not isinstance(board.game.layout, Line) or beyond.faces is None:
        return None
    free_half = 1 - touches(beyond.pose, next_tile.pose)[0].half if next_tile else int(beyond.faces[0] > 0)
    free = reversed_pose(beyond.pose) if free_half else beyond.pose
    taken = [pose for pose in (*board.poses, beyond.pose, next_tile.pose if next_tile else None) if pose]
    wanted, ends = board.game.variant.half_wanted, board.game.layout.open_ends
    links: dict[Tile, Seen] = {}
    for end in ends:
        faces = wanted(beyond.faces[free_half]), wanted(end.value)
        if not (next_tile or faces == (0, 0)) or Tile.of(faces) == beyond.tile:
            continue
        tip = board.poses[end.tile - 1]
        between = _places_between(tip, free[0], faces[0] == faces[1]) if tip else ()
        for pose in (*between, *_places_beside(free)):
            link = scene.imagine(faces, pose, beyond.since)
            trial = None if any(overlaps(pose, other) for other in taken) else board.trial(link)
            if trial and trial.legal and trial.firm and _joins(board, trial, beyond):
                links.setdefault(link.tile, link)
    return next(iter(links.values())) if len(links) == 1 else None


def missing_engine(scene: Scene, board: Board, first: Seen) -> Seen | None:
    """The 0-0 that had to lead, if the first tile to be seen has a blank to put against it."""
    blank = first if first.faces and first.faces[0] == 0 else first.turned()
    half, outward = complex(*blank.pose[0]), complex(*blank.pose[0]) - complex(*blank.pose[1])

    def across(halves: float) -> Seen:
        one, other = (half + outward * (halves + side) for side in (0.5j, -0.5j))
        return scene.imagine((0, 0), ((one.real, one.imag), (other.real, other.imag)), first.since)

    own, engine = board.trial(first), board.trial(across(AGAINST_HALVES))
    if not (first.is_proven or scene.is_photo):
        return None
    if not (blank.faces and blank.faces[0] == 0 and own and engine and engine.legal) or own.legal:
        return None
    return across(IN_A_HUB_HALVES if board.with_tile(engine.play, engine.pose).has_trains else AGAINST_HALVES)


def mend_the_link(moment: Moment, seen: Seen, trial: Trial) -> bool:
    """If this tile is laid on one that was too doubtful to call, give that one the faces that fit both."""
    link = moment.joined_by(trial.play) if trial.firm else None
    if not (link and link.overruled and link.seen.unsure and not link.corrected and trial.play.faces):
        return False
    joined = link.action.contact if isinstance(link.action, Play) else None
    if not joined or joined.value is None:
        return False
    wanted = moment.game.variant.half_wanted
    faces = wanted(joined.value), wanted(trial.play.faces[0])
    then = is_available(moment, faces) and moment.board_at(moment.if_it_were(link, faces)).trial(seen)
    return bool(then and then.legal and moment.writer.revise(link.id, faces=faces).faces == faces)


def _joins(board: Board, link: Trial, beyond: Seen) -> bool:
    then = board.with_tile(link.play, link.pose).trial(beyond)
    return bool(then and then.play.contact and then.play.contact.tile == len(board.poses) + 1)


def _places_between(tip: Pose, free: Point, is_double: bool) -> Iterator[Pose]:
    """Across the tip's end, and then for a line that bends at any angle. The first half is toward `free`."""
    start, end, way = complex(*tip[0]), complex(*tip[1]), complex(*free) - complex(*tip[1])
    across = [(end + 1.1 * (end - start), 1j * (end - start))] if is_double else []
    for middle, along in (*across, (end + way / 2, way / (abs(way) or 1))):
        one, other = middle + along / 2, middle - along / 2
        yield (one.real, one.imag), (other.real, other.imag)


def _places_beside(pose: Pose) -> Iterator[Pose]:
    """Every square place for a tile whose first half touches this pose's first, straight on first."""
    half, outward = complex(*pose[0]), complex(*pose[0]) - complex(*pose[1])
    for turn in _TURNS:
        for bend in _TURNS:
            near = half + outward * turn
            far = near + outward * turn * bend
            yield (near.real, near.imag), (far.real, far.imag)
