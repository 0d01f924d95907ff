"""The player's files: the home folder, the profile, saved games and exports."""
