"""What happens when a map game is played."""
