"""To and from other tools' files."""
