"""Past games: opening one, and stepping through it."""
