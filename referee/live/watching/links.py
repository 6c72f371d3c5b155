"""Which track is which logged play. A play whose track has ended is looked for again by its value."""

from collections.abc import Iterable
from math import dist
from operator import eq

from referee.geometry import Motion, middle_of, same_place, shift_between, touches
from referee.live.watching.board import JOINED_HALVES
from referee.live.watching.readings import Readings
from referee.live.watching.scene import Scene, Seen
from referee.records.events import Entry
from referee.records.scoresheet import Position
from referee.values import Pose, Tile

# A tile that has a twin is not followed farther than swinging it round its join would take it.
TWIN_HALVES = 2.4
# Tiles that were moved together end up this near to where the others say that they should be.
TOGETHER_HALVES = 0.6
# No other tile can lie this near to where a hidden one does, the same way round.
SLID_HALVES = 1.4
# The tiles of a line that has been slid are all found again within this long.
SLIDE_SECONDS = 3.0
LEAD_SECONDS = 0.8


class Links:
    def __init__(self) -> None:
        self._tracks: dict[int, int] = {}
        """By move. It outlasts the track, for only a later track can be the same tile moved."""
        self._fixed: dict[int, Pose] = {}
        """Where each was last seen, in the fixed picture."""
        self._in_view: dict[int, Pose] = {}
        """The same, but never carried along with its neighbours."""
        self._slides: dict[int, tuple[Pose, float]] = {}
        """Where each that was found again had lain, in the fixed picture, and when it was found."""
        self._linked: dict[int, int] = {}
        """The tracks in the scene that have ever been a play's, and whose."""
        self._copies: set[tuple[int, int]] = set()
        """Each move and track that were plainly seen at once, reading alike: they are two tiles."""
        self.found_at: dict[int, float] = {}
        """By track: when it was first reported."""
        self.seen: dict[int, Seen] = {}
        """By move, in the order of its faces."""
        self.poses: dict[int, Pose] = {}
        self.found_again: set[int] = set()
        """The moves that have a new track in this scene."""
        self.moved: set[int] = set()
        """Those found again, of which it has yet to be judged whether they are still the same plays."""
        self.readings: dict[int, Readings] = {}
        """By move, for each that has had a track."""
        self.carried = Motion()
        """How those had moved, if they moved together."""

    def update(self, scene: Scene, now: Position) -> None:
        self._scene, entries = scene, (*now.laid, *now.loose)
        self._tracks = {each.id: self._tracks[each.id] for each in entries if each.id in self._tracks}
        self._fixed = {each.id: self._fixed[each.id] for each in entries if each.id in self._fixed}
        self.poses = {each.id: pose for each in entries if (pose := self._last_pose(each))}
        self.seen, self.found_again = {}, set()
        self.found_at = {track: self.found_at.get(track, scene.snapshot.at or 0) for track in scene.tiles}
        self._linked = {track: move for track, move in self._linked.items() if track in scene.tiles}
        for move, track in self._tracks.items():
            if track in scene.tiles:
                self.link(move, scene.tiles[track].aligned_with(self.poses[move]))
        self._note_copies()
        unseen = [each for each in entries if not self.is_in_view(each.id)]
        plain = (seen for seen in self.unlinked if not seen.sighting.hidden) if unseen else ()
        if free := [seen for seen in plain if not any(self.passes_for(each, seen) for each in unseen)]:
            self._follow_the_slide([each for each in unseen if each.id in self.poses], free)
            for entry in unseen:
                self._find_again(entry, now, free)
        else:
            self.carried = Motion()

    def forget(self, scene: Scene, now: Position) -> None:
        """A new game numbers its moves afresh."""
        self._tracks, self._fixed, self._in_view, self._slides = {}, {}, {}, {}
        self.readings, self.moved, self._copies = {}, set(), set()
        self._linked = dict.fromkeys(self._linked, 0)
        self.update(scene, now)

    def is_in_view(self, move: int) -> bool:
        return move in self.seen and not self.seen[move].sighting.hidden

    def is_proven(self, entry: Entry) -> bool:
        """Whether it is logged as enough sure views first showed it."""
        return entry.id in self.readings and entry.faces in self.readings[entry.id].proven

    def passes_for(self, entry: Entry, seen: Seen) -> bool:
        """Whether it is likelier this laid tile with one half misread, than another that was moved there."""
        pose = self.poses.get(entry.id) if entry.is_laid and seen.tile != entry.ruling.tile else None
        if not (pose and same_place(seen.pose, pose) and entry.faces):
            return False
        return any(map(eq, seen.aligned_with(pose).faces or (), entry.faces))

    @property
    def unlinked(self) -> list[Seen]:
        """The tracks that are no play's, in the order that they came."""
        taken = {seen.id for seen in self.seen.values()}
        return sorted((s for s in self._scene.tiles.values() if s.id not in taken), key=lambda s: s.since)

    @property
    def unplayed(self) -> list[Seen]:
        """Those, less the hidden ones that have most likely been moved or swept away."""
        began = min((s.since for s in self.seen.values()), default=0.0) - LEAD_SECONDS
        return [
            s for s in self.unlinked if not (s.sighting.hidden and (s.since < began or s.id in self._linked))
        ]

    def link(self, move: int, seen: Seen) -> None:
        at = self._scene.snapshot.at or 0
        self.readings.setdefault(move, Readings(seen, at, at)).add(seen, at)
        self._tracks[move], self.seen[move] = seen.id, seen
        self._linked[seen.id] = move
        if not seen.sighting.hidden or move not in self.poses:
            self._place(move, seen.pose)
            self._in_view[move] = self._fixed[move]

    def turn_toward(self, lead: Entry, half: int, joining: Seen) -> None:
        """A double's halves are alike in the log, so the one it names becomes the one that was joined."""
        seen = self.seen.get(lead.id) if lead.ruling.tile and lead.ruling.tile.is_double else None
        between = touches(joining.pose, seen.pose) if seen else []
        if seen and between and between[0].other_half != half:
            self.link(lead.id, seen.turned())
            self._place(lead.id, seen.turned().pose)

    def unlink(self, move: int) -> None:
        self.seen.pop(move, None)

    def _note_copies(self) -> None:
        plain = [seen for seen in self.unlinked if seen.is_proven and not seen.sighting.hidden]
        self._copies = {pair for pair in self._copies if pair[1] in self._scene.tiles} | {
            (move, other.id)
            for other in plain
            for move, seen in self.seen.items()
            if seen.tile == other.tile and self.is_in_view(move)
        }

    def _last_pose(self, entry: Entry) -> Pose | None:
        if fixed := self._fixed.get(entry.id):
            return self._on_table(fixed)
        return entry.pose and self._scene.on_table(entry.pose)

    def _on_table(self, fixed: Pose) -> Pose:
        to_fixed = self._scene.snapshot.to_fixed
        return self._scene.on_table((to_fixed.back(fixed[0]), to_fixed.back(fixed[1])))

    def _place(self, move: int, pose: Pose) -> None:
        first, second = map(self._scene.snapshot.to_fixed.forward, self._scene.in_pixels(pose))
        self.poses[move], self._fixed[move] = pose, (first, second)

    def _follow_the_slide(self, unseen: list[Entry], free: list[Seen]) -> None:
        """If tiles turn up after one motion, those that are not in view have most likely made it too."""
        at, lain = self._scene.snapshot.at or 0, {e.id: self._last_seen(e.id) for e in unseen}
        self._slides = {
            m: slide
            for m, slide in self._slides.items()
            if m in self.poses and 0 < at - slide[1] < SLIDE_SECONDS
        }
        moves = [
            (lain[entry.id], _in_order(entry, seen, lain[entry.id]).pose)
            for entry in unseen
            if entry.is_laid
            for seen in self._may_be(entry, free)
        ]
        earlier = [(self._on_table(pose), self.poses[move]) for move, (pose, _) in self._slides.items()]
        self.carried = _common_motion(moves + earlier) if moves else Motion()
        for move in lain.keys() - self._slides.keys() if self.carried != Motion() else ():
            self._place(move, self.carried.carry(lain[move]))

    def _last_seen(self, move: int) -> Pose:
        return self._on_table(self._in_view[move]) if move in self._in_view else self.poses[move]

    def _may_be(self, entry: Entry, free: list[Seen]) -> list[Seen]:
        later = (
            s for s in free if s.id > self._tracks.get(entry.id, 0) or self._linked.get(s.id) == entry.id
        )
        same = [s for s in later if s.tile == entry.ruling.tile and (entry.id, s.id) not in self._copies]
        return [s for s in same if all(s.id != other.id for other in self.seen.values())]

    def _find_again(self, entry: Entry, now: Position, free: list[Seen]) -> None:
        last, variant = self.poses.get(entry.id), now.game.variant
        choices = [_in_order(entry, seen, last or seen.pose) for seen in self._may_be(entry, free)]
        if last is None:
            # It was tapped in, and may still lie in an open hand.
            others = [seen.pose for seen in self.seen.values()]
            choices = [seen for seen in choices if not others or any(touches(seen.pose, o) for o in others)]
        else:
            has_twins = variant.any_pack or variant.supply.get(Tile.of(entry.faces), 0) > 1
            if entry.id in self.seen:
                choices = [seen for seen in choices if shift_between(seen.pose, last) < SLID_HALVES]
            away = {seen: dist(middle_of(seen.pose), middle_of(last)) for seen in choices}
            near = (
                s
                for s in choices
                if away[s] < TWIN_HALVES
                or not (has_twins or (entry.is_laid and self._is_stray(entry, now, s)))
            )
            choices = sorted(near, key=away.__getitem__)
        if choices:
            if entry.id in self._in_view and entry.is_laid:
                self._slides[entry.id] = self._in_view[entry.id], self._scene.snapshot.at or 0
            self.link(entry.id, self._facing_its_join(entry, choices[0]))
            self.found_again.add(entry.id)
            self.moved.add(entry.id)

    def _is_stray(self, entry: Entry, now: Position, seen: Seen) -> bool:
        """A laid tile is not taken to have moved far, to something that is in doubt or lies by itself."""
        if seen.is_just_laid or seen.is_faint or seen.may_be_a_pattern:
            return True
        children = [each for each in now.laid if each.join and each.join.on == entry.id]
        parents = [each for each in now.laid if entry.join and entry.join.on == each.id]
        company = {each.ruling.tile for each in (children + parents if children else now.laid)} - {seen.tile}
        return bool(company) and not any(
            other.tile in company and dist(middle_of(other.pose), middle_of(seen.pose)) < JOINED_HALVES
            for other in self._scene.tiles.values()
        )

    def _facing_its_join(self, entry: Entry, seen: Seen) -> Seen:
        """A double's halves are alike, so its first is whichever touches the tile that it joined."""
        parent = self.poses.get(entry.join.on) if entry.join and seen.faces == seen.turned().faces else None
        between = touches(seen.pose, parent) if parent else []
        return seen.turned() if between and between[0].half == 1 else seen


def _in_order(entry: Entry, seen: Seen, last: Pose) -> Seen:
    seen = seen.aligned_with(last)
    return seen if seen.faces == entry.faces else seen.turned()


def _common_motion(moves: Iterable[tuple[Pose, Pose]]) -> Motion:
    """No motion, unless one explains two or more of these moves, and most of them."""
    moves = list(moves)

    def explained(motion: Motion) -> list[tuple[Pose, Pose]]:
        return [each for each in moves if shift_between(motion.carry(each[0]), each[1]) < TOGETHER_HALVES]

    # One tile says little about the turn; its neighbours then say more.
    guesses = (explained(Motion.fitting(explained(Motion.fitting([each])))) for each in moves[:8])
    best = max(guesses, key=len, default=[])
    return Motion.fitting(best) if len(best) >= max(2, len(moves) / 2) else Motion()
