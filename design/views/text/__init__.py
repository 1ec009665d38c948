"""Answers as sentences and tables, for the terminal and for pages."""
