"""Tournaments: state machines above rooms. One asks for races between chosen entrants, and is told their results."""
