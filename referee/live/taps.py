"""Carry out commands."""

from referee.live import commands
from referee.live.classroom import held_back
from referee.live.commands import Command, Place
from referee.live.display import Button
from referee.live.state import TableState
from referee.live.writer import Writer
from referee.messages import refusal
from referee.records.errors import NotFoundError
from referee.records.events import Join
from referee.records.rulings import contact_of, skips_before, swapped
from referee.rules import (
    Action,
    Adjust,
    Cells,
    Draw,
    Game,
    NextRound,
    Out,
    Pass,
    Phase,
    Play,
    Shows,
    TimeUp,
)
from referee.rules.notation import read_faces, short_line
from referee.values import Faces, InputError, Tile
from referee.variants import make_variant

MAX_NOTE_CHARACTERS = 200
MAX_ADJUSTMENT_POINTS = 10_000
MAX_HAND_TILES = 200
LARGEST_ANSWER = 9999
FARTHEST_CELL = 10_000


def carry_out(writer: Writer, command: Command) -> None:
    match command:
        case commands.NewGame():
            variant = make_variant(command.variant, command.options)
            writer.start(variant, command.players or None, command.teams, command.classroom)
        case commands.SameAgain():
            last = writer.sheet.start
            variant = make_variant(last.variant, last.options)
            writer.start(variant, last.players, last.team_names, last.classroom)
        case commands.Play():
            _take_turn(writer, _play(writer, command))
        case commands.Draw():
            _take_turn(writer, Draw(_mover(writer.game, command.seat)))
        case commands.Pass():
            _take_turn(writer, Pass(_mover(writer.game, command.seat)))
        case commands.Shows():
            writer.act(
                Shows(command.seat, _hand(command.tiles), round=command.round, overruled=command.overruled)
            )
        case commands.Out():
            writer.act(Out(command.seat))
        case commands.NextRound():
            _refuse_after_the_game(writer)
            writer.act(NextRound())
        case commands.Undo(move=int(move)):
            writer.undo(move)
        case commands.Undo():
            writer.undo_latest()
        case commands.Rename():
            writer.rename(command.seat, command.name)
        case commands.Correct():
            _correct(writer, command)
        case commands.Overrule():
            writer.overrule(command.move)
        case commands.TakeBack():
            writer.take_back(command.move)
        case commands.Adjust():
            _adjust(writer, command)
        case commands.Muggins():
            writer.settle_count(command.move, command.seat, called=command.called)
        case commands.Penalise():
            writer.penalise(command.move, command.apply)
        case commands.TimeUp():
            _refuse_after_the_game(writer)
            writer.act(TimeUp())
        case commands.Answer():
            _answer(writer, command)
        case commands.Reveal():
            writer.reveal()
        case commands.Sum():
            if not 0 <= command.answer <= LARGEST_ANSWER:
                raise refusal("answer", most=LARGEST_ANSWER)
            writer.answer_sum(command.move, command.answer)
        case commands.Confirm(accept=True):
            writer.settle()
        case commands.Confirm():
            writer.change(proposed=None, turned_down=len(writer.now.laid))
        case commands.ConfirmGuess():
            writer.confirm_guesses(command.move)
        case commands.PlaceSeats():
            writer.place_seats(command.points)
        case commands.EndGame():
            writer.stop(command.abandon)


def command_for(button: Button, state: TableState) -> Command:
    if button is not Button.CONFIRM:
        by_button: dict[Button, Command] = {Button.PASS: commands.Pass(), Button.DRAW: commands.Draw()}
        return by_button.get(button, commands.Undo())
    if state.questions:
        return commands.Answer(question=state.questions[0].id, choice=0)
    if held_back(state):
        return commands.Reveal()
    if state.awaits_confirmation:
        return commands.ConfirmGuess()
    if state.sheet and state.sheet.state != "playing":
        return commands.SameAgain()
    if state.sheet and state.sheet.now.game.phase is Phase.ROUND_OVER:
        return commands.NextRound()
    return commands.Confirm()


def _mover(game: Game, seat: int | None) -> int:
    return game.presumed_seat if seat is None else seat


def _refuse_after_the_game(writer: Writer) -> None:
    if writer.now.result:
        raise refusal("game-over")


def _take_turn(writer: Writer, action: Action) -> None:
    _refuse_after_the_game(writer)
    if writer.game.phase is not Phase.PLAYING:
        raise refusal("round-over")
    for skip in skips_before(writer.game, action):
        writer.act(skip)
    writer.act(action)


def _play(writer: Writer, command: commands.Play) -> Play:
    from_stock = command.from_stock or writer.game.leads_from_stock
    seat = None if from_stock else _mover(writer.game, command.seat)
    place = command.place or Place()
    faces, join, cells = _lying(read_faces(command.tile), place)
    return Play(seat, faces, contact_of(writer.now, join) if join else None, cells, train=place.train)


def _lying(faces: Faces, place: Place) -> tuple[Faces, Join | None, Cells | None]:
    if not {place.half, place.own_half} <= {0, 1}:
        raise InputError("A tile's halves are numbered 0 and 1.")
    if any(abs(coordinate) > FARTHEST_CELL for cell in place.cells or () for coordinate in cell):
        raise InputError(f"A cell may be {FARTHEST_CELL:,} from the first at most.")
    if place.on is None:
        return faces, None, place.cells
    return swapped(faces) if place.own_half else faces, Join(place.on, place.half, place.end), place.cells


def _hand(names: tuple[str, ...]) -> tuple[Tile, ...]:
    if len(names) > MAX_HAND_TILES:
        raise refusal("hand-too-long", most=MAX_HAND_TILES, given=len(names))
    return tuple(Tile.of(read_faces(name)) for name in names)


def _correct(writer: Writer, command: commands.Correct) -> None:
    if (command.tile, command.seat, command.place, command.tiles) == (None,) * 4:
        raise InputError("A correction needs a tile, a seat, a place or a hand's tiles.")
    _, entry = writer.now.find(command.move)
    # A place is for the tile as the command names it, or else as the move's view does.
    named = entry.ruling.tile.faces if entry.ruling.tile else None
    faces = named if command.tile is None else read_faces(command.tile)
    writer.correct(
        command.move,
        tile=None if command.tile is None else Tile.of(faces),
        seat=command.seat,
        place=_lying(faces, command.place) if command.place else None,
        train=command.place.train if command.place else None,
        tiles=None if command.tiles is None else _hand(command.tiles),
    )


def _adjust(writer: Writer, command: commands.Adjust) -> None:
    if not 0 < abs(command.points) <= MAX_ADJUSTMENT_POINTS:
        raise refusal("adjustment", most=MAX_ADJUSTMENT_POINTS)
    writer.act(Adjust(command.seat, command.points, short_line(command.note, "A note", MAX_NOTE_CHARACTERS)))


def _answer(writer: Writer, command: commands.Answer) -> None:
    question = next((each for each in writer.state.questions if each.id == command.question), None)
    if question is None:
        raise refusal("question-closed", NotFoundError, question=command.question)
    writer.withdraw_question(question.id)
    if command.choice is not None and 0 <= command.choice < len(question.choices):
        if then := question.choices[command.choice].then:
            then(writer)
    elif command.tile is not None and question.on_tile:
        question.on_tile(writer, read_faces(command.tile))
    elif command.tile is not None and question.kind == "tile" and question.move is not None:
        writer.correct(question.move, tile=Tile.of(read_faces(command.tile)))
    else:
        raise InputError(
            f"Answer question {question.id} with a choice from 0 to {len(question.choices) - 1}."
        )
