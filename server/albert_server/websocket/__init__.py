"""WebSocket connections, on the layer of `websockets` that does no I/O.

With a plain `asyncio.Protocol` on top, a connection needs no task, and a message costs about half as much.
"""
