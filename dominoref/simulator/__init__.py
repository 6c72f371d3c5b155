"""Seeded games of every variant, with the truth about them, to judge the referee by.

`games` writes a script, `snapshots` and `film` show it, `trials` has it refereed, and `judge` marks that.
"""
