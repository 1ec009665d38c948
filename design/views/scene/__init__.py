"""What is drawn of a board, for pages, figures and the studio alike."""
