"""Where deals come from: a pool of proved ones, refilled by the solver in a process of its own."""
