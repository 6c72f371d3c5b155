"""The rules that every variant shares. Pure and immutable: an action gives a new game."""

from referee.rules.actions import (
    MEXICAN,
    Action,
    Adjust,
    Blocked,
    Cell,
    Cells,
    Contact,
    Draw,
    EndRound,
    NextRound,
    Out,
    Pass,
    Play,
    SeatAction,
    Shows,
    Skip,
    TimeUp,
    Train,
)
from referee.rules.engine import result_of_stopping
from referee.rules.fouls import AmbiguousPlayError, Foul, InvalidActionError, Reason, foul
from referee.rules.game import Game, Place, Step
from referee.rules.layouts import Branching, End, Grid, Layout, Line
from referee.rules.matches import AnyPipSet, CalledCounts, Match, PipMatch
from referee.rules.options import Choice, Number, Option, Tiles, YesNo, option
from referee.rules.outcomes import (
    Bonus,
    Equation,
    FalsePass,
    GameResult,
    Outcome,
    Placed,
    RoundResult,
    Ruling,
)
from referee.rules.round import Award, Opening
from referee.rules.settings import Drawing
from referee.rules.standing import Phase
from referee.rules.state import State
from referee.rules.variant import Turn, Variant

__all__ = [
    "MEXICAN",
    "Action",
    "Adjust",
    "AmbiguousPlayError",
    "AnyPipSet",
    "Award",
    "Blocked",
    "Bonus",
    "Branching",
    "CalledCounts",
    "Cell",
    "Cells",
    "Choice",
    "Contact",
    "Draw",
    "Drawing",
    "End",
    "EndRound",
    "Equation",
    "FalsePass",
    "Foul",
    "Game",
    "GameResult",
    "Grid",
    "InvalidActionError",
    "Layout",
    "Line",
    "Match",
    "NextRound",
    "Number",
    "Opening",
    "Option",
    "Out",
    "Outcome",
    "Pass",
    "Phase",
    "PipMatch",
    "Place",
    "Placed",
    "Play",
    "Reason",
    "RoundResult",
    "Ruling",
    "SeatAction",
    "Shows",
    "Skip",
    "State",
    "Step",
    "Tiles",
    "TimeUp",
    "Train",
    "Turn",
    "Variant",
    "YesNo",
    "foul",
    "option",
    "result_of_stopping",
]
