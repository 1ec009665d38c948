"""Track games in which pawns meet, players choose or things are counted."""
