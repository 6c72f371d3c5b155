"""The engine steps a game's state by one action, and asks the variant at each choice."""

from referee.rules.engine.dispatch import rule_on
from referee.rules.engine.endings import result_of_stopping

__all__ = ["result_of_stopping", "rule_on"]
