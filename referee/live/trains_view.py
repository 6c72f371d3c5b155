"""The open ends as pages show them: who may play where, each train's state, and an open double."""

from referee.live.view import EndView, OpenDouble, TrainView
from referee.records.rulings import half_with
from referee.records.scoresheet import Position
from referee.rules import Game


def end_views(now: Position) -> tuple[EndView, ...]:
    game = now.game
    allowed = {seat: set(game.ends_for(seat)) for seat in game.seats}
    return tuple(
        EndView(
            end.value,
            entry.id,
            half_with(entry.faces, end.value),
            takes=tuple(game.variant.half_wanted(value) for value in end.values),
            seats=tuple(seat for seat in game.seats if end in allowed[seat]),
            also=end.also,
        )
        for end in game.layout.open_ends
        for entry in now.laid[end.tile - 1 : end.tile]
    )


def train_views(game: Game) -> tuple[TrainView, ...]:
    tips = {end.train: end for end in game.layout.open_ends if end.train}
    return tuple(
        TrainView(
            train=train,
            tip=end.value,
            tiles=sum(placed.train == train for placed in game.layout.tiles),
            open=end.open,
            double=end.due,
        )
        for train, end in tips.items()
    )


def open_double(game: Game) -> OpenDouble | None:
    due = game.due_ends()
    return OpenDouble(due[0].value, len(due), due[0].train) if due else None


def lead_tiles(game: Game) -> tuple[str, ...]:
    """Where the first tile is set apart before the deal, the tiles that it may be."""
    if not game.variant.may_start_from_stock or game.layout.tiles:
        return ()
    return tuple(str(tile) for tile in game.unplayed if tile.is_double and game.places(tile))
