"""What pages and reports show of knowledge games."""
