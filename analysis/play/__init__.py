"""Agents, simulation and solving, written once over the play interface."""
