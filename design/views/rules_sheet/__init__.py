"""A game's rule book: what its file says, and what the engine does that the file leaves unsaid."""
