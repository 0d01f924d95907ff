"""Nearly right and plainly wrong input, for the readers of messages and files and for a whole server."""
