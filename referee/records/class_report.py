"""What each pupil got right and wrong. Answers are judged by the moves as they stand after corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from referee.messages import Message, refusal, say
from referee.records.archive import Archive
from referee.records.describe import player_name
from referee.records.errors import StorageError
from referee.records.events import Entry, Started
from referee.records.game_rows import load_game
from referee.records.names import folded, unaccented
from referee.records.queries import Search
from referee.records.scoresheet import Scoresheet

MAX_GAMES = 2000
MOST_CLASS_FACTS = 10
_ARITHMETIC_FOULS = ("no-equation", "own-half")


@dataclass(frozen=True)
class MissedFact:
    fact: str
    """The sum with its right answer, or what a foul's numbers could have made."""
    answers: tuple[int, ...]
    """What was typed for it."""
    times: int


@dataclass(frozen=True)
class PupilReport:
    name: str
    """With the table, where that is all that tells two pupils apart."""
    games: int
    plays: int
    sums_right: int
    """At the first try."""
    sums_wrong: int
    sums_untried: int
    """Shown without a try, or passed over by the next move."""
    scoring_moves: int
    fouls: int
    missed: tuple[MissedFact, ...]


@dataclass(frozen=True)
class ClassReport:
    games: int
    pupils: tuple[PupilReport, ...]
    missed: tuple[MissedFact, ...]
    """The facts that were missed most, if more than once."""


@dataclass
class _Work:
    name: Message
    table: Message
    counts: Counter[str] = field(default_factory=Counter)
    misses: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)

    def add(self, entry: Entry, language: str) -> None:
        if entry.ruling.reason in _ARITHMETIC_FOULS:
            self.misses.append((say(entry.ruling.verdict, language), ()))
        elif entry.is_laid and entry.count is not None:
            outcome = (
                "untried" if not entry.answers else "right" if entry.answers[0] == entry.count else "wrong"
            )
            self.counts[outcome] += 1
            if outcome == "wrong":
                self.misses.append(
                    (_sum_of(entry), tuple(each for each in entry.answers if each != entry.count))
                )


def class_report(archive: Archive, search: Search, language: str) -> ClassReport:
    pupils: dict[tuple[str, ...], _Work] = {}
    games = 0
    for sheet in _classroom_games(archive, search):
        games += 1
        seats = [
            pupils.setdefault(
                _identity(sheet.start, seat), _Work(player_name(sheet.start, seat), _table_of(sheet.start))
            )
            for seat in range(1, len(sheet.start.players) + 1)
        ]
        for work, tally in zip(seats, sheet.now.tallies, strict=True):
            work.counts.update(games=1, plays=tally.plays, scoring=tally.scoring_moves, fouls=tally.fouls)
        for entry in sheet.now.entries():
            if entry.counts and entry.ruling.seat:
                seats[entry.ruling.seat - 1].add(entry, language)
    namesakes = Counter(name for name, *_ in pupils)
    reports = (_pupil_report(work, namesakes[name] > 1, language) for (name, *_), work in pupils.items())
    everybodys = _facts([miss for work in pupils.values() for miss in work.misses])
    return ClassReport(
        games,
        tuple(sorted(reports, key=lambda each: unaccented(each.name))),
        tuple(each for each in everybodys if each.times > 1)[:MOST_CLASS_FACTS],
    )


def _classroom_games(archive: Archive, search: Search) -> Iterator[Scoresheet]:
    with archive.database.reading() as connection:
        where, values = search.as_sql(connection)
        found = connection.execute(
            f"SELECT id FROM games WHERE classroom AND moves AND {where} ORDER BY number", values
        ).fetchall()
        if len(found) > MAX_GAMES:
            raise refusal("report-too-long", most=MAX_GAMES)
        for (game,) in found:
            with suppress(StorageError):
                yield load_game(connection, game).renamed


def _identity(start: Started, seat: int) -> tuple[str, ...]:
    """A class list has no name twice. Without one, Sam at one table need not be Sam at the next."""
    name = start.players[seat - 1]
    return (
        (folded(name), "class", folded(start.event))
        if name and start.event
        else (folded(name) or str(seat), "table", start.table)
    )


def _table_of(start: Started) -> Message:
    if start.table.isdecimal() and not start.event:
        return Message("table.name", {"id": start.table})
    return Message.literal(start.event or start.table or "?")


def _pupil_report(work: _Work, has_namesake: bool, language: str) -> PupilReport:
    name = say(work.name, language) + (f" · {say(work.table, language)}" if has_namesake else "")
    figures = (
        work.counts[each] for each in ("games", "plays", "right", "wrong", "untried", "scoring", "fouls")
    )
    games, plays, right, wrong, untried, scoring, fouls = figures
    return PupilReport(name, games, plays, right, wrong, untried, scoring, fouls, _facts(work.misses))


def _sum_of(entry: Entry) -> str:
    """The largest term first, so that 3 + 8 and 8 + 3 are one fact. A double alone is its two halves."""
    terms = entry.ruling.count_terms
    if len(terms) == 1 and entry.faces and sum(entry.faces) == terms[0]:
        terms = entry.faces
    return f"{' + '.join(map(str, sorted(terms, reverse=True)))} = {entry.count}"


def _facts(misses: list[tuple[str, tuple[int, ...]]]) -> tuple[MissedFact, ...]:
    answers: defaultdict[str, dict[int, None]] = defaultdict(dict)
    for fact, typed in misses:
        answers[fact] |= dict.fromkeys(typed)
    times = Counter(fact for fact, _ in misses)
    return tuple(MissedFact(fact, tuple(answers[fact]), count) for fact, count in times.most_common())


def report_rows(report: ClassReport) -> Iterator[tuple[object, ...]]:
    yield (
        "pupil",
        "games",
        "plays",
        "sums right",
        "sums wrong",
        "sums untried",
        "scoring moves",
        "fouls",
        "missed",
    )
    for each in report.pupils:
        sums = (each.sums_right, each.sums_wrong, each.sums_untried)
        missed = " | ".join(missed.fact for missed in each.missed)
        yield each.name, each.games, each.plays, *sums, each.scoring_moves, each.fouls, missed
