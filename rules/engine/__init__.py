"""The one engine, which plays tracks and maps: its records, its turn machine and the words of its rules."""
