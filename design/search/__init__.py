"""Looking for the edits and values that meet a goal."""
