"""The operator's commands: `orders` say what, the `office` does it, and `control` takes them to a running server."""
