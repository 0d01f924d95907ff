"""The server's commands, which `king-albert` adds to its own.

A command imports what it needs when it runs, so that `--help` does not wait for the server to load.
"""
