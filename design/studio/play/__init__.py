"""Playing a game in the studio: people at one screen, and agents."""
