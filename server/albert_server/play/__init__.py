"""Rooms and races as plain state machines: a command and the time go in, and events come out.

Nothing here knows a socket, a database or an event loop. `now` is always seconds on the server's clock.
"""
