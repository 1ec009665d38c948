"""How a board changes and is played: rewrites, edits, dice, expressions and games."""
