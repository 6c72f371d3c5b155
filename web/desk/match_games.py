"""The games of matches: starting them at this server's tables, and putting the desk's decisions into them."""

from collections.abc import Iterable

from referee.live import Table
from referee.messages import refusal
from referee.records.errors import InUseError, StorageError
from referee.tournaments.model import Match, Tournament
from referee.tournaments.results import side_of
from referee.tournaments.rounds import pairing_of
from web.club import Club

HIGHEST_SCORE = 5000


def start(club: Club, match: Match, tournament: Tournament) -> None:
    """Once only, so that it may be asked again after a restart."""
    table = None if match.venue.on_paper or match.venue.machine else club.tables.get(match.venue.id)
    if table and not club.archive.has_had(match.game):
        pairing_of(match, tournament).start_at(table)


def check_scores(scores: tuple[int, int]) -> None:
    if scores[0] == scores[1]:
        raise refusal("drawn-match")
    if max(map(abs, scores)) > HIGHEST_SCORE:
        raise refusal("score-too-high", most=HIGHEST_SCORE)


def enter_result(club: Club, match: Match, tournament: Tournament, scores: tuple[int, int]) -> None:
    """Into the game at its table or in the history or, if none was played here, into a new one."""
    pairing = pairing_of(match, tournament)
    winner = scores.index(min(scores) if tournament.scoring.lowest_wins else max(scores))
    seats = range(1, len(pairing.players) + 1)

    def enter_at(table: Table) -> None:
        with table.writing() as writer:
            if table.game_id != match.game and club.archive.has_had(match.game):
                raise refusal("stale", InUseError)
            if table.game_id != match.game:
                pairing.start_at(table)
            winners = tuple(seat for seat in seats if side_of(seat) == winner)
            writer.enter_result([scores[side_of(seat)] for seat in seats], winners)
        if table.problem:
            raise StorageError(table.problem)

    if club.archive.has_had(match.game) or any(each.game_id == match.game for each in club.tables.values()):
        enter_at(club.table_of_game(match.game))
    else:
        with Table(club.archive) as on_paper:
            enter_at(on_paper)


def call_off(club: Club, matches: Iterable[Match]) -> None:
    """A game that is under way is abandoned, and one with no move leaves no trace."""
    games = {match.game for match in matches}
    for table in [each for each in club.tables.values() if each.game_id in games]:
        with table.writing() as writer:
            game = table.game_id if writer.is_playing and table.game_id in games else None
            if game:
                writer.stop(abandon=True)
            is_empty = game and not writer.now.length
        if game and is_empty:
            club.archive.delete(game, even_of_a_match=True)
            table.refresh()
