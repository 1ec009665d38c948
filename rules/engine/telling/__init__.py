"""Telling people of play: what a seat sees, what a move did, and why a move is not legal."""
