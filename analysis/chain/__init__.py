"""The Markov chain of a pawn that never meets another or chooses."""
