"""The solver, in processes of its own: one for dealing, and one for hints and reviews."""
