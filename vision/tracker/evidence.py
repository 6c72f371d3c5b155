"""What a tile is, by all the views of it. The rules of play have no say."""

from collections import defaultdict, deque
from itertools import takewhile

from referee.values import ENOUGH_VIEWS, Faces, Guess, Point, Pose, Sighting, Tile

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
        self._weigh()

    def __len__(self) -> int:
        return len(self._views)

    def add(self, view: Sighting, at: float) -> None:
        """Its faces are in the same order as the first view's."""
        if at >= self.viewed_at + VIEW_SECONDS:
            self._views.append(view)
            self.viewed_at = at
        elif view.confidence > self._views[-1].confidence:
            self._views[-1] = view
        self._weigh()

    @property
    def is_settled(self) -> bool:
        return self.is_sure and self.agreeing >= ENOUGH_VIEWS and not self._views[-1].unsure

    @property
    def is_unanimous(self) -> bool:
        return self.agreeing == len(self._views)

    def sighting(self, centres: Pose, outline: tuple[Point, ...]) -> Sighting:
        return Sighting(
            self.faces,
            centres,
            outline,
            self.confidence,
            not self.is_sure,
            self.alternatives,
            views=self.agreeing,
        )

    def _weigh(self) -> None:
        views = list(self._views)
        votes, before = _votes(views), self.faces
        self.faces = max(votes, key=lambda faces: votes[faces] * (1 if faces == before else DISSENT_WEIGHT))
        self.tile = Tile.of(self.faces)
        sure = [view.faces for view in views if not view.unsure]
        self.is_sure = 3 * sure.count(self.faces) > 2 * len(sure)
        """More of its views were sure of these faces than of any others, twice over."""
        self.agreeing = len(list(takewhile(lambda view: view.faces == self.faces, reversed(views))))
        """How many of the latest views show the likeliest faces."""
        latest = views[-ENOUGH_VIEWS:]
        chances = {faces: vote / len(latest) for faces, vote in _votes(latest).items()}
        self.confidence = chances.get(self.faces, 0.0)
        chances = dict.fromkeys(() if self.is_sure else sure, OUTVOTED_CHANCE) | chances
        others = sorted(chances.keys() - {self.faces}, key=lambda faces: (-chances[faces], faces or ()))
        self.alternatives = tuple(Guess(faces, chances[faces]) for faces in others[:ALTERNATIVES])


def _votes(views: list[Sighting]) -> dict[Faces, float]:
    votes: dict[Faces, float] = defaultdict(float)
    for view in views:
        for guess in (Guess(view.faces, view.confidence), *view.alternatives):
            votes[guess.faces] += guess.confidence
    return votes
