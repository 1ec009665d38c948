"""The studio: a local page on which a board is edited. `workbench` holds its state, and `server` its routes."""
