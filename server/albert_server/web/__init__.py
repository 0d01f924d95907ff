"""What is read over plain HTTP, on the same port as play."""
