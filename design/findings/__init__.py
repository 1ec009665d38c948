"""What is wrong with a game: the questions that `balance` asks, and the games that it plays for them."""
