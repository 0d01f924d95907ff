"""Runs the state machines of `play`: feeds them requests and time, and publishes their events.

It knows a store and subscribers only by the interfaces in `store` and `subscriber`: no SQL, and no socket.
"""
