"""The rule language: from a rule's text to typed terms, and from those to the text of a kernel."""
