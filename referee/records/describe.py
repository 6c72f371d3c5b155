"""Put logged values into one language, for the live table and for replays alike."""

from functools import lru_cache

from referee.messages import Message, say
from referee.records.events import Entry, Started
from referee.records.guesses import is_in_doubt
from referee.records.scoresheet import Position, Scoresheet
from referee.records.sketch import Piece, Sketch
from referee.records.sketch_feet import FootSketch
from referee.records.sketch_trains import TrainSketch
from referee.records.views import DrawingView, MoveView, ResultView, SetupView, TileView
from referee.rules.actions import Adjust, Play, Shows, Train
from referee.rules.outcomes import Bonus, FalsePass, GameResult, RoundResult
from referee.values import Point, Pose

AnySketch = Sketch | TrainSketch | FootSketch

_SCORING = {"marks": "tallies"}
_LAYOUTS = {"branching": "branches"}


def setup_view(start: Started, language: str) -> SetupView:
    return SetupView(
        variant=start.variant,
        title=say(start.title, language),
        options=start.options,
        players=player_names(start, language),
        given_names=start.players,
        teams=start.teams,
        team_names=start.team_names,
        target=start.target,
        scoring=_SCORING.get(start.score_unit, start.score_unit),
        layout=_LAYOUTS.get(start.layout, start.layout),
        lowest_wins=start.lowest_wins,
        rounds=start.rounds,
        marking=start.marking,
        classroom=start.classroom,
        event=start.event,
    )


def player_name(start: Started, seat: int) -> Message:
    name = start.players[seat - 1]
    return Message.literal(name) if name else Message("seat", {"number": seat})


def player_names(start: Started, language: str) -> tuple[str, ...]:
    return tuple(say(player_name(start, seat), language) for seat in range(1, len(start.players) + 1))


def result_message(result: RoundResult | GameResult, guessed: bool) -> Message:
    return Message.joined(result.message, Message("table.rests-on-a-guess") if guessed else None)


def result_view(
    result: RoundResult | GameResult | None, language: str, guessed: bool = False
) -> ResultView | None:
    if result is None:
        return None
    lacking = result.missing if isinstance(result, RoundResult) else result.incomplete
    sentence = say(result_message(result, guessed), language)
    return ResultView(result.winners, result.scores, sentence, guessed, bool(lacking))


def final_result_view(sheet: Scoresheet, language: str) -> ResultView | None:
    """Only a person who ends the game early can make its result rest on a guess."""
    guessed = bool(sheet.stopped and sheet.result and is_in_doubt(sheet.result.winners, sheet.now))
    return result_view(sheet.result, language, guessed)


def win_question(start: Started, win: GameResult) -> Message:
    names = [player_name(start, seat) for seat in win.winners]
    return Message("table.unconfirmed-win" if names else "table.unconfirmed-end", {"players": names})


def move_view(entry: Entry, language: str) -> MoveView:
    ruling, action = entry.ruling, entry.action
    asides = [each.message for each in entry.outcomes if isinstance(each, FalsePass | Bonus)]
    return MoveView(
        id=entry.id,
        round=entry.round,
        kind=ruling.kind,
        seat=ruling.seat,
        tile=str(ruling.tile) if ruling.tile else None,
        faces=entry.faces,
        on=entry.join.on if entry.join else None,
        tiles=tuple(map(str, action.tiles)) if isinstance(action, Shows) else (),
        legal=ruling.legal,
        reason=ruling.reason,
        message=say(Message.joined(ruling.message, *asides), language),
        headline=say(Message.joined(ruling.verdict, *asides), language),
        working=(say(ruling.working, language),) if ruling.working else (),
        points=action.points if isinstance(action, Adjust) else ruling.points,
        scores=entry.scores,
        again=ruling.again,
        taken_by=action.muggins if isinstance(action, Play) else None,
        unclaimed=isinstance(action, Play) and action.unclaimed,
        penalised=any(isinstance(each, Bonus) and each.penalty for each in entry.outcomes),
        false_passes=tuple(each.seat for each in entry.outcomes if isinstance(each, FalsePass)),
        round_result=result_view(entry.round_result, language, bool(entry.rests_on)),
        game_result=result_view(entry.game_result, language),
        note=action.note if isinstance(action, Adjust) else "",
        corrected=entry.corrected,
        overruled=entry.overruled,
        undone=not entry.counts,
        taken_back=entry.taken_back,
        unsure=entry.seen.unsure,
        seat_guessed=entry.seen.seat_guessed,
        order_guessed=entry.seen.order_guessed,
        revision=entry.revision,
    )


def piece_of(entry: Entry) -> Piece:
    if join := entry.join:
        return Piece(
            entry.id, entry.faces, join.on, join.half, end=join.end, seen=entry.pose, train=_train_of(entry)
        )
    return Piece(entry.id, entry.faces, cells=entry.cells, seen=entry.pose)


def _train_of(entry: Entry) -> Train | None:
    lying = entry.ruling.placed or entry.action
    return getattr(lying, "train", None)


def sketch_of(position: Position) -> AnySketch:
    start = position.start
    return _sketch(tuple(map(piece_of, position.laid)), start.layout, start.spinner, len(start.players))


@lru_cache(maxsize=32)
def _sketch(pieces: tuple[Piece, ...], layout: str, has_spinner: bool, seats: int) -> AnySketch:
    if layout == "trains":
        return TrainSketch(pieces, seats)
    if layout == "feet":
        return FootSketch(pieces)
    first_double = next((piece.id for piece in pieces if piece.is_double), None)
    return Sketch(pieces, first_double if has_spinner or layout == "cross" else None)


def tile_view(entry: Entry, centres: Pose, link: Point | None = None) -> TileView:
    seat, unsure = entry.ruling.seat, entry.seen.unsure
    return TileView(entry.id, entry.faces, centres, seat, entry.is_foul, unsure, _train_of(entry), link)


def drawing_of(position: Position) -> DrawingView:
    sketch = sketch_of(position)
    tiles = (
        *(tile_view(entry, sketch.pose(entry.id), sketch.link(entry.id)) for entry in position.laid),
        *(tile_view(entry, sketch.fit(piece_of(entry))) for entry in position.fouls),
    )
    xs, ys = zip(*[centre for tile in tiles for centre in tile.centres] or [(0.0, 0.0)], strict=True)
    return DrawingView(tiles, ((min(xs) - 0.5, min(ys) - 0.5), (max(xs) + 0.5, max(ys) + 0.5)))
