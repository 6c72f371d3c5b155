"""What people do at the table with their hands, move by move, written down as scenes and visits."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from random import Random

from dominoref.simulator.habits import Habits
from dominoref.simulator.room import NoRoomError, Room, gap_between
from dominoref.simulator.script import Glint, Hub, Lie, Piece, Scene, Stance, Visit, middle, turn_by
from referee.values import Faces
from vision.drawing.arms import Grip

REACH_SECONDS = 0.45
LEAVE_SECONDS = 0.35
SHOULDER_ASIDE_HALVES = 3.0
ASKEW_DEGREES = 6.0
STANDING_AT_MOST = 10
"""More tiles than this are held, out of view."""
SHOWN_CLEARANCE_HALVES = 1.0
LOOSE_TILES = 30
BESIDE_HALVES = 2.8
"""From a tile to where a hand that stays beside it seems to be laying another."""
ARM_CLEARANCE_HALVES = 3.0
CUP_CLEARANCE_HALVES = 3.0
MARKER_HALVES = 2.0
"""A marker this near a new tile is picked up as it is laid."""
RUN_SECONDS = 0.3
SEEN_SECONDS = 1.0
"""A long glint spares a tile's first second. Otherwise nothing at all could tell it from a foul."""

Stop = tuple[complex, float]
"""A place, and the seconds that the hand stays there."""


