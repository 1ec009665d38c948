"""What happens when a knowledge game is played."""
