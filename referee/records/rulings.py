"""Where the rules meet the log: a ruling becomes an entry, and a join becomes a contact."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from secrets import token_hex
from typing import TypeVar, overload

from referee.messages import Message
from referee.records.events import Entry, Join, Seen, Started, Stopped
from referee.records.guesses import guesses_behind, is_in_doubt
from referee.records.rewording import naming_teams, reworded
from referee.records.scoresheet import Position
from referee.rules import Adjust, Game, GameResult, Step, result_of_stopping
from referee.rules.actions import Action, Contact, Draw, Pass, Play, Skip
from referee.values import Faces, Tile

GAME_ID_BYTES = 5

_Half = TypeVar("_Half")
_UNSEEN = Seen()


def start_of(game: Game) -> Started:
    variant = game.variant
    return Started(
        game=token_hex(GAME_ID_BYTES),
        when=datetime.now().isoformat(timespec="seconds"),
        variant=variant.name,
        title=variant.title(),
        options=dict(variant.options()),
        tiles=variant.tile_set.tiles,
        players=tuple(game.names),
        teams=tuple(game.teams) if len(game.teams) < len(game.names) else (),
        target=variant.target,
        score_unit=variant.score_unit,
        layout=variant.drawn_as or game.layout.kind,
        marking=variant.tile_set.marking,
        spinner=variant.spinner,
        lowest_wins=variant.lowest_wins,
        rounds=variant.rounds_planned(),
    )


def rule(position: Position, move: int, action: Action, seen: Seen = _UNSEEN) -> tuple[Entry, Game]:
    """A win that rests on a guess is held back, and play goes on."""
    step = position.game.apply(action)
    entry = entry_of(position, move, step, seen)
    win = None if position.result else entry.game_result
    if win and is_in_doubt(win.winners, position.then(entry)):
        step = replace(position.game, win_deferred=True).apply(action)
        entry = replace(entry_of(position, move, step, seen), unconfirmed_win=win)
    return entry, step.game


def entry_of(position: Position, move: int, step: Step, seen: Seen = _UNSEEN) -> Entry:
    game, ruling, outcomes = step
    action, join = ruling.action, None
    if isinstance(action, Play):
        lying = ruling.placed or action
        seen = seen if lying.faces == action.faces else turned_round(seen)
        join = join_of(position, lying.contact)
    if outcomes and position.start.team_names:
        outcomes = tuple(reworded(each, naming_teams(position.start)) for each in outcomes)
    decided = game.winners is not None
    entry = Entry(move, ruling, game.scores, game.round_number, outcomes, decided, join, seen)
    guesses = guesses_behind(position, entry)
    return replace(entry, rests_on=guesses) if guesses else entry


def stop_of(position: Position) -> Stopped:
    """The game is ended here, and whoever is ahead wins."""
    result = position.result or reworded(result_of_stopping(position.game), naming_teams(position.start))
    return Stopped("finished", result)


def stop_for(position: Position, winners: tuple[int, ...]) -> Stopped:
    """The game is ended here, with the winners that somebody names."""
    names = [position.game.who(seat) for seat in winners]
    message = Message("game.won", {"players": names}) if names else Message("game.undecided")
    result = GameResult(winners, position.scores, message)
    return Stopped("finished", reworded(result, naming_teams(position.start)))


def adjustments_to(position: Position, scores: Sequence[int]) -> list[Adjust]:
    """What brings each side to these scores, by seat."""
    changes = ((seat, scores[seat - 1] - position.scores[seat - 1]) for seat, *_ in position.game.teams)
    return [Adjust(seat, points) for seat, points in changes if points]


def contact_of(position: Position, join: Join) -> Contact:
    for number, entry in enumerate(position.laid, 1):
        if entry.id == join.on:
            return Contact(number, entry.faces[join.half] if entry.faces else None, join.end)
    # That tile is not in the layout, so naming it lets the rules say so.
    return Contact(Tile.of(position.find(join.on)[1].faces))


def join_of(position: Position, contact: Contact | None) -> Join | None:
    for number, entry in enumerate(position.laid, 1):
        if contact and contact.tile in (number, entry.ruling.tile):
            return Join(entry.id, half_with(entry.faces, contact.value), contact.end)
    return None


def half_with(faces: Faces, value: int | None) -> int:
    """The half that shows a value. Failing that, the second, which is the one that a tile leaves open."""
    return 0 if faces and faces[0] == value != faces[1] else 1


@overload
def swapped(pair: tuple[_Half, _Half]) -> tuple[_Half, _Half]: ...
@overload
def swapped(pair: tuple[_Half, _Half] | None) -> tuple[_Half, _Half] | None: ...
def swapped(pair: tuple[_Half, _Half] | None) -> tuple[_Half, _Half] | None:
    return (pair[1], pair[0]) if pair else None


def turned_round(seen: Seen) -> Seen:
    return replace(seen, pose=swapped(seen.pose))


def with_action(entry: Entry, action: Action) -> Entry:
    """The entry as it awaits its new ruling."""
    return replace(entry, ruling=replace(entry.ruling, action=action, placed=None))


def skips_before(game: Game, action: Action) -> tuple[Skip, ...]:
    """Where draws go untold, so do passes: the seats that a move passes over are skipped, not wronged."""
    if game.variant.draws == "untold" and isinstance(action, Play | Draw | Pass) and action.seat:
        return tuple(game.skips_before(action.seat))
    return ()
