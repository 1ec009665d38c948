"""From a designer's spreadsheet, typed list or graph file to a game file."""
