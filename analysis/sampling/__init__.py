"""Playing games in reproducible batches, and what a sample of them shows."""
