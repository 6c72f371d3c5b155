"""A table that a test lays tiles on, with a watcher looking at it.

Places are complex numbers in half-tile widths from the picture's middle, x right and y down.
"""

from dataclasses import replace

from referee.live.table import Table
from referee.live.watching import Watcher
from referee.records.events import Amended, Moved
from referee.rules.notation import read_faces
from referee.values import Guess, Plane, Reach, Sighting, Snapshot, Tile
from referee.variants import make_variant

SIZE, HALF_PIXELS = (1600, 1000), 40
RIGHT, LEFT, DOWN, UP = 1, -1, 1j, -1j
BOTTOM_EDGE, LEFT_EDGE, TOP_EDGE, RIGHT_EDGE = (800, 1000), (0, 500), (800, 0), (1600, 500)


class Evening:
    def __init__(self, variant="double-six", players=2, *, can_ask=True, photos=False, table=None, **options):
        self.table = table or Table()
        if not self.table.game_id:
            self.table.start(make_variant(variant, {"draws": "untold", **options}), players)
        self.watcher = Watcher(self.table, can_ask=can_ask)
        self.lying, self.faint = {}, set()
        self.slide, self.turn = 0, 1
        self._photos, self._at, self._reaches, self._events = photos, 0.0, [], []
        self.table.follow(self._events.append)

    @property
    def game(self):
        return self.table.state.now.game

    @property
    def questions(self):
        return self.table.view().questions

    def put(self, name, place, way=RIGHT, *, arm=None, maybe=None):
        """The first half goes on `place`. With `maybe`, the reading is unsure and that is the next best;
        an arm then comes from no seat, unless one is given, since an unsure tile with no arm is ignored.
        """
        self.lying[place] = (name, way, maybe)
        if arm or (maybe and not self._photos):
            self.reach(arm or LEFT_EDGE, place)
        return self

    def lift(self, *places):
        for place in places or list(self.lying):
            del self.lying[place]
        return self

    def reach(self, arm, place):
        self._at += 1
        self._reaches.append(Reach(arm, self.pixel(place), self._at - 1, self._at))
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
        snapshot = Snapshot(
            sightings, SIZE, Plane.overhead(HALF_PIXELS), self._at, None, tuple(self._reaches)
        )
        if self._photos:
            snapshot = replace(snapshot, at=None, photo=f"{self._at:.0f}.jpg")
        self._reaches = []
        self.watcher.see(replace(snapshot, **changes))
        return self.said()

    def look_until_sure(self):
        said = self.look()
        while self.watcher.wants_another_look:
            said += self.look(0.2)
        return said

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

    def _sighting(self, place, name, way, maybe):
        corners = (place + way * to for to in (-0.5 - 0.5j, 1.5 - 0.5j, 1.5 + 0.5j, -0.5 + 0.5j))
        centres = (self.pixel(place), self.pixel(place + way))
        seen = Sighting(read_faces(name), centres, tuple(map(self.pixel, corners)))
        if place in self.faint:
            return replace(seen, confidence=0.2, unsure=True)
        guesses = (Guess(read_faces(maybe), 0.4),) if maybe else ()
        return replace(seen, confidence=0.55, unsure=True, alternatives=guesses) if maybe else seen


def _lines(event):
    if isinstance(event, Amended):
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
