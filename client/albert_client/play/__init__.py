"""What a client must work out by itself, as state machines: inputs go in, and what to do is returned.

Nothing here does I/O, reads a clock or draws. The browser client has the same machines, and these are its reference.
"""
