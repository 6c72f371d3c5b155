"""The options of the clubs' partnership games, a file for each part of a rule book."""

from referee.variants.club.blocks import Blocks
from referee.variants.club.leads import Leads
from referee.variants.club.officials import Officiated
from referee.variants.club.round_worth import RoundWorth

__all__ = ["Blocks", "Leads", "Officiated", "RoundWorth"]
