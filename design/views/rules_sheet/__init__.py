"""The rules sheet: all that a game's file says, in the order of a rule book."""
