"""Kernels: functions that are written once, and run either as plain Python or as machine code."""
