"""The keys and the mouse at a board, the hints and the lesson. Nothing here draws or knows Textual."""
