"""All the tiles on the table: each reading goes to the track at its place, or starts one."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from math import inf

import numpy as np

from referee.values import ENOUGH_VIEWS, Reach, Sighting, TileSet
from vision.reader.quads import mapped
from vision.tracker.absence import colour_at, has_gone
from vision.tracker.appearance import Likeness
from vision.tracker.hands import withdrawal
from vision.tracker.occlusion import Fingers
from vision.tracker.table_plane import not_side_by_side
from vision.tracker.track import State, Track
from vision.tracker.view import View

DOUBTFUL_VIEWS = 3
"""To confirm a tile that is unsure, or that lies where another is thought to."""
SWEPT_SECONDS = 6.0
"""One that has been out of sight for longer was most likely swept away."""
FINGERED_CONFIDENCE = 0.75
RELAID_SECONDS = 3.0
ENDED_KEPT, ENDED_SECONDS = 8, 8.0
CHECK_SECONDS = 3.0
TOGETHER_SECONDS = 0.4
YOUNG_SECONDS = 1.8
TENTATIVE_SECONDS = 1.0
HIDDEN_SECONDS = 120.0


class Tracks:
    def __init__(self, tile_set: TileSet | None) -> None:
        self._tracks: list[Track] = []
        self._fingers = Fingers()
        self._ended: deque[Track] = deque(maxlen=ENDED_KEPT)
        """The latest of those that were traced."""
        copies = Counter(tile_set.tiles if tile_set and not tile_set.repeats else ())
        self._unique = {tile for tile, count in copies.items() if count == 1}

    def __iter__(self) -> Iterator[Track]:
        return iter(tuple(self._tracks))

    def having(self, *states: State) -> list[Track]:
        return [track for track in self._tracks if track.state in states]

    @property
    def confirmed(self) -> list[Track]:
        return self.having(State.VISIBLE, State.HIDDEN)

    @property
    def settled(self) -> list[Track]:
        """Those that there is no call to look for again."""
        seen = (track for track in self._tracks if track.likeness is Likeness.SAME)
        return [track for track in seen if track.state is State.TENTATIVE or track.evidence.is_sure]

    @property
    def accounted_for(self) -> list[Track]:
        """Those, and the ones that look a little different, which are read again where they are."""
        return [
            *self.settled,
            *(each for each in self.having(State.HIDDEN) if each.likeness is Likeness.SIMILAR),
        ]

    @property
    def displaced(self) -> dict[Track, Track]:
        """The hidden ones that have turned up elsewhere, and not one at a time as a hand lays them."""
        twins = {track: twin for track in self.having(State.HIDDEN) for twin in self.twins_of(track)}
        return {
            track: twin
            for track, twin in twins.items()
            if not twin.reach
            or sum(abs(each.since - twin.since) < TOGETHER_SECONDS for each in twins.values()) > 1
        }

    def check(self, view: View) -> None:
        """Compare the faces of those that anything has moved over, and now and then of the rest."""
        for track in self:
            moved_at = view.motion.last_moved(track.points(view.fixed_to_steady)[:2])
            due = view.at if view.at < track.since + YOUNG_SECONDS else view.at - CHECK_SECONDS
            due = view.at if track.state is State.TENTATIVE else due
            if track.checked_at < due or track.checked_at <= moved_at:
                track.check(view)

    def take(self, readings: Sequence[Sighting], view: View) -> None:
        for seen in readings:
            near = [track for track in reversed(self._tracks) if track.is_near(seen, view)]
            known = (each.points(view.from_fixed)[2:] for each in near if each.likeness is Likeness.SAME)
            also_read = (np.array(each.outline) for each in readings if each is not seen and not each.unsure)
            if self._fingers.lie_on(seen, view, chain(known, also_read)):
                if not (_is_in_a_row(seen, near, view) and self._fingers.have_stayed_on(seen, view)):
                    continue
                seen = replace(seen, confidence=min(seen.confidence, FINGERED_CONFIDENCE), unsure=True)
            if not any(track.take(seen, view) for track in near):
                new = Track(seen, view)
                if not any(new.overlaps(track) for track in self.settled):
                    self._tracks.append(new)

    def remove(self, tracks: Iterable[Track]) -> None:
        gone = set(tracks)
        self._ended.extend(track for track in self._tracks if track in gone and track.was_traced)
        self._tracks = [track for track in self._tracks if track not in gone]

    def drop(self, track: Track, view: View) -> None:
        """End one that was never confirmed. If it shows again, it was laid when it was first seen."""
        if track.evidence.is_sure:
            self._trace(track, view)
        self.remove([track])

    def age(self, view: View, table_in_view: bool) -> None:
        """Confirm the tracks that have held still, and end those whose tiles are not there."""
        for track in self.having(State.TENTATIVE):
            if track not in self._tracks or track.since == view.at:
                continue
            if track.likeness is Likeness.SAME:
                self._confirm_if_due(track, view)
            elif (
                track.was_covered and len(track.evidence) == 1
            ) or view.at > track.seen_at + TENTATIVE_SECONDS:
                self.drop(track, view)
        match self.having(State.VISIBLE):
            # Of a layout that was swept away, one tile comes back alone only to lead from its old place.
            case [alone] if alone.returned_at == view.at > alone.hidden_at + SWEPT_SECONDS:
                self.remove([alone])
                self._tracks.append(Track(alone.sighting(view.from_fixed), view))
        # If all that shows has come since, the table was swept, and the same tile may be laid there again.
        oldest = min((track.since for track in self.having(State.VISIBLE)), default=-inf)
        self.remove(
            track
            for track in self.having(State.HIDDEN)
            if view.at > track.seen_at + HIDDEN_SECONDS
            or (table_in_view and track.hidden_at + SWEPT_SECONDS < view.at and track.hidden_at + 1 < oldest)
            or any(twin.evidence.agreeing >= ENOUGH_VIEWS for twin in self.twins_of(track))
            or (table_in_view and has_gone(track, self._tracks, view))
        )

    def take_survey(self, readings: Sequence[Sighting], view: View) -> None:
        """In a photo, a tile that is surely read as another, and does not look the same, has been swapped."""
        for seen in readings:
            for track in self.having(State.HIDDEN) if view.frame.photo and not seen.unsure else ():
                track.was_covered |= track.is_near(seen, view)
        self.take(readings, view)

    def settle_photo(self) -> None:
        """A photo is the only view of its table, and has no hands in it."""
        for track in self.having(State.TENTATIVE):
            self._confirm(track)
        self.remove(track for track in self.having(State.HIDDEN) if track.likeness is Likeness.OTHER)

    def confirm_the_sure(self, view: View) -> None:
        """Without waiting for the next frame."""
        for track in self.having(State.TENTATIVE):
            self._confirm_if_due(track, view)

    def twins_of(self, track: Track) -> list[Track]:
        """Later tracks that are surely the same tile, of which the set has only one."""
        tile = track.evidence.tile
        same = (other for other in self._tracks if other.id > track.id and other.evidence.tile == tile)
        return [other for other in same if other.evidence.is_sure and tile in self._unique]

    def _confirm_if_due(self, track: Track, view: View) -> None:
        rivals = [other for other in self.confirmed if other.overlaps(track)]
        if any(other.state is State.VISIBLE and not track.evidence.is_sure for other in rivals):
            return self.remove([track])
        if any(other in self.settled for other in rivals):
            return self.remove([track])
        self._trace(track, view)
        lately = (other for other in rivals if view.at < other.seen_at + SWEPT_SECONDS)
        is_contested = any(other.evidence.tile != track.evidence.tile for other in lately)
        if len(track.evidence) >= DOUBTFUL_VIEWS or (track.evidence.is_sure and not is_contested):
            self._confirm(track)
        return None

    def _trace(self, track: Track, view: View) -> None:
        """Once for each, find the hand that left it."""
        if track.was_traced:
            return
        track.was_traced, outline = True, track.points(view.fixed_to_steady)[2:]
        rivals = [other for other in self.confirmed if other.overlaps(track)]
        ended = [
            each for each in self._ended if view.at < each.seen_at + ENDED_SECONDS and each.overlaps(track)
        ]
        replaces = any(each.evidence.is_settled for each in (*rivals, *ended))
        if hand := withdrawal(view.motion.until(track.seen_at), outline, replaces):
            shoulders = mapped(hand.shoulders, np.linalg.inv(view.fixed_to_steady)).tolist()
            track.note_uncovering(hand.at)
            track.reach = Reach(tuple((x, y) for x, y in shoulders), tuple(hand.chances.tolist()))
            track.table_colour = colour_at(view.motion.background, outline)
        for glimpse in (
            each for each in ended if each.state is State.TENTATIVE and each.reach and not replaces
        ):
            if (
                set(glimpse.evidence.faces or ()) & set(track.evidence.faces or ())
                and glimpse.since < track.since
            ):
                track.since, track.reach, track.table_colour = (
                    glimpse.since,
                    glimpse.reach,
                    glimpse.table_colour,
                )
        if rival := next(iter(rivals), None):
            track.table_colour = rival.table_colour
            # One that was marked or slid before it could be read was laid by the earlier arm.
            if rival.reach and not rival.evidence.is_settled and view.at < rival.since + RELAID_SECONDS:
                track.reach = rival.reach

    def _confirm(self, track: Track) -> None:
        self.remove(other for other in self._tracks if other is not track and other.overlaps(track))
        track.state = State.VISIBLE


def _is_in_a_row(seen: Sighting, near: list[Track], view: View) -> bool:
    """Whether it lies beside another as in a shown hand, and has not been read for sure itself."""
    there = [each for each in near if each.is_at(seen, view)]
    others = [each.sighting(view.from_fixed) for each in near if each not in there]
    return not any(each.evidence.is_sure for each in there) and seen not in not_side_by_side([seen, *others])
