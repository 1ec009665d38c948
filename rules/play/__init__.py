"""The play interface, and the language in which rules for it are written."""
