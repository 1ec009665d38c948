"""Making many variants of a game, trying them, and saving the best."""
