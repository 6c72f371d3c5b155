"""The topics, and the JSON on each. Unknown keys are ignored, so a later release may add some."""

import re
from dataclasses import asdict
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from dominoref.mqtt.settings import NAME_PATTERN
from referee.live import Table
from referee.live.pairings import Pairing
from referee.live.state import TableState
from referee.live.uncalled import with_count_hidden
from referee.messages import say
from referee.records.describe import move_view, player_names
from referee.records.history import GameState
from referee.rules.notation import one_line
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.values import Tile

STATUS = "dominoref/{machine}/status"
STATE = "dominoref/{machine}/tables/{table}/state"
CALL = "dominoref/{machine}/tables/{table}/call"
PAIRING = "dominoref/{machine}/tables/{table}/pairing"
RECORD = "dominoref/{machine}/games/{game}/record"
RECEIPT = "dominoref/{machine}/games/{game}/receipt"

MOST_SEATS = 16
Text = Annotated[str, StringConstraints(max_length=MAX_NAME_CHARACTERS), AfterValidator(one_line)]
Name = Annotated[str, StringConstraints(pattern=f"^{NAME_PATTERN}$")]
GameId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{10,32}$")]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Seats = Annotated[tuple[Annotated[int, Field(ge=1, le=MOST_SEATS)], ...], Field(max_length=MOST_SEATS)]


def names_in(topic: str, template: str) -> dict[str, str] | None:
    found = re.fullmatch(
        re.sub(r"\{(\w+)\}", lambda blank: f"(?P<{blank[1]}>{NAME_PATTERN})", template), topic
    )
    return found.groupdict() if found else None


class Status(BaseModel):
    online: bool
    takes_pairings: bool = False
    tables: Annotated[tuple[Name, ...], Field(max_length=256)] = ()
    run: Text = ""
    """New at each start, so that two machines of one name notice each other."""


class Player(BaseModel):
    seat: int
    name: Text
    score: Score
    tiles_left: int


class LaidTile(BaseModel):
    tile: str
    seat: int | None
    foul: bool


class GameReport(BaseModel):
    id: GameId
    variant: Text
    event: Text
    phase: Text
    round: int
    moves: int
    turn: int | None
    players: Annotated[tuple[Player, ...], Field(max_length=MOST_SEATS)]
    open_ends: tuple[int, ...]
    tiles: tuple[LaidTile, ...]
    winners: Seats
    result: str | None
    time_ends: float | None


class TableReport(BaseModel):
    """It is built key by key from what lies played, so no picture, question or other tile can get in."""

    machine: str
    table: str
    name: Text
    status: Text
    signal: Text
    game: GameReport | None


class Call(BaseModel):
    id: str
    machine: str
    table: str
    game: str | None
    kind: str
    sentence: str
    corrected: bool
    move: int | None
    seat: int | None
    player: str | None
    tile: str | None
    reason: str | None
    points: int


class PairingOrder(BaseModel):
    desk: Name
    game: GameId
    event: Text
    variant: Text
    options: Annotated[dict[str, str | int | bool], Field(max_length=100)] = {}
    players: Annotated[tuple[Text, ...], Field(min_length=2, max_length=MOST_SEATS)]
    teams: Annotated[tuple[Text, ...], Field(max_length=MOST_SEATS)] = ()

    @staticmethod
    def of(pairing: Pairing, desk: str) -> "PairingOrder":
        return PairingOrder(desk=desk, **asdict(pairing))

    @property
    def pairing(self) -> Pairing:
        return Pairing(self.game, self.event, self.variant, self.options, self.players, self.teams)


class GameRecord(BaseModel):
    revision: Annotated[str, StringConstraints(pattern=r"^[\w-]{1,60}$")]
    """Changes when the game does."""
    state: GameState
    players: tuple[Text, ...]
    scores: Annotated[tuple[Score, ...], Field(max_length=MOST_SEATS)]
    winners: Seats
    guessed: Seats = ()
    record: str
    """As a `.dom` file."""


class Receipt(BaseModel):
    revision: Text


def table_report(machine: str, table: Table) -> TableReport:
    sheet, view = table.state.sheet, table.view()
    report = None
    if (game := view.game) and sheet:
        report = GameReport(
            id=game.id,
            variant=game.setup.variant,
            event=sheet.start.event[:MAX_NAME_CHARACTERS],
            phase=game.phase,
            round=game.round,
            moves=game.earlier_moves + len(game.moves),
            turn=game.turn,
            players=tuple(Player.model_validate(each, from_attributes=True) for each in game.players),
            open_ends=tuple(end.value for end in game.open_ends),
            tiles=tuple(
                LaidTile(tile=str(Tile.of(each.faces)), seat=each.seat, foul=each.foul)
                for each in game.drawing.tiles
            ),
            winners=game.result.winners if game.result else (),
            result=game.result.message if game.result else None,
            time_ends=game.time_ends,
        )
    return TableReport(
        machine=machine,
        table=table.id,
        name=table.state.name,
        status=view.status,
        signal=view.display.signal,
        game=report,
    )


def call_of(machine: str, state: TableState) -> Call | None:
    if (said := state.announcement) is None:
        return None
    now = with_count_hidden(state).now
    move = move_view(now.find(said.move)[1], "en") if now and said.move else None
    return Call(
        id=said.id,
        machine=machine,
        table=state.table_id,
        game=now.start.game if now else None,
        kind=said.kind,
        sentence=say(said.message),
        corrected=said.corrected,
        move=said.move,
        seat=said.seat,
        player=player_names(now.start, "en")[said.seat - 1] if now and said.seat else None,
        tile=move.tile if move else None,
        reason=move.reason if move else None,
        points=move.points if move else 0,
    )
