"""A table that a test lays tiles on, with a watcher looking at it.

Places are complex numbers in half-tile widths from the picture's middle, x right and y down.
"""

from dataclasses import replace
from itertools import count

from referee.live.table import Table
from referee.live.watching import Watcher
from referee.records.events import Amended, Amendment, Moved
from referee.rules.notation import read_faces
from referee.values import ENOUGH_VIEWS, Guess, Homography, Plane, Reach, Sighting, Snapshot, Tile
from referee.variants import make_variant

SIZE, HALF_PIXELS = (1600, 1000), 40
RIGHT, LEFT, DOWN, UP = 1, -1, 1j, -1j
BOTTOM_EDGE, LEFT_EDGE, TOP_EDGE, RIGHT_EDGE = (800, 1000), (0, 500), (800, 0), (1600, 500)
IDS = count(1)


class Evening:
    def __init__(self, variant="double-six", players=2, *, can_ask=True, photos=False, table=None, **options):
        self.table = table or Table()
        if not self.table.game_id:
            self.table.start(make_variant(variant, {"draws": "untold", **options}), players)
        self.watcher = Watcher(self.table, can_ask=can_ask)
        self.lying = {}
        self.slide, self.turn = 0, 1
        """How the camera has moved."""
        self._photos, self._at, self._events = photos, 0.0, []
        self.table.follow(self._events.append)

    @property
    def game(self):
        return self.table.state.now.game

    @property
    def questions(self):
        return self.table.view().questions

    def put(self, name, place, way=RIGHT, *, arm=None, maybe=None, **track):
        """The first half goes on `place`. With `maybe`, the reading is unsure and that is the next best;
        an arm then comes from no seat, unless one is given.
        """
        arm = arm or (LEFT_EDGE if maybe and not self._photos else None)
        self._at += bool(arm)
        reach = arm and Reach((arm,), (1.0,))
        seen = Sighting(
            None, ((0, 0), (0, 0)), (), id=next(IDS), since=self._at + 0.1, reach=reach, views=ENOUGH_VIEWS
        )
        self.lying[place] = seen, way
        return self.reread(place, name, maybe, **track)

    def reread(self, place, name, maybe=None, **track):
        """Later views of the same track."""
        guesses = (Guess(read_faces(maybe), 0.4),) if maybe else ()
        reading = {"confidence": 0.55 if maybe else 1.0, "unsure": bool(maybe), "alternatives": guesses}
        return self.change(place, **{"faces": read_faces(name), **reading, **track})

    def change(self, *places, **track):
        for place in places or self.lying:
            seen, way = self.lying[place]
            self.lying[place] = replace(seen, **track), way
        return self

    def lift(self, *places):
        for place in places or list(self.lying):
            del self.lying[place]
        return self

    def hand(self, names, place, step=1.05, way=DOWN):
        for index, name in enumerate(names.split()):
            self.put(name, place + index * step, way)
        return self

    def play_line(self, names, start=0, arms=()):
        """Lay these from left to right, with a look after each. They are all expected to be legal."""
        for index, name in enumerate(names.split()):
            said = self.put(name, start + 2 * index, arm=arms[index % len(arms)] if arms else None).look()
            assert said[-1].endswith(str(Tile.of(read_faces(name)))), said
        return self

    def look(self, seconds=1.0, **changes):
        """What the referee said of one view."""
        self._at += seconds
        sightings = tuple(self._sighting(place, *rest) for place, rest in self.lying.items())
        turn = 1 / self.turn
        shift = complex(*SIZE) / 2 * (1 - turn) - self.slide * HALF_PIXELS * turn
        to_fixed = Homography((turn.real, -turn.imag, shift.real, turn.imag, turn.real, shift.imag, 0, 0, 1))
        snapshot = Snapshot(sightings, SIZE, Plane.overhead(HALF_PIXELS), self._at, to_fixed=to_fixed)
        if self._photos:
            snapshot = replace(snapshot, at=None, photo=f"{self._at:.0f}.jpg")
        self.watcher.see(replace(snapshot, **changes))
        return self.said()

    def wait(self, seconds=9):
        return [line for _ in range(seconds) for line in self.look()]

    def restart(self):
        """A new watcher and a new tracker, which finds every tile afresh."""
        self.watcher = Watcher(self.table)
        for place in self.lying:
            self.change(place, id=next(IDS), since=self._at, reach=None)
        return self

    def finish(self):
        self.watcher.finish()
        return self.said()

    def said(self):
        said = [line for event in self._events for line in _lines(event)]
        self._events.clear()
        return said

    def pixel(self, place):
        place = (place * self.turn + self.slide) * HALF_PIXELS + complex(*SIZE) / 2
        return place.real, place.imag

    def _sighting(self, place, seen, way):
        corners = (place + way * to for to in (-0.5 - 0.5j, 1.5 - 0.5j, 1.5 + 0.5j, -0.5 + 0.5j))
        centres = (self.pixel(place), self.pixel(place + way))
        return replace(seen, centres=centres, outline=tuple(map(self.pixel, corners)))


def _lines(event):
    if isinstance(event, Amended) and event.how is not Amendment.MARK:
        yield f"{event.how} {event.entry.ruling.tile or event.entry.ruling.kind}"
    elif isinstance(event, Moved):
        ruling = event.entry.ruling
        if ruling.kind == "play":
            doubt = "?" if event.entry.seen.unsure else ""
            yield f"{ruling.seat or '-'} {ruling.tile}{doubt} {ruling.reason or ''}".strip()
        elif ruling.seat:
            yield " ".join(map(str, (ruling.seat, ruling.kind, *getattr(ruling.action, "tiles", ()))))
        for outcome in event.entry.outcomes:
            yield f"{outcome.kind} {list(outcome.scores)}"
