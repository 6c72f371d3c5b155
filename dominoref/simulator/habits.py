"""How one group of people plays."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Habits:
    """Shares and chances run from 0 to 1. A chance is for each turn, unless it says otherwise."""

    pace: float = 1.0
    """Stretches every movement and pause."""
    sloppiness: float = 0.3
    """At 1, gaps reach a fifth of a half and tiles lie six degrees askew."""
    crosswise: float = 1.0
    """The share of doubles laid crosswise."""
    corners: float = 0.0
    """The chance of turning a corner when there is no need."""
    brushing: float = 0.0
    foul: float = 0.0
    foul_seconds: float = 2.0
    """About how long a foul lies before it is mended."""
    foul_on_move: int | None = None
    """From this move on, fouls are tried until one is made."""
    hurry: float = 0.0
    """The chance that the next player reaches in before the last has left."""
    idle_reach: float = 0.0
    lingering: float = 0.0
    """The chance that a hand stays beside the tile that it laid."""
    cup: float = 0.0
    glint: float = 0.0
    camera_away: float = 0.0
    camera_bump: float = 0.0
    line_bump: float = 0.0
    light_change: float = 0.0
    hands_on_table: bool = True
    open_hands: bool = False
    resting: float = 0.0
    """The share of people whose hands lie in the picture all evening."""
    holding: float = 0.0
    """The share of those who hold tiles where the camera sees their faces."""
    swapped_lead: float = 0.0
    loose_start: bool = False
    """The tiles lie about face up before the game."""
    side_chain: bool = False
    """Where nobody draws, the tiles that were not dealt lie at the side, joined like a game."""
    handheld: bool = False
    restless_light: bool = False

    @staticmethod
    def random(rng: Random) -> "Habits":
        return Habits(
            pace=rng.uniform(0.9, 1.2),
            sloppiness=rng.random(),
            crosswise=rng.choice([0.0, 0.5, 1.0, 1.0]),
            corners=rng.uniform(0, 0.25),
            brushing=0.05,
            foul=0.06,
            hurry=rng.choice([0.05, 0.3, 0.6]),
            idle_reach=0.05,
            lingering=0.08,
            cup=0.03,
            glint=0.04,
            camera_away=0.005,
            camera_bump=0.015,
            line_bump=0.025,
            light_change=0.025,
            hands_on_table=rng.random() < 0.8,
            open_hands=rng.random() < 0.08,
            resting=rng.choice([0.7, 1.0, 1.0]),
            holding=rng.choice([0.0, 0.4]),
            swapped_lead=0.08,
            loose_start=rng.random() < 0.2,
            side_chain=rng.random() < 0.3,
            handheld=rng.random() < 0.2,
            restless_light=rng.random() < 0.5,
        )
