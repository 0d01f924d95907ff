"""Drawing with Rich. Nothing here reads keys or talks to a server, and users' text always goes in as `Text`."""
