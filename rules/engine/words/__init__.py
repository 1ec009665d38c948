"""The words of the rule language. Each is one function, and its docstring is its entry in docs/words.md."""
