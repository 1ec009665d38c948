"""Edits: their text, the parts of a board that they match, and carrying them out."""
