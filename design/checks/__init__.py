"""What `check` looks for, in one module for each kind of game."""
