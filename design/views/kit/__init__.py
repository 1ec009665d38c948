"""The printed kit. Python says what stands on each sheet, and the Typst files in assets/ set it."""
