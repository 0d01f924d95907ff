"""The thin asyncio layer around the state machines: it feeds them commands and time, and publishes their events."""
