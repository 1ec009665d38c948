"""What all floors share: errors, limits, files and the names of arrays."""
