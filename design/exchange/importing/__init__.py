"""Reading a board from a spreadsheet, a typed list or a graph file."""
