"""The screens of duels, and of who is online."""
