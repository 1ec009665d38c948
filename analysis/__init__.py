"""What happens when a game is played: chains, solvers, simulation and results."""
