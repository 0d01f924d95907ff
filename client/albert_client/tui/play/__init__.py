"""What keys and clicks mean at a board, and what is said about it. Nothing here draws or knows Textual."""
