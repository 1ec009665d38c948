"""Interactive pages, and what notebooks show."""
