"""Answers as people see them: sentences, terminal tables and pages."""