class Tabletop:
    def __init__(self, room: Room, habits: Habits, rng: Random) -> None:
        self._room, self._habits, self._rng = room, habits, rng
        self.now = 1.0
        self.scenes = [Scene(0.0)]
        self.visits: list[Visit] = []
        self.glints: list[Glint] = []
        self.gaps: list[tuple[float, float]] = []
        self._faces: list[Faces] = []
        self._pieces: dict[int, Piece] = {}
        self._layout: dict[int, tuple[Lie, complex]] = {}
        """Each laid tile's place if it lay square, and how far it is turned from that."""
        self._slide: tuple[complex, complex] = (0, 1)
        self._hands: Mapping[int, list[int]] = {}
        self._hub: Hub | None = None
        self._markers: dict[int, complex] = {}
        self.shoulders = {
            seat: place + room.outward(place) * 1j * rng.choice([-1, -1, -1, 1]) * SHOULDER_ASIDE_HALVES
            for seat, place in room.seats.items()
        }

    def fork(self) -> "Tabletop":
        """A copy on which to try a round."""
        fork = copy(self)
        fork.scenes, fork.visits = list(self.scenes), list(self.visits)
        fork.glints, fork.gaps = list(self.glints), list(self.gaps)
        return fork

    def wait(self, shortest: float, longest: float) -> None:
        self.now += self._rng.uniform(shortest, longest) * self._habits.pace

    def lie_about(self, faces: Sequence[Faces]) -> None:
        """The set is tipped out face up, and nobody plays for a while."""
        rng, self._faces = self._rng, list(faces)
        for number in rng.sample(range(len(faces)), min(LOOSE_TILES, len(faces))):
            along = 0.5 * turn_by(rng.uniform(0, 360))
            lying = [half for piece in self._pieces.values() for half in piece.lie]
            lies = ((place - along, place + along) for place in (self._somewhere() for _ in range(200)))
            if lie := next(
                (each for each in lies if all(abs(a - b) > 1.4 for a in each for b in lying)), None
            ):
                self._put(number, lie, Stance.FACE_UP)
        self.scenes = [Scene(0.0, tuple(self._pieces.values()))]
        self.wait(2, 3)
        self._visit(1, [(self._somewhere(), 0.6)], Grip.POINTING)
        self.wait(2, 3)
        self.shuffle(1)

    def deal(
        self,
        faces: Sequence[Faces],
        hands: dict[int, list[int]],
        stock: Sequence[int],
        chain: Sequence[int] = (),
        hub: Hub | None = None,
    ) -> None:
        """Pieces are numbered as in `faces`. The `chain` lies face up at the side, in place of the stock."""
        self._faces, self._pieces, self._layout = list(faces), {}, {}
        self._hands, self._hub, self._markers = hands, hub, {}
        self._slide = (0, turn_by(self._rng.uniform(-3, 3) * self._habits.sloppiness))
        for number, lie in zip(chain, self._room.side_places(), strict=False):
            self._put(number, lie, Stance.FACE_UP)
        for number, lie in zip(() if self._pieces else stock, self._room.stock_places(), strict=False):
            self._put(number, lie, Stance.FACE_DOWN)
        for seat, hand in hands.items():
            self._take_in_hand(seat, hand)
        if not self.visits:
            self._change(0.0)
            return
        began = self.now
        for seat in hands:
            self.now = began + self._rng.uniform(0, 0.2)
            (taken,) = self._visit(seat, [(self._somewhere() / 3, 0.5)], grip=Grip.SPREAD)
        self._change(taken)
        self.wait(1.2, 1.8)

    def lay(
        self, seat: int, number: int, faces: Faces, lie: Lie, instead_of: int | None = None, run: bool = False
    ) -> float:
        """Put a tile down, or turn it round where it lies. The answer is when.

        In a `run`, the hand has brought all its tiles, and goes straight on from the last.
        """
        rng, place = self._rng, self._slid(middle(lie))
        stops: list[Stop] = [(place, rng.uniform(0.3, 0.6))]
        if instead_of is not None:
            stops.insert(0, (middle(self._pieces[instead_of].lie), 0.3))
        held = self._pieces.get(number) if number not in self._layout else None
        if run:
            times = [self._go_on_to(place)]
        else:
            self._make_way(seat, place)
            times = self._visit(seat, [(middle(held.lie), 0.1), *stops] if held else stops)
        if held:
            del self._pieces[number]
            self._change(times[0])
        if instead_of is not None:
            self._lift(instead_of, times[-2])
        self._faces[number] = faces
        self._markers = {n: at for n, at in self._markers.items() if abs(at - middle(lie)) > MARKER_HALVES}
        self._layout[number] = (
            lie,
            turn_by(self._rng.uniform(-1, 1) * ASKEW_DEGREES * self._habits.sloppiness),
        )
        self._place_layout([number])
        self._change(times[-1])
        if rng.random() < self._habits.glint:
            self._glint(number, times[-1], self.now - LEAVE_SECONDS + rng.uniform(0.3, 0.9))
        return times[-1]

    def linger(self) -> None:
        """The hand that has just laid a tile stays beside it, while the next player goes on."""
        visit = self.visits[-1]
        left, place = visit.stops[-1]
        beside = place + BESIDE_HALVES * (visit.shoulder - place) / abs(visit.shoulder - place)
        stays = ((left + 0.25, beside), (left + self._rng.uniform(1.5, 4), beside))
        self.visits[-1] = replace(visit, stops=(*visit.stops, *stays), ended=stays[-1][0] + LEAVE_SECONDS)

    def mark(self, seat: int, places: Mapping[int, complex]) -> None:
        """Put a marker on each of these trains that has none."""
        for train in sorted(places.keys() - self._markers.keys()):
            (left,) = self._visit(seat, [(self._slid(places[train]), 0.3)])
            self._markers = self._markers | {train: places[train]}
            self._change(left)

    def take_back(self, seat: int, number: int) -> None:
        (lifted,) = self._visit(seat, [(middle(self._pieces[number].lie), 0.3)])
        self._lift(number, lifted)
        self._return_to_hand(seat, [number])

    def draw(self, seat: int, numbers: Sequence[int]) -> None:
        lying = [self._pieces.pop(number) for number in numbers if number in self._pieces]
        if lying:
            self._change(self._visit(seat, [(middle(lying[0].lie), 0.3 + 0.1 * len(numbers))])[0])
        self._return_to_hand(seat, numbers)
        self.wait(0.3, 0.7)

    def knock(self, seat: int) -> None:
        if self._rng.random() < 0.3:
            self._visit(seat, [(self._before(seat, 4.5), 0.3)])
        self.wait(0.2, 0.6)

    def show(self, seat: int, numbers: Sequence[int]) -> None:
        """Turn a hand face up in front of its seat."""
        self.clear_the_way(seat)
        if not self._habits.open_hands:
            for number in numbers:
                self._pieces.pop(number, None)
        hidden = [number for number in numbers if number not in self._pieces]
        for number in hidden:
            self._put(number, self._free_place(seat), Stance.FACE_UP)
        if hidden:
            self._change(self._visit(seat, [(self._before(seat, 3.5), 0.5)], grip=Grip.SPREAD)[0])
            self.wait(-0.6, 0.8)

    def cut_for_first(self, cards: dict[int, int]) -> None:
        """Each seat turns up a card of the pile, and they are all put back."""
        before = dict(self._pieces)
        for seat, number in cards.items():
            self._put(number, self._free_place(seat), Stance.FACE_UP)
            self._change(self._visit(seat, [(middle(self._pieces[number].lie), 0.3)])[0])
        self.wait(1.0, 1.5)
        began = self.now
        for seat, number in cards.items():
            self.now = began
            (taken,) = self._visit(seat, [(middle(self._pieces[number].lie), 0.3)])
        self._pieces = before
        self._change(taken)
        self.wait(1.0, 1.5)

    def shuffle(self, seat: int) -> None:
        """Turn everything face down, a part at a time, and stir it in the middle."""
        rng = self._rng
        self._hands = {}
        self.clear_the_way(seat)
        times = self._visit(seat, [(self._somewhere() * 0.7, 0.15) for _ in range(4)], grip=Grip.SPREAD)
        numbers = sorted(self._pieces, key=lambda number: self._pieces[number].lie[0].real)
        for number in numbers[: len(numbers) // 2]:
            self._pieces[number] = replace(self._pieces[number], stance=Stance.FACE_DOWN)
        self._change(times[0])
        heap = sorted((complex(x * 1.9, y * 2.3) for x in range(-8, 9) for y in range(-4, 5)), key=abs)
        self._pieces, self._layout, self._hub, self._markers = {}, {}, None, {}
        for number, place in zip(range(len(self._faces)), heap, strict=False):
            along = 0.5j * turn_by(rng.uniform(-25, 25))
            self._put(number, (place - along, place + along), Stance.FACE_DOWN)
        self._change(times[2])
        self.wait(0.8, 1.5)

    def fidget(self, seat: int) -> None:
        """Whatever else happens before a seat's turn. None of it is a move."""
        rng, habits, scene = self._rng, self._habits, self.scenes[-1]
        if rng.random() < habits.glint:
            began = self.now + SEEN_SECONDS
            self._glint(rng.choice(list(self._layout)[-3:]), began, began + rng.uniform(1, 3))
        if self.now < self.visits[-1].ended:
            return
        if rng.random() < habits.idle_reach:
            self._visit(seat, [(self._somewhere(), rng.uniform(0.2, 1.2))], Grip.POINTING)
            self.wait(0.6, 1.0)
        if rng.random() < habits.line_bump:
            self._straighten(seat)
        if rng.random() < habits.camera_bump:
            shift = cmath.rect(rng.uniform(0.15, 0.5), rng.uniform(0, math.tau))
            self._upset(replace(self.scenes[-1], camera_shift=shift, camera_turn=turn_by(rng.uniform(-1, 1))))
        if rng.random() < habits.light_change:
            lamp = self._somewhere() if scene.lamp is None else None
            sun = rng.choice([None, None, self._somewhere() / 3])
            self._upset(replace(self.scenes[-1], lamp=lamp, sun=sun, flicker=rng.choice([0, 0.04, 0.1])))
        if rng.random() < habits.cup and scene.cup is None:
            self._put_down_a_cup(rng.choice(list(self._room.seats)))
        if rng.random() < habits.camera_away and not (self.gaps and self.gaps[-1][1] > self.now):
            self.wait(0.8, 1.2)
            self.gaps.append((self.now, self.now + rng.uniform(2, 7)))
            self._upset(replace(self.scenes[-1], upside_down=scene.upside_down ^ (rng.random() < 0.5)))

    def wait_for_the_camera(self) -> None:
        """A foul or a shown hand that comes and goes while it is away leaves nothing to judge."""
        if self.gaps and self.gaps[-1][1] + 1 > self.now:
            self.now = self.gaps[-1][1] + 1

    def clear_the_way(self, seat: int) -> None:
        if (cup := self.scenes[-1].cup) is not None:
            (taken,) = self._visit(seat, [(cup, 0.3)])
            self.scenes.append(replace(self.scenes[-1], at=max(taken, self.scenes[-1].at), cup=None))

    def _put_down_a_cup(self, seat: int) -> None:
        lying = [half for piece in self._pieces.values() for half in piece.lie]
        places = (self._somewhere() for _ in range(20))
        if place := next((p for p in places if gap_between(p, lying) > CUP_CLEARANCE_HALVES - 1), None):
            (left,) = self._visit(seat, [(place, 0.4)])
            self.scenes.append(replace(self.scenes[-1], at=max(left, self.scenes[-1].at), cup=place))

    def _make_way(self, seat: int, place: complex) -> None:
        """Nobody lays a tile under a cup, or under an arm that is staying where it is."""
        cup = self.scenes[-1].cup
        if cup is not None and abs(cup - place) < CUP_CLEARANCE_HALVES:
            self.clear_the_way(seat)
        for visit in self.visits[-4:]:
            tip = visit.stops[-1][1]
            along = min(max(((place - tip) / (visit.shoulder - tip)).real, 0), 1)
            if abs(place - tip - along * (visit.shoulder - tip)) < ARM_CLEARANCE_HALVES:
                self.now = max(self.now, visit.stops[-1][0])

    def _glint(self, number: int, began: float, ended: float) -> None:
        if faces := self._faces[number]:
            half = self._rng.randrange(2)
            wrong = faces[half] + (
                self._rng.choice([-1, 1]) if 0 < faces[half] < 6 else 1 - 2 * bool(faces[half])
            )
            self.glints.append(
                Glint(number, (wrong, faces[1]) if half == 0 else (faces[0], wrong), began, ended)
            )

    def _straighten(self, seat: int) -> None:
        """Square the tiles up, which also slides the whole layout a little."""
        rng = self._rng
        self.clear_the_way(seat)
        touched = middle(self._pieces[rng.choice(list(self._layout))].lie)
        (pushed,) = self._visit(seat, [(touched, 0.6)], grip=Grip.SPREAD)
        self._layout = {number: (lie, twist**0.3) for number, (lie, twist) in self._layout.items()}
        self._slide = complex(rng.uniform(-0.8, 0.8), rng.uniform(-0.4, 0.4)), turn_by(rng.uniform(-2, 2))
        self._place_layout(self._layout)
        self._change(pushed)
        self.wait(0.9, 1.4)

    def _upset(self, scene: Scene) -> None:
        self.scenes.append(replace(scene, at=self.now))
        self.wait(0.8, 1.5)

    def _visit(self, seat: int, stops: Sequence[Stop], grip: Grip = Grip.CLOSED) -> list[float]:
        """Move the clock on to when the arm has left. The answer is the middle of each stay."""
        pace = self._habits.pace
        # Nobody has a second right arm: one that is resting on the table is first taken away.
        self.now = max([self.now, *(visit.ended for visit in self.visits[-12:] if visit.seat == seat)])
        began, stays = self.now, []
        path: list[tuple[float, complex]] = []
        for place, seconds in stops:
            arrived = self.now + REACH_SECONDS * pace * (0.7 if path else 1)
            self.now = arrived + seconds * pace
            path += [(arrived, place), (self.now, place)]
            stays.append((arrived + self.now) / 2)
        self.now += LEAVE_SECONDS * pace
        self.visits.append(Visit(seat, self.shoulders[seat], began, tuple(path), self.now, grip))
        return stays

    def _go_on_to(self, place: complex) -> float:
        visit = self.visits[-1]
        left, seconds = visit.stops[-1][0], RUN_SECONDS * self._habits.pace
        self.now = left + seconds + LEAVE_SECONDS
        stays = (left + seconds / 2, place), (left + seconds, place)
        self.visits[-1] = replace(visit, stops=(*visit.stops, *stays), ended=self.now)
        return left + 0.75 * seconds

    def _change(self, at: float) -> None:
        last, hub = self.scenes[-1], self._hub
        hub = hub and replace(hub, middle=self._slid(hub.middle), along=hub.along * self._slide[1])
        markers = tuple((train, self._slid(place)) for train, place in self._markers.items())
        pieces = tuple(self._pieces.values())
        down = {piece.number for piece in pieces if piece.stance is Stance.FACE_UP}
        hands = tuple(tuple(self._faces[n] for n in hand if n not in down) for hand in self._hands.values())
        scene = replace(last, at=max(at, last.at), pieces=pieces, hands=hands, hub=hub, markers=markers)
        self.scenes.append(scene)

    def _put(self, number: int, lie: Lie, stance: Stance) -> None:
        self._pieces[number] = Piece(number, self._faces[number], lie, stance)

    def _lift(self, number: int, at: float) -> None:
        del self._pieces[number], self._layout[number]
        self._change(at)

    def _return_to_hand(self, seat: int, numbers: Sequence[int]) -> None:
        if placed := self._take_in_hand(seat, numbers):
            self._change(self._visit(seat, [(placed[0], 0.15)])[0])

    def _take_in_hand(self, seat: int, numbers: Sequence[int]) -> list[complex]:
        if self._habits.open_hands:
            for number in numbers:
                self._put(number, self._free_place(seat, rows=1), Stance.FACE_UP)
        elif self._habits.hands_on_table:
            rack = self._room.rack_places(seat)[:STANDING_AT_MOST]
            for number, lie in zip(numbers, self._free(rack), strict=False):
                self._put(number, lie, Stance.STANDING)
        return [middle(self._pieces[number].lie) for number in numbers if number in self._pieces]

    def _free_place(self, seat: int, rows: int = 3) -> Lie:
        for lie in self._free(self._room.hand_places(seat, rows)):
            along = (lie[1] - lie[0]) / 2 * self._rng.choice([-1, 1]) * turn_by(self._rng.uniform(-2, 2))
            return middle(lie) - along, middle(lie) + along
        raise NoRoomError

    def _free(self, places: Iterable[Lie]) -> Iterable[Lie]:
        laid = [half for number in self._layout for half in self._pieces[number].lie]
        lying = [half for piece in self._pieces.values() for half in piece.lie]
        return (
            lie
            for lie in places
            if all(gap_between(h, lying) > 0 and gap_between(h, laid) > SHOWN_CLEARANCE_HALVES for h in lie)
        )

    def _place_layout(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            lie, twist = self._layout[number]
            along = (lie[1] - lie[0]) / 2 * twist
            self._put(
                number, (self._slid(middle(lie) - along), self._slid(middle(lie) + along)), Stance.FACE_UP
            )

    def _slid(self, place: complex) -> complex:
        shift, turn = self._slide
        return place * turn + shift

    def _before(self, seat: int, depth: float) -> complex:
        place = self._room.seats[seat]
        return place - depth * self._room.outward(place)

    def _somewhere(self) -> complex:
        extent = self._room.extent
        return complex(self._rng.uniform(-0.6, 0.6) * extent.real, self._rng.uniform(-0.5, 0.5) * extent.imag)
