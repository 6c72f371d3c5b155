"""Carries out the desk's commands, and keeps every table playing the match that it should."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import SystemRandom

from referee.live.subscription import Subscription
from referee.messages import refusal
from referee.records.errors import InUseError, NotFoundError
from referee.rules.notation import quoted
from referee.tournaments import commands, entries, rounds
from referee.tournaments.model import Match, Tournament, Venue
from referee.tournaments.present import tournament_view
from referee.tournaments.results import Games
from referee.tournaments.store import TournamentStore
from referee.tournaments.view import TournamentView
from referee.values import InputError
from web.club import Club
from web.desk import match_games
from web.desk.hall import Hall, HallTable, OtherMachines, own_table

GATHERING_SECONDS = 0.1
"""Changes that come within this time of each other are announced as one."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NextRound:
    matches: int
    tables: tuple[str, ...]
    """Suggested, by their keys in the hall: those of the last round, and then any that are free."""


class Desk:
    def __init__(self, club: Club) -> None:
        self.store = TournamentStore(club.archive)
        self.others: OtherMachines | None = None
        self.listeners: list[Callable[[], None]] = []
        """They hear, on the desk's own thread, that the revision or the hall may have changed."""
        self._club = club
        self._lock = threading.RLock()
        self._changes = 0
        self._followed: int | None = None
        self._held: frozenset[str] = frozenset()
        self._closed = False
        self._worker = Subscription(self._catch_up)
        club.listeners.append(self._worker.wake)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._worker.cancel()

    @property
    def revision(self) -> int:
        """Goes up whenever a tournament's view may have changed."""
        return self._changes + self._club.history_revision

    def view(self, tournament_id: str, language: str) -> TournamentView:
        tournament = self.store.get(tournament_id)
        return tournament_view(tournament, self.store.games(tournament.matches()), language)

    def hall(self) -> Hall:
        return Hall(tuple(self._tables()), self.others.is_connected if self.others else None)

    def _tables(self) -> list[HallTable]:
        tables = [*map(own_table, self._club.tables.values()), *(self.others.tables() if self.others else ())]
        return [
            replace(each, availability="held")
            if each.key in self._held and each.availability != "offline"
            else each
            for each in tables
        ]

    def hall_changed(self) -> None:
        self._worker.wake()

    def next_round(self, tournament_id: str) -> NextRound:
        with self._lock:
            self._follow()
            tournament = self.store.get(tournament_id)
            _, draw = rounds.drawn(tournament, self.store.games(tournament.matches()))
            suggested = self._suggested(tournament)[: len(draw.matches)]
        return NextRound(len(draw.matches), tuple(each.key for each in suggested))

    # Changes

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time, after which the tables and the pages follow."""
        with self._lock:
            self._follow()
            try:
                yield
            finally:
                self._changes += 1
                self._worker.wake()
            self._follow()

    def open(self, new: commands.NewTournament) -> str:
        with self.changing():
            taken = {*(each.name for each in self.store.all()), *self._club.archive.events()}
            tournament = entries.opened(new, taken, SystemRandom())
            self.store.save(tournament)
        return tournament.id

    def delete(self, tournament_id: str) -> None:
        """Its games stay, and those under way go on."""
        with self.changing():
            self.store.delete(self.store.get(tournament_id).id)

    def apply(self, tournament_id: str, command: commands.DeskCommand) -> None:
        with self.changing():
            before = self.store.get(tournament_id)
            after = self._changed_by(command, before, self.store.games(before.matches()))
            if after != before:
                self.store.save(after)
            going_on = {match.game for match in after.matches() if not match.absent}
            match_games.call_off(self._club, (each for each in before.matches() if each.game not in going_on))

    def _changed_by(self, command: commands.DeskCommand, tournament: Tournament, games: Games) -> Tournament:
        match command:
            case commands.Enter():
                return self._entered(command, tournament)
            case commands.Substitute():
                return entries.substituted(tournament, command.entrant, command.names)
            case commands.Withdraw(rejoin=True):
                entrant = entries.entrant_numbered(tournament, command.entrant)
                return entries.with_entrant(tournament, replace(entrant, withdrawn=False))
            case commands.Withdraw():
                return rounds.withdrawn(tournament, command.entrant, games)
            case commands.SetRounds():
                entries.check_rounds(command.rounds, fewest=max(len(tournament.rounds), 1))
                return replace(tournament, conditions=replace(tournament.conditions, rounds=command.rounds))
            case commands.StartRound():
                if command.round != len(tournament.rounds) + 1:
                    raise refusal(
                        "not-next-round", InUseError, round=command.round, next=len(tournament.rounds) + 1
                    )
                chosen = (
                    self._suggested(tournament) if command.tables is None else self._chosen(command.tables)
                )
                return rounds.with_next_round(tournament, games, chosen, time.time())
            case commands.CancelRound():
                return rounds.without_latest_round(tournament, command.round, games)
            case _:
                match = rounds.match_numbered(tournament, command.round, command.match)
                return rounds.with_match(tournament, match, self._decided(command, match, tournament))

    def _entered(self, command: commands.Enter, tournament: Tournament) -> Tournament:
        larger = entries.entered(tournament, command.names, SystemRandom())
        is_a_knockout = tournament.conditions.format == "knockout"
        if not (tournament.rounds and (command.now or is_a_knockout)):
            return larger
        if is_a_knockout and len(tournament.rounds) > 1:
            raise refusal("too-late", InUseError)
        late = [each.number for each in larger.entrants[len(tournament.entrants) :]]
        free = [each.venue for each in self._tables() if each.availability == "free"]
        used = {match.venue.key for match in tournament.rounds[-1].matches}
        return rounds.with_latecomers_playing(larger, late, [each for each in free if each.key not in used])

    def _decided(
        self,
        command: commands.TypeResult | commands.Forfeit | commands.PlayAgain,
        match: Match,
        tournament: Tournament,
    ) -> Match:
        match command:
            case commands.TypeResult():
                match_games.check_scores(command.scores)
                if self._club.archive.has_had(match.game) and not self.store.games([match]):
                    match = replace(match, game=rounds.new_game_id())  # A forfeit took its game away.
                match_games.enter_result(self._club, match, tournament, command.scores)
                self.store.mark_typed(match.game)
                return replace(match, absent=())
            case commands.Forfeit():
                if not command.absent:
                    raise InputError("Name the side that is absent: 1, 2 or both.")
                return replace(match, absent=tuple(sorted({side - 1 for side in command.absent})))
            case commands.PlayAgain():
                if command.round != len(tournament.rounds):
                    raise refusal("not-latest-round", InUseError, round=command.round)
                is_open = match in rounds.open_matches(tournament, self.store.games([match]))
                key = command.table or (None if match.venue.on_paper else match.venue.key)
                stays = key is None or (is_open and key == match.venue.key and not match.venue.on_paper)
                venue = match.venue if key is None or stays else self._chosen([key])[0]
                return Match(match.sides, rounds.new_game_id(), venue)

    # Tables

    def _suggested(self, tournament: Tournament) -> list[Venue]:
        """A game that players began by themselves at one of the tournament's tables does not keep it."""
        last = tournament.rounds[-1].matches if tournament.rounds else ()
        own = {match.venue.key for match in last if not match.venue.on_paper}
        usable = (
            each
            for each in self._tables()
            if each.availability in ("free", "busy" if each.key in own else "free")
        )
        return [each.venue for each in sorted(usable, key=lambda each: each.key not in own)]

    def _chosen(self, keys: Sequence[str]) -> list[Venue]:
        hall = {each.key: each for each in self._tables()}
        for key in keys:
            if key not in hall:
                raise refusal("no-table", NotFoundError, table=quoted(key).strip("'"))
            if key in self._held or hall[key].availability == "closed":
                raise refusal(
                    "table-held" if key in self._held else "table-closed",
                    InUseError,
                    table=hall[key].venue.label,
                )
        return [hall[key].venue for key in dict.fromkeys(keys)]

    def _catch_up(self) -> None:
        try:
            with self._lock:
                self._follow()
        except InputError as error:
            log.warning("The tournaments' tables cannot be set: %s", error)
        for listener in list(self.listeners):
            listener()
        time.sleep(GATHERING_SECONDS)

    def _follow(self) -> None:
        """Start each undecided match that has a table. It is safe to repeat, as after a restart."""
        if self._closed or self._followed == (revision := self.revision):
            return
        self._followed = revision
        under_way = [each for each in self.store.all() if each.rounds]
        games = self.store.games(match for each in under_way for match in each.rounds[-1].matches)
        waiting = [(match, each) for each in under_way for match in rounds.open_matches(each, games)]
        at_tables = [(match, each) for match, each in waiting if not match.venue.on_paper]
        self._held = frozenset(match.venue.key for match, _ in at_tables)
        if self.others:
            elsewhere = (pair for pair in reversed(at_tables) if pair[0].venue.machine)
            self.others.send_pairings(
                {match.venue.key: rounds.pairing_of(match, each) for match, each in elsewhere}
            )
        for match, tournament in at_tables:
            if match.game not in games:
                match_games.start(self._club, match, tournament)
