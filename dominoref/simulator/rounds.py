"""One round, played from hidden hands through the rules, with every draw and pass told to them."""

from dataclasses import dataclass, replace
from random import Random

from dominoref.simulator.fan import Fan
from dominoref.simulator.habits import Habits
from dominoref.simulator.line import Line, Spot
from dominoref.simulator.room import NoRoomError, Room
from dominoref.simulator.script import Lie, Placement, RoundEnd
from dominoref.simulator.tabletop import Tabletop
from referee.live.penalties import with_penalty_waived
from referee.rules import MEXICAN, Blocked, Cells, Draw, Drawing, Game, Pass, Phase, Play, Shows
from referee.values import Faces, Tile

GREED = 0.7
"""The chance that a player takes the play that scores most."""
RUN_CHANCE = 0.5
"""That the rest of a first turn is laid in one sweep of the hand."""
FOUL_TRIES = 6
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


@dataclass(frozen=True)
class _Move:
    piece: int
    play: Play
    lie: Lie
    spot: Spot | None = None


class Round:
    def __init__(
        self,
        game: Game,
        pack: list[Tile],
        tabletop: Tabletop,
        placements: list[Placement],
        setting: tuple[Room, Habits, Random],
    ) -> None:
        self.game, self.tabletop, self.placements = game, tabletop, list(placements)
        self._room, self._habits, self._rng = setting
        self._pack = pack
        self._stock = self._rng.sample(range(len(pack)), len(pack))
        self._engine = self._find_the_engine()
        held = (game if self._engine is None else game.play(None, pack[self._engine]).game).held
        self._hands = {seat: [self._stock.pop() for _ in range(held[seat - 1])] for seat in game.seats}
        self._line = (Fan if game.variant.may_start_from_stock else Line)(*setting, game)
        self._in_a_run = False
        self._first_move = len(placements)

    def play(self) -> RoundEnd:
        chain = self._side_chain()
        faces = [chain.get(piece, tile.faces) for piece, tile in enumerate(self._pack)]
        self.tabletop.deal(faces, self._hands, self._stock[::-1], list(chain), self._line.hub)
        seat, passes = self._lead(), 0
        while self.game.phase is Phase.PLAYING and passes < len(self._hands):
            passes = 0 if self._take_turn(seat) else passes + 1
            self._move_markers(seat)
            seat = self._next_after(seat)
        return self._end()

    def _find_the_engine(self) -> int | None:
        """It is kept out of the deal."""
        if not self.game.variant.may_start_from_stock:
            return None
        engine = next(piece for piece in self._stock if self.game.play(None, self._pack[piece]).ruling.legal)
        self._stock.remove(engine)
        return engine

    def _move_markers(self, seat: int) -> None:
        if isinstance(line := self._line, Fan) and self.game.phase is Phase.PLAYING and not self._in_a_run:
            ends = (end for end in self.game.layout.open_ends if end.open)
            self.tabletop.mark(seat, {e.owner: line.marker_place(e.tile, e.owner) for e in ends if e.owner})

    def _side_chain(self) -> dict[int, Faces]:
        """Undealt pieces that join, each with its faces in the order that they lie."""
        chain: dict[int, Faces] = {}
        if self._habits.side_chain and self.game.variant.drawing is Drawing.NEVER and self._stock:
            end = self._pack[self._stock[0]].high
            while joining := [p for p in self._stock if p not in chain and end in self._pack[p]]:
                chain[joining[0]] = end, (end := self._pack[joining[0]].pips - end)
        return chain

    def _next_after(self, seat: int) -> int:
        """A seat that has earned another play, and has none, lets the next one go."""
        following = self.game.seat_after(seat)
        if self.game.turn == seat and self.game.may_act(following) and not self._choose(seat):
            return following
        return self.game.turn or following

    def _lead(self) -> int:
        """Lay the first tile. The answer is whose turn it is then."""
        game, rng = self.game, self._rng
        seat, swapped = game.leader or rng.choice(list(game.seats)), None
        if self._engine is not None:
            piece, play = self._engine, Play(None, self._pack[self._engine].faces)
        elif game.variant.starts_from_stock:
            if game.layout.kind == "branching" and game.round_number == 1:
                self.tabletop.cut_for_first(dict(zip(game.seats, self._stock, strict=False)))
            piece = self._stock.pop()
            cells = ((0, 0), (1, 0)) if game.layout.kind == "grid" else None
            play = Play(None, self._pack[piece].faces, cells=cells)
        else:
            leads = [
                (piece, place.play)
                for holder in ([game.leader] if game.leader else game.seats)
                for piece in self._hands[holder]
                for place in game.places(self._pack[piece], holder)
            ]
            if not leads:
                raise NoRoomError
            piece, play = rng.choice(leads)
            seat = play.seat or seat
            others = [lead for lead in leads if lead[1].seat == seat and lead[0] != piece]
            swapped = rng.choice(others) if others and rng.random() < self._habits.swapped_lead else None
        lie = self._on_grid(play.cells) if play.cells else self._line.lead(game.apply(play).game)
        if swapped and game.apply(swapped[1]).game.winners is None:
            self._lay(seat, _Move(*swapped, lie))
            self.tabletop.wait(1, 2)
            self.game = game
            self._hands[seat].append(swapped[0])
            self._lay(seat, _Move(piece, play, lie), instead_of=swapped[0])
        else:
            self._lay(seat, _Move(piece, play, lie))
        return self.game.turn or seat

    def _take_turn(self, seat: int) -> bool:
        """False when the seat could only pass."""
        move = self._choose(seat)
        self._in_a_run &= move is not None and self.placements[-1].seat == seat
        if not self._in_a_run:
            self.tabletop.fidget(seat)
        fouled = None if self._in_a_run else self._maybe_foul(seat, move)
        if move:
            # A foul may be mended in one visit: the tile is turned round, moved, or swapped for another.
            at_once = fouled is not None and (fouled == move.piece or self._rng.random() < 0.3)
            if fouled is not None and not at_once:
                self._take_back(seat, fouled)
            self._lay(seat, move, instead_of=fouled if at_once else None)
            return True
        if fouled is not None:
            self._take_back(seat, fouled)
        drawn: list[int] = []
        while (
            not move and self._is_to_act(seat, drawn) and (step := self.game.apply(Draw(seat))).ruling.legal
        ):
            self.game = step.game
            drawn.append(self._stock.pop())
            self._hands[seat].append(drawn[-1])
            move = self._choose(seat) if self._is_to_act(seat, drawn) else None
        if drawn:
            self.tabletop.draw(seat, drawn)
        if move:
            self._lay(seat, move)
        elif self._is_to_act(seat, drawn):
            self.game = self.game.apply(Pass(seat)).game
            self.tabletop.knock(seat)
        return bool(move or drawn)

    def _is_to_act(self, seat: int, drawn: list[int]) -> bool:
        return self.game.phase is Phase.PLAYING and (not drawn or self.game.turn == seat)

    def _choose(self, seat: int) -> _Move | None:
        rng = self._rng
        hand = rng.sample(self._hands[seat], len(self._hands[seat]))
        greedy = bool(self.game.count_terms) and rng.random() < GREED
        hand.sort(key=lambda piece: self._pack[piece].wild)
        for pieces in [hand] if greedy else [[piece] for piece in hand]:
            options = [(p, place) for p in pieces for place in self.game.places(self._pack[p], seat)]
            rng.shuffle(options)
            for piece, place in sorted(options, key=lambda option: -option[1].points * greedy):
                if move := self._find_room(piece, place.play, may_brush=True):
                    return move
        return None

    def _find_room(self, piece: int, play: Play, may_brush: bool) -> _Move | None:
        if play.cells:
            lie = self._on_grid(play.cells)
            return _Move(piece, play, lie) if all(map(self._room.holds, lie)) else None
        assert play.contact and isinstance(play.contact.tile, int)
        faces = self.game.layout.tiles[play.contact.tile - 1].faces
        for half in self._rng.sample((0, 1), 2):
            if faces is None or faces[half] == play.contact.value:
                spot = self._line.spot_on(play.contact.tile, half, play, may_brush)
                if spot:
                    return _Move(piece, play, spot.lie, spot)
        return None

    def _on_grid(self, cells: Cells) -> Lie:
        first, second = (complex(*cell) for cell in cells)
        centre = (first + second) / 2 * (1.03 + 0.1 * self._habits.sloppiness)
        return centre - (second - first) / 2, centre + (second - first) / 2

    def _maybe_foul(self, seat: int, honest: _Move | None) -> int | None:
        """The piece that now lies where it should not, if any."""
        habits, rng = self._habits, self._rng
        due = habits.foul_on_move is not None and len(self.placements) + 1 >= habits.foul_on_move
        if not (due and all(each.legal for each in self.placements)) and rng.random() >= habits.foul:
            return None
        if self.game.variant.open_hands and not self._anybody_can_play():
            return None  # Everyone can see that the round is blocked, so it is over.
        for attempt in range(FOUL_TRIES):
            if honest and (faces := honest.play.faces) and attempt == 0 and rng.random() < 0.5:
                move = self._back_to_front(honest, faces)
            else:
                move = self._mismatch(seat)
            if move and not self.game.apply(move.play).ruling.legal:
                self._lay(seat, move)
                return move.piece
        return None

    def _anybody_can_play(self) -> bool:
        held = (self._pack[piece] for hand in self._hands.values() for piece in hand)
        layout = self.game.layout.with_only(self.game.due_ends() or self.game.layout.open_ends)
        return any(tile.wild or layout.fits(tile) for tile in held)

    def _back_to_front(self, honest: _Move, faces: tuple[int, int]) -> _Move | None:
        if (honest.spot and honest.spot.brushes) or honest.play.train == MEXICAN:
            return None
        return _Move(honest.piece, replace(honest.play, faces=faces[::-1]), honest.lie)

    def _mismatch(self, seat: int) -> _Move | None:
        rng, layout = self._rng, self.game.layout
        piece = rng.choice(self._hands[seat])
        if self._pack[piece].wild:
            return None
        faces = self._pack[piece].faces
        if layout.open_ends:
            # Whose turn it is, and so whose train may be used, is never the camera's to call.
            usable = self.game.ends_for(seat)
            end = rng.choice(layout.open_ends if self.game.due_ends(seat) else usable or layout.open_ends)
            if end.tile == 1 and end.train == MEXICAN:
                return None  # It may lie apart, where a wrong tile is only a loose one.
            return self._find_room(piece, layout.play_on(seat, faces, end), may_brush=False)
        taken = [cell for placed in layout.tiles for cell in placed.cells or ()]
        (x, y), (dx, dy), (ex, ey) = rng.choice(taken), rng.choice(_STEPS), rng.choice(_STEPS)
        cells = (x + dx, y + dy), (x + dx + ex, y + dy + ey)
        if set(cells) & set(taken):
            return None
        return self._find_room(piece, Play(seat, faces, cells=cells), may_brush=False)

    def _take_back(self, seat: int, piece: int) -> None:
        self.tabletop.take_back(seat, piece)
        self.tabletop.wait(0.7, 1.2)

    def _lay(self, seat: int, move: _Move, instead_of: int | None = None) -> None:
        play = move.play
        self.game, ruling, _ = self.game.apply(with_penalty_waived(self.game, play))
        if not ruling.legal:
            self.tabletop.wait_for_the_camera()
        at = self.tabletop.lay(seat, move.piece, play.faces, move.lie, instead_of, self._in_a_run)
        number, train = len(self.placements) + 1, ruling.placed.train if ruling.placed else None
        self.placements.append(
            Placement(number, at, play.seat, play.tile, ruling.legal, ruling.points, train)
        )
        if not ruling.legal:
            self.tabletop.wait(0.75 * self._habits.foul_seconds, 1.25 * self._habits.foul_seconds)
            return
        if play.seat:
            self._hands[seat].remove(move.piece)
        if move.spot:
            self._line.join(move.spot, self.game)
        may_go_on = train is not None and self.game.turn == seat and self.game.round.extra_turn
        self._in_a_run = may_go_on and (self._in_a_run or self._rng.random() < RUN_CHANCE)
        if self._in_a_run:
            return
        if self._rng.random() < self._habits.lingering:
            self.tabletop.linger()
        if self._rng.random() < self._habits.hurry:
            self.tabletop.wait(-0.3, -0.1)
        else:
            self.tabletop.wait(0.7, 1.3)

    def _end(self) -> RoundEnd:
        blocked = all(self._hands.values()) and self.game.winners is None
        held = [(seat, self._pack[piece]) for seat, hand in self._hands.items() for piece in hand]
        if blocked and self._anybody_can_play():
            raise NoRoomError
        if self.game.phase is Phase.PLAYING:
            self.game = self.game.apply(Blocked()).game
        shown = blocked or bool(self.game.awaited_hands)
        for seat in self.game.awaited_hands:
            self.game = self.game.apply(
                Shows(seat, tuple(tile for holder, tile in held if holder == seat))
            ).game
        self.tabletop.wait_for_the_camera()
        self.tabletop.wait(1.0, 2.0)
        if shown:
            for seat in self._rng.sample(list(self._hands), len(self._hands)):
                self.tabletop.show(seat, self._hands[seat])
        self.tabletop.wait(2.0, 3.0)
        self.tabletop.shuffle(self._rng.choice(list(self._hands)))
        winners = self.game.result.winners if self.game.result else self.game.winners or ()
        first, last = self.placements[self._first_move], self.placements[-1]
        return RoundEnd(self.game.round_number, first.at, last.at, winners, self.game.scores)
