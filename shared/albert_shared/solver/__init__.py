"""Decides whether a position can be won. docs/solver.md tells how.

>>> from albert_shared import deal
>>> solve(deal(2), nodes=10_000).verdict
'winnable'
"""

from albert_shared.solver.verdicts import Solution, Verdict, solve

__all__ = ["Solution", "Verdict", "solve"]
