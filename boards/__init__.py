"""What a board is: the typed graph, its builders and layouts, and the built-in games."""
