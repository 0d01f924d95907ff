"""Running the solver in other processes: one question beside a screen, or many games in a row."""
