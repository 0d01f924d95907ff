"""All rooms and all subscribers: who is where, and how they get there."""
