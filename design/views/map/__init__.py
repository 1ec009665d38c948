"""What pages and reports show of map games."""
