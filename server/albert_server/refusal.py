"""The two ways in which the server says no."""


class Refusal(Exception):
    """A request that is not carried out. The message is a sentence for the player; the code is for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class CannotStart(Exception):
    """The server will not run. The message is a sentence for its operator, with the cause and the way out."""
