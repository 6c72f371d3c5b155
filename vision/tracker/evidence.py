"""What a tile is, by all the views of it. The rules of play have no say."""

from collections import defaultdict, deque
from dataclasses import replace
from itertools import takewhile

from referee.values import ENOUGH_VIEWS, Faces, Guess, Sighting, Tile

VIEW_SECONDS = 0.26
"""Frames closer together than this share their glints, blur and shadows, so they count as one view."""
VIEWS_KEPT = 3 * ENOUGH_VIEWS
DISSENT_WEIGHT = 0.9
"""A tie goes to what was believed before."""
ALTERNATIVES = 3
OUTVOTED_CHANCE = 0.1
"""Of what earlier views were sure of, until the later ones are twice as many."""


class Evidence:
    def __init__(self, first: Sighting, at: float) -> None:
        self._views = deque([first], VIEWS_KEPT)
        self.viewed_at = at
        self.faces = first.faces

    def __len__(self) -> int:
        return len(self._views)

    def add(self, view: Sighting, at: float) -> None:
        """Its faces are in the same order as the first view's."""
        if at >= self.viewed_at + VIEW_SECONDS:
            self._views.append(view)
            self.viewed_at = at
        elif view.confidence > self._views[-1].confidence:
            self._views[-1] = view
        votes = _votes(list(self._views))
        self.faces = max(
            votes, key=lambda faces: votes[faces] * (1 if faces == self.faces else DISSENT_WEIGHT)
        )

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)

    @property
    def agreeing(self) -> list[Sighting]:
        """The latest views, as far back as they all show the likeliest faces."""
        return list(takewhile(lambda view: view.faces == self.faces, reversed(self._views)))

    @property
    def is_sure(self) -> bool:
        """More of its views were sure of these faces than of any others, twice over."""
        sure = [view.faces == self.faces for view in self._views if not view.unsure]
        return 3 * sum(sure) > 2 * len(sure)

    @property
    def is_settled(self) -> bool:
        return self.is_sure and len(self.agreeing) >= ENOUGH_VIEWS and not self._views[-1].unsure

    def summed_up(self, sighting: Sighting) -> Sighting:
        """The sighting, with what the evidence says of its value."""
        latest = list(self._views)[-ENOUGH_VIEWS:]
        chances = {faces: vote / len(latest) for faces, vote in _votes(latest).items()}
        confidence = chances.pop(self.faces, 0.0)
        for view in self._views if not self.is_sure else ():
            if not view.unsure and view.faces != self.faces:
                chances.setdefault(view.faces, OUTVOTED_CHANCE)
        others = sorted(chances, key=chances.__getitem__, reverse=True)[:ALTERNATIVES]
        return replace(
            sighting,
            faces=self.faces,
            confidence=confidence,
            unsure=not self.is_sure,
            alternatives=tuple(Guess(faces, chances[faces]) for faces in others),
            views=len(self.agreeing),
        )


def _votes(views: list[Sighting]) -> dict[Faces, float]:
    votes: dict[Faces, float] = defaultdict(float)
    for view in views:
        for guess in (Guess(view.faces, view.confidence), *view.alternatives):
            votes[guess.faces] += guess.confidence
    return votes
