"""Connections: who may come in, how fast they may talk, and how frames reach them."""
