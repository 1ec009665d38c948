"""What the commands give back, as plain data."""
