"""Everywhere that a tile could be put by tap, fouls included."""

from collections.abc import Iterator
from dataclasses import replace

from referee.live.commands import Place
from referee.live.penalties import with_penalty_waived
from referee.live.uncalled import without_count
from referee.live.view import PlaceView
from referee.messages import say
from referee.records.describe import piece_of, sketch_of
from referee.records.events import Entry
from referee.records.rulings import rule, skips_before, swapped
from referee.records.scoresheet import Position
from referee.rules import End, Game, Phase, Play
from referee.values import Faces, Tile

_UNLOGGED = 2**31
"""An id that is later than any move's."""


def places_for(position: Position, faces: Faces, seat: int | None, language: str) -> tuple[PlaceView, ...]:
    """On a grid only the legal places are listed, since any two cells may be named."""
    game = position.game
    if game.phase is not Phase.PLAYING:
        return ()
    seat = None if game.leads_from_stock else seat or game.presumed_seat
    for skip in skips_before(game, Play(seat, faces)):
        position = position.then(*rule(position, 0, skip))
    entries = (
        rule(position, _UNLOGGED, with_penalty_waived(game, play))[0]
        for play in _plays(position.game, faces, seat)
    )
    views = (_place_view(position, entry, faces, language) for entry in entries)
    return tuple(sorted(dict.fromkeys(views), key=lambda view: (not view.legal, -view.points)))


def _plays(game: Game, faces: Faces, seat: int | None) -> Iterator[Play]:
    if not game.layout.tiles:
        yield Play(seat, faces, cells=((0, 0), (1, 0)) if game.layout.kind == "grid" else None)
    elif game.layout.kind == "grid":
        yield from (place.play for place in game.places(Tile.of(faces), seat))
    for end in game.layout.open_ends:
        ways = dict.fromkeys((faces, swapped(faces)))
        plays = [game.layout.play_on(seat, way, end) for way in ways]
        yield from [play for play in plays if _matches(game, play, end)] or plays[:1]


def _matches(game: Game, play: Play, end: End) -> bool:
    wanted = map(game.variant.half_wanted, end.values)
    return play.faces is None or play.faces[0] in wanted or game.variant.fits_any_end(play.tile)


def _place_view(position: Position, entry: Entry, faces: Faces, language: str) -> PlaceView:
    is_turned = entry.faces != faces
    centres = sketch_of(position).fit(piece_of(entry))
    place = Place(cells=swapped(entry.cells) if is_turned else entry.cells)
    if join := entry.join:
        place = replace(place, on=join.on, half=join.half, own_half=int(is_turned), end=join.end)
    if isinstance(entry.action, Play):
        place = replace(place, train=entry.action.train)
    ruling = (without_count(entry) if position.game.variant.counts_must_be_called() else entry).ruling
    joined = next((each.ruling.placed for each in position.laid if join and each.id == join.on), None)
    return PlaceView(
        place,
        swapped(centres) if is_turned else centres,
        ruling.legal,
        ruling.points,
        say(ruling.message, language),
        place.train or (joined.train if joined else None),
    )
