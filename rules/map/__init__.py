"""Games whose moves rewrite a map."""
