"""Games of hidden cards, whose board is what the players know."""
