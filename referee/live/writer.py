"""The changes that can be made to a table. Those made with one writer are saved and announced together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.live.classroom import MAX_ANSWERS_KEPT, held_back
from referee.live.penalties import PENALTY_QUESTION, penalty_due, with_penalty_waived
from referee.live.state import Choice, Question, TableState
from referee.live.view import Status
from referee.messages import Message, refusal
from referee.records.corrections import confirmed, corrected, following_the_lead, revised
from referee.records.events import (
    Amendment,
    Correction,
    Entry,
    Event,
    Join,
    Located,
    Moved,
    Renamed,
    Seen,
    Stopped,
)
from referee.records.names import checked_team_names, distinct, folded
from referee.records.rehearing import amend, watched
from referee.records.rulings import adjustments_to, rule, start_of, stop_for, stop_of, with_action
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import (
    Action,
    Adjust,
    Blocked,
    Cells,
    Draw,
    EndRound,
    Game,
    NextRound,
    Out,
    Pass,
    Phase,
    Play,
    Reason,
    SeatAction,
    Shows,
    Train,
    Variant,
)
from referee.rules.notation import short_line
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.values import Faces, InputError, Point, Pose, Snapshot, Tile

MAX_MOVES_PER_GAME = 50_000
MAX_QUESTIONS = 8


class Writer:
    """Get one from `Table.writing`."""

    def __init__(self, state: TableState, at: float | None, photo: str | None) -> None:
        self.state = state
        self.events: list[tuple[Event, Scoresheet]] = []
        self.pictures: list[tuple[str, int, bytes]] = []
        self._moment = Seen(at=at, photo=photo)

    # What there is to read

    @property
    def sheet(self) -> Scoresheet:
        if self.state.sheet is None:
            raise refusal("no-game")
        return self.state.sheet

    @property
    def now(self) -> Position:
        """`now.laid` is this round's layout, and `now.loose` its fouled and struck-out tiles."""
        return self.sheet.now

    @property
    def game(self) -> Game:
        return self.now.game

    @property
    def is_playing(self) -> bool:
        return self.state.sheet is not None and self.state.sheet.state == "playing"

    # Games

    def start(
        self,
        variant: Variant,
        players: int | Sequence[str] | None = None,
        team_names: tuple[str, ...] = (),
        classroom: bool = False,
        *,
        event: str = "",
        game_id: str | None = None,
    ) -> None:
        """Before a camera, draws go untold. Pupils who play another game are still in their class."""
        if self.state.status is not Status.NO_CAMERA:
            variant = replace(variant, draws="untold")
        game = Game.new(variant, players)
        start = replace(
            start_of(game),
            players=distinct(game.names),
            team_names=checked_team_names(game, team_names),
            classroom=classroom,
        )
        last = self.state.sheet and self.state.sheet.start
        if classroom and not event and last and last.classroom and last.players == start.players:
            event = last.event
        start = replace(
            start,
            game=game_id or start.game,
            tags={"Event": event} if event else {},
            table=self.state.name or self.state.table_id if classroom else "",
        )
        # A game whose win awaits confirmation is left open, so that it can still be confirmed in the history.
        if self.is_playing and not self.now.unconfirmed_win:
            self.stop(abandon=True)
        self.change(sheet=Scoresheet.begin(start), revealed=None, seat_points=(), recording_failure=None)
        if snapshot := self.state.snapshot:
            self.show(replace(snapshot, sightings=tuple(replace(s, move=None) for s in snapshot.sightings)))
        self._log(start)
        self._clear_round()

    def stop(self, abandon: bool) -> None:
        if not self.is_playing:
            raise refusal("no-game-under-way")
        self._log(Stopped("abandoned") if abandon else stop_of(self.now))
        self._clear_round()

    def reopen(self) -> None:
        self._log(Stopped("playing"))

    def enter_result(self, scores: Sequence[int], winners: tuple[int, ...]) -> None:
        """End the game with a result from paper, whatever its moves came to. Scores are by seat."""
        if self.sheet.stopped:
            self.reopen()
        for adjustment in adjustments_to(self.now, scores):
            self.act(adjustment)
        self._log(stop_for(self.now, winners))
        self._clear_round()

    def rename(self, seat: int, name: str) -> None:
        """In this game alone."""
        self.game.check_seat(seat)
        names = list(self.sheet.start.players)
        names[seat - 1] = short_line(name, "A player's name", MAX_NAME_CHARACTERS)
        if names[seat - 1] and [*map(folded, names)].count(folded(names[seat - 1])) > 1:
            raise refusal("name-taken", name=names[seat - 1])
        self._log(Renamed(distinct(names)))

    # Moves

    def act(
        self,
        action: Action,
        pose: Pose | None = None,
        *,
        unsure: bool = False,
        seat_guessed: bool = False,
        order_guessed: bool = False,
    ) -> Entry:
        """Rule on any action, and log it. A play's `pose` is in the order of its faces."""
        sheet = self.sheet
        if sheet.stopped and not (
            isinstance(action, Adjust) or (isinstance(action, Shows) and self.game.missing_hands)
        ):
            raise refusal("game-ended")
        if self.now.length >= MAX_MOVES_PER_GAME:
            raise refusal("too-many-moves", most=MAX_MOVES_PER_GAME)
        seen = replace(
            self._moment,
            pose=pose,
            unsure=unsure,
            seat_guessed=seat_guessed,
            order_guessed=order_guessed,
        )
        before = self.now
        entry, game = rule(before, self.sheet.next_id, with_penalty_waived(self.game, action), seen)
        self._log(Moved(entry))
        self.now.known_game = game
        self._keep_the_result_true(sheet)
        if isinstance(action, NextRound):
            penalties = tuple(each for each in self.state.questions if each.kind == PENALTY_QUESTION)
            self._clear_round()
            self.change(questions=penalties)
        elif entry.is_laid:
            self.change(proposed=None, turned_down=None)
        if penalty := penalty_due(before, entry):
            choices = (
                Choice(Message("penalty.apply"), lambda writer: writer.penalise(entry.id)),
                Choice(Message("penalty.waive")),
            )
            self.ask(PENALTY_QUESTION, Message("penalty.ask", {"penalty": penalty}), choices, move=entry.id)
        return entry

    def answer_sum(self, move: int, answer: int) -> None:
        """A pupil's answer. Right or wrong, it is kept with the move."""
        entry = held_back(self.state)
        if entry is None or entry.id != move or entry.count is None:
            raise refusal("no-sum", move=move)
        answers = (*entry.answers[: MAX_ANSWERS_KEPT - 1], answer)
        self._amend(Amendment.MARK, replace(entry, answers=answers), undoable=False)

    def reveal(self) -> None:
        if entry := held_back(self.state):
            self._amend(Amendment.MARK, replace(entry, shown=True), undoable=False)
        self.change(revealed=self.sheet.next_id - 1)

    def locate(self, poses: Mapping[int, Pose]) -> None:
        """Say where plays lie now, by id. Each pose is in the order of the entry's faces."""
        if poses:
            self._log(Located(dict(poses)))

    def attach_picture(self, move: int, jpeg: bytes) -> None:
        self.pictures.append((self.sheet.start.game, move, jpeg))

    # Changes to past moves

    def correct(
        self,
        move: int,
        *,
        tile: Tile | None = None,
        seat: int | None = None,
        place: tuple[Faces, Join | None, Cells | None] | None = None,
        tiles: tuple[Tile, ...] | None = None,
        train: Train | None = None,
    ) -> Entry:
        """A new `tile` stays on the same spot, turned to fit. A `place` says exactly how it lies."""
        changed = corrected(self.sheet, move, tile, seat, place, tiles, train)
        return self._amend(Amendment.CORRECT, changed, *following_the_lead(self.sheet, changed))

    def revise(
        self,
        move: int,
        *,
        seat: int | None = None,
        faces: Faces = None,
        seat_guessed: bool | None = None,
        order_guessed: bool | None = None,
        unsure: bool | None = None,
    ) -> Entry:
        """The camera's second thoughts. `faces` are in the order of the entry's pose, and are never turned.

        What a person entered, corrected or confirmed stays as it is.
        """
        position, entry = self.now.find(move)
        if seat is not None:
            position.game.check_seat(seat)
        doubts = {"seat_guessed": seat_guessed, "order_guessed": order_guessed, "unsure": unsure}
        changed = revised(
            entry, seat, faces, {name: is_so for name, is_so in doubts.items() if is_so is not None}
        )
        if changed == entry:
            return entry
        how = Amendment.MARK if changed.ruling == entry.ruling else Amendment.CORRECT
        return self._amend(how, changed, by_camera=True)

    def replace_plays(self, changed: Entry, *later: Entry, before: int | None = None) -> Entry:
        """The camera's second thoughts on how plays hang together. The first may move to `before` another."""
        return self._amend(Amendment.CORRECT, changed, *later, by_camera=True, before=before)

    def confirm_guesses(self, move: int | None = None) -> None:
        """A person says that a move's seat and order are right: by default, all that the scores rest on."""
        entries = self.now.guessed_moves() if move is None else [self.now.find(move)[1]]
        if not any(entry.is_guessed for entry in entries):
            raise refusal("no-guess")
        self._amend(Amendment.MARK, *map(confirmed, entries))

    def overrule(self, move: int) -> Entry:
        _, entry = self.now.find(move)
        if not isinstance(entry.action, SeatAction) or entry.undone:
            raise refusal("no-ruling", move=move)
        entry = with_action(entry, replace(entry.action, overruled=not entry.overruled))
        wanted = replace(entry.ruling, reason=Reason.OVERRULED if entry.ruling.legal else None)
        return self._amend(Amendment.OVERRULE, replace(entry, ruling=wanted, taken_back=False))

    def penalise(self, move: int, apply: bool = True) -> Entry:
        before, entry = self.now.find(move)
        action = entry.action
        if not isinstance(action, Play | Draw | Pass | Shows) or (apply and not penalty_due(before, entry)):
            raise InputError(f"Move {move} has no penalty to apply.")
        return self._amend(Amendment.CORRECT, with_action(entry, replace(action, waived=not apply)))

    def settle_count(self, move: int, taken_by: int | None, *, called: bool = False) -> Entry:
        """Say whether a play's count was called and, if not, who takes it."""
        before, entry = self.now.find(move)
        if not (isinstance(entry.action, Play) and entry.is_laid):
            raise InputError(f"Move {move} laid no tile, so it has no count.")
        play = replace(
            entry.action, muggins=None if called else taken_by, unclaimed=not called and taken_by is None
        )
        before.game.apply(play)  # A claim that cannot be is refused here.
        self.change(revealed=max(move, self.state.revealed or 0))
        return self._amend(Amendment.CORRECT, replace(entry, ruling=replace(entry.ruling, action=play)))

    def undo(self, move: int) -> Entry:
        """Strike a move out or, if it is struck out, bring it back."""
        _, entry = self.now.find(move)
        if entry.counts:
            return self._amend(Amendment.UNDO, replace(entry, undone=True))
        return self._amend(Amendment.RESTORE, replace(entry, undone=False, taken_back=False))

    def undo_latest(self) -> None:
        match self.sheet.latest:
            case Correction(entries):
                self._amend(Amendment.REVERT, *entries, undoable=False)
            case Stopped():
                self.reopen()
            case Entry() as move:
                self._amend(Amendment.UNDO, replace(move, undone=True), undoable=False)
            case None:
                raise refusal("nothing-to-undo")

    def take_back(self, move: int) -> Entry:
        """A tile was picked up. A foul stays on the record, and a legal play loses its effect."""
        _, entry = self.now.find(move)
        if not isinstance(entry.action, Play):
            raise refusal("no-tile-laid", move=move)
        return (
            entry if entry.taken_back else self._amend(Amendment.TAKE_BACK, replace(entry, taken_back=True))
        )

    # The end of a round

    def propose(self, end: Out | Blocked | None) -> None:
        """Suggest that the round is over, or with None withdraw that. The next tile withdraws it too."""
        self.change(proposed=end)

    def settle(self) -> None:
        """Accept the proposed end or, if the round is waiting for hands, score it without them."""
        if proposal := self.state.proposal:
            self.act(proposal)
        elif self.game.phase is Phase.COUNTING:
            self.act(EndRound())
        else:
            raise refusal("no-end")
        self.change(proposed=None)

    # Questions

    def ask(
        self,
        kind: str,
        message: Message,
        choices: Iterable[Choice],
        crop: bytes | None = None,
        move: int | None = None,
        on_tile: "Callable[[Writer, Faces], object] | None" = None,
    ) -> int:
        """It lapses with the round, or when its move is changed."""
        question = Question(self.state.last_question + 1, kind, message, tuple(choices), crop, move, on_tile)
        self.change(questions=(*self.state.questions, question)[-MAX_QUESTIONS:], last_question=question.id)
        return question.id

    def withdraw_question(self, question: int) -> None:
        self.change(questions=tuple(each for each in self.state.questions if each.id != question))

    # The camera

    def show(self, snapshot: Snapshot) -> None:
        self.change(snapshot=snapshot)

    def set_status(self, status: Status) -> None:
        self.change(status=status, snapshot=None if status is Status.NO_CAMERA else self.state.snapshot)
        if status is not Status.NO_CAMERA and self.is_playing and self.game.variant.draws == "told":
            self._log(watched(self.sheet))

    def place_seats(self, points: Sequence[Point]) -> None:
        if points and len(points) != len(self.game.seats):
            raise refusal("seat-count", seats=len(self.game.seats), given=len(points))
        if not all(0 <= share <= 1 for point in points for share in point):
            raise InputError("A seat's place is a point from (0, 0) to (1, 1).")
        self.change(placed_seats=tuple(points), seat_points=())

    def change(self, **fields: Any) -> None:
        """Set parts of the state that the log does not hold."""
        self.state = replace(self.state, **fields)

    def _amend(
        self,
        how: Amendment,
        changed: Entry,
        *later: Entry,
        by_camera: bool = False,
        undoable: bool = True,
        before: int | None = None,
    ) -> Entry:
        sheet, by_camera = self.sheet, by_camera or self._moment != Seen()
        event = replace(amend(sheet, how, changed, *later, before=before), by_camera=by_camera)
        if undoable and not by_camera:
            ids = {entry.id for entry in (changed, *later)}
            originals = tuple(entry for entry in sheet.now.entries(since=event.kept) if entry.id in ids)
            next_id = max(sheet.next_id, *(entry.id + 1 for entry in event.entries))
            event = replace(event, correction=Correction(originals, next_id, sheet.stopped is not None))
        self._log(event)
        self._keep_the_result_true(sheet)
        if how is not Amendment.MARK:
            questions = tuple(each for each in self.state.questions if self._outlasts(each, changed))
            self.change(questions=questions, proposed=None, turned_down=None)
        return event.entry

    def _outlasts(self, question: Question, changed: Entry) -> bool:
        """A penalty is still owed once the tile is picked up, but not if the foul was none."""
        if question.kind == PENALTY_QUESTION and question.move:
            return penalty_due(*self.now.find(question.move)) is not None
        return question.move != changed.id

    def _keep_the_result_true(self, before: Scoresheet) -> None:
        """A game that was ended early goes to whoever is ahead, and a correction may change who that is."""
        if before.stopped and before.result and (stop := stop_of(self.now)) != stop_of(before.now):
            self._log(stop)

    def _log(self, event: Event) -> None:
        # Tiles that shift must not make a page stale.
        self.change(sheet=self.sheet.after(event), seq=self.state.seq + (not isinstance(event, Located)))
        self.events.append((event, self.sheet))

    def _clear_round(self) -> None:
        self.change(questions=(), proposed=None, turned_down=None)
