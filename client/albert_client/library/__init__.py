"""Playing on a server from a program: what `albert_client` exports, and the parts that it is made of."""
