"""The terminal itself: which modes it is put in, and what the bytes that it sends mean."""
