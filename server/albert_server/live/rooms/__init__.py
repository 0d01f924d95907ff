"""One room, and the subscribers who are in it."""
