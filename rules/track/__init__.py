"""Track games: pawns that walk a board by dice or cards."""
