"""Turn a table's state into what pages and displays show."""

from itertools import islice, pairwise

from referee.live.calls import latest_verdict, proposal_message
from referee.live.camera_view import camera_view
from referee.live.classroom import held_back
from referee.live.clock import deadline
from referee.live.display import DisplayState, Signal
from referee.live.state import Announcement, Choice, Question, TableState
from referee.live.trains_view import end_views, lead_tiles, open_double, train_views
from referee.live.uncalled import uncalled, with_count_hidden
from referee.live.view import (
    Call,
    ChoiceView,
    GameView,
    MissingHand,
    Phase,
    PlayerView,
    ProposalView,
    QuestionView,
    RoundLine,
    Status,
    TableView,
    UnconfirmedWin,
    Undoes,
)
from referee.messages import Message, say
from referee.records.describe import (
    drawing_of,
    final_result_view,
    move_view,
    player_names,
    result_view,
    setup_view,
    win_question,
)
from referee.records.events import Correction, Entry, Stopped
from referee.records.scoresheet import Position, Scoresheet
from referee.records.views import ResultView
from referee.rules import Blocked, Drawing, Game, Out
from referee.values import Point, Tile

MOVES_IN_VIEW = 60
_UNDOES: dict[type, Undoes] = {Entry: "move", Correction: "correction", Stopped: "end"}


def table_view(table_id: str, state: TableState, language: str) -> TableView:
    display, asked, state = display_state(state), held_back(state), with_count_hidden(state)
    return TableView(
        id=table_id,
        name=state.name or say(Message("table.name", {"id": table_id}), language),
        seq=state.seq,
        revision=state.revision,
        status=state.status,
        warning=state.problem and say(Message("table.not-saved"), language),
        game=_game_view(state, state.sheet, asked, language) if state.sheet else None,
        call=_call(state.announcement, language) if state.announcement else None,
        questions=tuple(_question_view(question, language) for question in state.questions),
        camera=camera_view(state.snapshot, state.now, language) if state.snapshot else None,
        display=display,
        recording=state.recording and state.status is not Status.NO_CAMERA,
        recording_failure=say(state.recording_failure, language) if state.recording_failure else None,
    )


def _call(said: Announcement, language: str) -> Call:
    return Call(said.id, said.kind, say(said.message, language), said.corrected, said.move)


def display_state(state: TableState) -> DisplayState:
    state = with_count_hidden(state)
    sheet, said = state.sheet, state.announcement
    if sheet is None:
        return DisplayState()
    signal, seats = _signal(state, sheet)
    return DisplayState(
        scores=_standings(sheet),
        turn=sheet.now.game.turn if sheet.state == "playing" else None,
        signal=signal,
        seats=tuple(seat for seat in seats if seat),
        call=said.id if said else "",
        anticlockwise=_runs_anticlockwise(state.seats),
        teams=len(sheet.start.teams),
    )


def _standings(sheet: Scoresheet) -> tuple[int, ...]:
    if sheet.start.score_unit == "none":
        return tuple(max(0, count) for count in sheet.now.game.held)
    return sheet.now.scores


def _signal(state: TableState, sheet: Scoresheet) -> tuple[Signal, tuple[int | None, ...]]:
    said = state.announcement
    if sheet.state == "abandoned":
        return Signal.NONE, ()
    if state.awaits_confirmation:
        return Signal.QUESTION, ()
    if result := sheet.result or sheet.now.game.result:
        return Signal.WINNER if result.winners else Signal.NONE, result.winners
    if state.questions or state.proposal:
        return Signal.QUESTION, ()
    if sheet.now.fouls:
        return Signal.FOUL, (sheet.now.fouls[-1].ruling.seat,)
    if said and said.kind in ("legal", "scoring", "foul"):
        return Signal(said.kind), (said.seat,)
    return Signal.NONE, ()


def _runs_anticlockwise(seats: tuple[Point, ...]) -> bool:
    """By the sign of the area that the seats enclose, with y downward."""
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise(seats + seats[:1])) < 0


