"""Clubs at work: their rooms, their nights and seasons, and what is announced of them."""
