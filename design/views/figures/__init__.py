"""Figures, drawn with matplotlib. Import this package only when one is asked for, as matplotlib is slow to load."""
