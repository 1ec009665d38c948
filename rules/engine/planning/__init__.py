"""Rewriting a rule's terms so that its compiled form is quick. The plain form runs them as they were written."""
