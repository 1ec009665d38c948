"""Track games whose pawns never meet and never choose: one pawn's chain says it all."""
