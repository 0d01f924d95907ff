"""Line mode: one command a line, for screen readers, pipes and scripts."""

from albert_client.line.loop import run

__all__ = ["run"]
