"""What the referee asks when it cannot tell. Play never waits for the answer."""

from collections.abc import Callable, Mapping
from functools import partial

from referee.live.state import Choice
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Seen
from referee.live.writer import Writer
from referee.messages import Message
from referee.records.events import Entry
from referee.records.rulings import join_of
from referee.rules import Play, Train
from referee.values import Faces, Tile


class Questions:
    def __init__(self, review: Callable[[Writer], object]) -> None:
        """`review` judges the last snapshot again, once a question about it has been answered."""
        self._review = review
        self._asked: dict[int, int] = {}
        self._answers: dict[int, Faces] = {}
        """Both are by track."""

    def answered(self, seen: Seen) -> Seen | None:
        return seen.read_as(self._answers[seen.id], unsure=False) if seen.id in self._answers else None

    def withdraw_lapsed(self, moment: Moment) -> None:
        unplayed = {seen.id for seen in moment.links.unlinked}
        for track in self._asked.keys() - unplayed:
            moment.writer.withdraw_question(self._asked.pop(track))
        self._answers = {
            track: faces for track, faces in self._answers.items() if track in moment.scene.tiles
        }

    def which_tile(self, moment: Moment, seen: Seen) -> None:
        """Before ruling, because it may be a foul."""

        def told(writer: Writer, faces: Faces) -> None:
            self._answers[seen.id] = faces
            self._review(writer)

        def told_a_tile(writer: Writer, faces: Faces) -> None:
            told(writer, _laid_like(faces, seen.faces))

        if moment.can_ask and seen.id not in self._asked:
            choices = [Choice(faces, partial(told, faces=faces)) for faces in _guesses(seen)]
            message = Message("watching.which-tile")
            self._asked[seen.id] = moment.writer.ask(
                "tile", message, choices, moment.crop(seen), on_tile=told_a_tile
            )

    def was_it(self, moment: Moment, entry: Entry, seen: Seen) -> None:
        """After ruling on the best reading."""

        def told(writer: Writer, faces: Faces) -> None:
            writer.correct(entry.id, tile=Tile.of(faces), place=(faces, entry.join, entry.cells))

        if moment.can_ask:
            best, *rest = _guesses(seen)
            choices = [Choice(best), *(Choice(faces, partial(told, faces=faces)) for faces in rest)]
            message = Message("watching.is-it", {"tile": str(seen.tile)})
            moment.writer.ask("tile", message, choices, moment.crop(seen), entry.id)

    def which_train(self, moment: Moment, entry: Entry, plays: Mapping[Train | None, Play]) -> None:
        """It lies between tips, is legal on each, and has been put on the first."""

        def told(writer: Writer, play: Play) -> None:
            join = join_of(writer.now.find(entry.id)[0], play.contact)
            writer.correct(entry.id, place=(play.faces, join, None), train=play.train)

        if moment.can_ask:
            choices = [Choice(moment.game.train_name(n), partial(told, play=plays[n])) for n in plays if n]
            message = Message("watching.which-train", {"tile": str(entry.ruling.tile)})
            moment.writer.ask("train", message, choices, move=entry.id)

    def was_it_open(self, moment: Moment, entry: Entry) -> None:
        """Passes are not seen, so a play on a train that seems closed to its seat has been let stand."""
        if moment.can_ask:
            choices = [
                Choice(Message("watching.let-it-stand")),
                Choice(Message("watching.a-foul"), lambda writer: writer.overrule(entry.id)),
            ]
            values = {"tile": str(entry.ruling.tile), "player": moment.game.who(entry.ruling.seat or 1)}
            moment.writer.ask("train", Message("watching.train-open", values), choices, move=entry.id)

    def does_it_stand(self, moment: Moment, foul: Entry) -> None:
        """People have played past a foul, and it has been let stand."""
        if moment.can_ask and not foul.overruled:
            choices = [
                Choice(Message("watching.let-it-stand")),
                Choice(Message("watching.still-a-foul"), lambda writer: writer.overrule(foul.id)),
            ]
            message = Message("watching.played-past", {"tile": str(foul.ruling.tile)})
            moment.writer.ask("played-past", message, choices, move=foul.id)


def _guesses(seen: Seen) -> list[Faces]:
    return list(dict.fromkeys([seen.faces, *(guess.faces for guess in seen.sighting.alternatives)]))


def _laid_like(named: Faces, read: Faces) -> Faces:
    """People name a tile either way round, so it lies the way that is nearer to what was read."""
    if named is None or read is None:
        return named
    ways = (named, (named[1], named[0]))
    return min(ways, key=lambda way: abs(way[0] - read[0]) + abs(way[1] - read[1]))
