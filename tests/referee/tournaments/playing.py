"""Tournaments with no tables: results are made up, and handed in as stored games would be."""

from dataclasses import replace
from random import Random

from referee.tournaments import entries, pairing, rounds
from referee.tournaments.commands import NewTournament
from referee.tournaments.results import Played
from referee.tournaments.standings import standings


class Evening:
    def __init__(self, format, entrants, entering="pairs", seed=0, variant=None, **conditions):
        self.chance, self.games = Random(seed), {}
        names = "\n".join(f"A{n} & B{n}" if entering == "pairs" else f"P{n}" for n in range(1, entrants + 1))
        variant = variant or ("block" if entering == "singles" else "partners")
        conditions.setdefault("options", {"target": 100})
        new = NewTournament(
            name="Cup", format=format, entering=entering, variant=variant, names=names, **conditions
        )
        self.tournament = entries.opened(new, (), self.chance)

    def without_lots(self):
        """So that the first round and the last tie-break go by the entrants' numbers."""
        entrants = tuple(replace(each, lot=each.number) for each in self.tournament.entrants)
        self.tournament = replace(self.tournament, entrants=entrants)
        return self

    @property
    def ranked(self):
        return standings(self.tournament, self.games)

    @property
    def order(self):
        return [each.entrant.number for each in self.ranked]

    @property
    def goes_on(self):
        return pairing.has_another_round(self.tournament, self.ranked)

    def pair(self):
        self.tournament = rounds.with_next_round(self.tournament, self.games, (), 0.0)
        return self.tournament.rounds[-1]

    def finish(self, match, one, other, **more):
        is_first = (one < other) if self.tournament.scoring.lowest_wins else (one > other)
        self.games[match.game] = Played("finished", (one, other), (1 if is_first else 2,), **more)

    def play_a_round(self, winner=None):
        """`winner` picks one of a match's two sides. By default it is by chance."""
        one_round = self.pair()
        for match in one_round.matches:
            scores = [self.chance.randrange(100), self.chance.randrange(100)]
            scores[match.sides.index((winner or self.chance.choice)(match.sides))] += 100
            self.finish(match, *scores)
        return one_round

    def play_out(self, winner=None):
        while self.goes_on:
            self.play_a_round(winner)
        return self.tournament.rounds

    def enter(self, names):
        self.tournament = entries.entered(self.tournament, names, self.chance)

    def withdraw(self, entrant):
        self.tournament = rounds.withdrawn(self.tournament, entrant, self.games)