def _game_view(state: TableState, sheet: Scoresheet, asked: Entry | None, language: str) -> GameView:
    now, game = sheet.now, sheet.now.game
    phase, verdict, proposal = _phase(state, sheet), latest_verdict(state), state.proposal
    in_play = phase in (Phase.PLAYING, Phase.PROPOSED_END)
    hidden = uncalled(state)
    count_terms = () if hidden or asked else game.count_terms
    lines = (*game.earlier_gains, game.gains) if game.result or sheet.result else game.earlier_gains
    has_drawn = game.round.drew and game.counts_known and not game.round.extra_turn
    recent = list(islice(now.entries_back(), MOVES_IN_VIEW))[::-1]
    return GameView(
        id=sheet.start.game,
        setup=setup_view(sheet.start, language),
        phase=phase,
        round=now.round,
        players=_player_views(state, now, language),
        turn=game.turn if in_play else None,
        leader=game.leader if in_play and not now.laid else None,
        lead=say(game.lead_rule, language) if in_play and not now.laid else None,
        lead_from_stock=in_play and game.leads_from_stock,
        stock=_stock_left(game),
        counts_uncertain=not game.counts_known,
        can_draw=in_play and game.stock > 0 and game.variant.drawing is not Drawing.NEVER and not has_drawn,
        open_ends=end_views(now),
        fit_anywhere=tuple(str(tile) for tile in game.unplayed if game.variant.fits_any_end(tile)),
        engines=lead_tiles(game) if in_play else (),
        trains=train_views(game),
        open_double=open_double(game) if in_play else None,
        turn_is_optional=in_play and game.round.extra_turn,
        score_sheet=tuple(RoundLine(each.number, each.points) for each in lines),
        uncalled=hidden.id if hidden else None,
        has_penalties=game.variant.has_penalties(),
        time_ends=deadline(sheet),
        time_is_up=game.time_is_up,
        count=sum(count_terms) if count_terms else None,
        count_terms=count_terms,
        unplayed=tuple(map(str, game.unplayed)),
        drawing=drawing_of(now),
        verdict=move_view(verdict, language) if verdict else None,
        working_hidden=asked is not None,
        asks=None if asked is None else "equation" if asked.count is None else "sum",
        wrong_answers=len(asked.answers) if asked else 0,
        fouls=tuple(move_view(entry, language) for entry in now.fouls),
        moves=tuple(move_view(entry, language) for entry in recent),
        earlier_moves=now.length - len(recent),
        proposal=_proposal_view(state, proposal, language) if proposal else None,
        result=final_result_view(sheet, language)
        if sheet.state != "playing"
        else _round_result(now, language),
        unconfirmed_win=None if sheet.stopped else _unconfirmed_win(now, language),
        missing_hands=_missing_hands(now),
        undoes=_UNDOES.get(type(sheet.latest)),
    )


def _stock_left(game: Game) -> int:
    """Untold draws show only as the tiles go down: no more can be left than are in no hand."""
    if game.counts_known or game.variant.any_pack:
        return game.stock
    outside_hands = len(game.unplayed) - sum(game.held) - game.variant.never_drawn()
    return max(0, min(game.stock, outside_hands))


def _round_result(now: Position, language: str) -> ResultView | None:
    if now.game.result is None:
        return None
    results = (
        each for each in now.entries_back() if each.round_result and each.round_result.number == now.round
    )
    guessed = next((entry.rests_on for entry in results), ())
    return result_view(now.game.result, language, bool(guessed))


def _missing_hands(now: Position) -> tuple[MissingHand, ...]:
    game = now.game
    rounds = {each.number: each for each in (*game.incomplete_rounds, game.round)}
    return tuple(
        MissingHand(number, seat, tuple(map(str, rounds[number].hands[seat - 1] or ())))
        for number, seat in game.missing_hands
    )


def _unconfirmed_win(now: Position, language: str) -> UnconfirmedWin | None:
    if not (win := now.unconfirmed_win and now.unconfirmed_win.unconfirmed_win):
        return None
    moves = tuple(move_view(entry, language) for entry in now.guessed_moves()[-MOVES_IN_VIEW:])
    return UnconfirmedWin(
        win.winners, say(win_question(now.start, win), language), moves, now.unconfirmed_win is now.entry
    )


def _proposal_view(state: TableState, proposal: Out | Blocked, language: str) -> ProposalView:
    sentence = say(proposal_message(state, proposal), language)
    if isinstance(proposal, Out):
        return ProposalView("out", proposal.seat, sentence)
    return ProposalView("block", None, sentence)


def _phase(state: TableState, sheet: Scoresheet) -> Phase:
    if sheet.state != "playing":
        return Phase.GAME_OVER
    return Phase.PROPOSED_END if state.proposal else Phase(sheet.now.game.phase.value)


def _player_views(state: TableState, now: Position, language: str) -> tuple[PlayerView, ...]:
    game, names = now.game, player_names(now.start, language)
    points = state.seat_points if len(state.seat_points) == len(names) else state.seats
    return tuple(
        PlayerView(
            seat=seat,
            name=names[seat - 1],
            score=now.scores[seat - 1],
            tiles_left=game.held[seat - 1],
            fouls=tally.fouls,
            scoring_moves=tally.scoring_moves,
            shown=None if hand is None else tuple(map(str, hand)),
            shown_pips=None if hand is None else sum(tile.pips for tile in hand),
            must_show=seat in game.awaited_hands,
            point=point,
            score_guessed=now.rests_on_a_guess(seat),
        )
        for seat, tally, hand, point in zip(game.seats, now.tallies, game.hands, points, strict=True)
    )


def _question_view(question: Question, language: str) -> QuestionView:
    def choice_view(choice: Choice) -> ChoiceView:
        if isinstance(choice.label, Message):
            return ChoiceView(say(choice.label, language), None, is_tile=False)
        return ChoiceView(
            str(Tile.of(choice.label)) if choice.label else say(Message("table.wild"), language),
            choice.label,
            is_tile=True,
        )

    choices = tuple(map(choice_view, question.choices))
    sentence = say(question.message, language)
    return QuestionView(question.id, question.kind, sentence, choices, question.move, bool(question.crop))
