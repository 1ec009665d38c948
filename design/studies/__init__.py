"""Saved, resumable experiments."""
