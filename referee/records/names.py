"""Names of players and teams: when two are the same, and how they are told apart."""

import unicodedata
from collections.abc import Sequence
from itertools import count

from referee.messages import refusal
from referee.rules import Game
from referee.rules.notation import short_line
from referee.rules.seating import MAX_NAME_CHARACTERS


def folded(name: str) -> str:
    """Zoë, ZOË and " zoë " are one player."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def unaccented(name: str) -> str:
    """What a search goes by, so that Zoe finds Zoë."""
    return "".join(
        each for each in unicodedata.normalize("NFKD", folded(name)) if not unicodedata.combining(each)
    )


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Two Sams at one table are two people: the second becomes "Sam (2)"."""
    given, told_apart = {folded(name) for name in names}, list[str]()
    for name in names:
        taken = {folded(each) for each in told_apart}
        if name and folded(name) in taken:
            numbered = (f"{name[: MAX_NAME_CHARACTERS - 5]} ({number})" for number in count(2))
            told_apart.append(next(each for each in numbered if folded(each) not in taken | given))
        else:
            told_apart.append(name)
    return tuple(told_apart)


def checked_team_names(game: Game, names: Sequence[str]) -> tuple[str, ...]:
    teams = len(game.teams) if len(game.teams) < len(game.names) else 0
    if names and len(names) != teams:
        raise refusal("team-count", variant=game.variant.name, teams=teams, given=len(names))
    return tuple(short_line(name, "A team's name", MAX_NAME_CHARACTERS) for name in names)
