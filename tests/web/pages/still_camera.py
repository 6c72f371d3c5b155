"""A camera that shows one drawn picture, with no reader behind it: the test says what was seen."""

from referee.live import Status
from referee.live.state import Choice
from referee.messages import Message
from referee.rules import Contact, Play
from referee.values import Advice, Sighting, Snapshot, Tile
from vision.drawing.stage import Laid, Stage
from vision.photos import encode_jpeg

SIZE = (640, 360)
LEAD = Laid((5, 5), ((0, -0.5), (0, 0.5)))
MISFIT = Laid((3, 6), ((1, 0), (2, 0)))


class StillCamera:
    name = "Still"

    def __init__(self, server):
        self._stage = Stage.plain(SIZE, 60.0)
        self._jpeg = encode_jpeg(self._stage.draw([LEAD, MISFIT]))
        server.club.cameras["1"] = self
        self.attach(server.club.table("1"))

    def attach(self, table):
        self.table = table
        sightings = (self._sighting(LEAD), self._sighting(MISFIT))
        with table.writing() as writer:
            writer.set_status(Status.WATCHING)
            writer.show(Snapshot(sightings, SIZE, self._stage.plane, advice=(Advice.MORE_LIGHT,)))

    def detach(self):
        self.table.set_status(Status.NO_CAMERA)
        self.table = None

    def jpeg(self, width=None):
        return self._jpeg

    def finish_clip(self):
        pass

    def see_a_foul(self):
        self.attach(self.table)  # A new game forgets which moves the tiles in sight were.
        with self.table.writing() as writer:
            writer.act(Play(1, LEAD.faces), self._sighting(LEAD).centres)
            return writer.act(Play(2, MISFIT.faces, Contact(1, 5)), self._sighting(MISFIT).centres).id

    def ask_about(self, move):
        """Ask which tile that move was, offering 3-6 and 5-6."""

        def choice(faces):
            return Choice(faces, lambda writer: writer.correct(move, tile=Tile.of(faces)))

        with self.table.writing() as writer:
            guesses = [choice((3, 6)), choice((5, 6))]
            writer.ask("tile", Message.literal("Which tile is this?"), guesses, self._jpeg, move)

    def _sighting(self, laid):
        xs, ys = zip(*laid.centres, strict=True)
        left, right, top, bottom = min(xs) - 0.5, max(xs) + 0.5, min(ys) - 0.5, max(ys) + 0.5
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        in_picture = self._stage.plane.to_picture
        centres, outline = tuple(map(in_picture, laid.centres)), tuple(map(in_picture, corners))
        return Sighting(laid.faces, centres, outline, move={LEAD: 1, MISFIT: 2}.get(laid))
