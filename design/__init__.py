"""The designer's questions."""
