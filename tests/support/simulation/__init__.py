"""The real `live` and `play` layers, over a store in memory and a network that fails on demand."""
