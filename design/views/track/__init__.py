"""What pages and reports show of track games."""
