"""Clubs: who belongs to one, when it plays, and how its seasons stand."""
