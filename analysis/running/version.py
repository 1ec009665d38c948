"""Which Ludograph this is. Only work for a cluster pays for finding out."""

from ludograph.rules.jit.cache import SOURCE, source_digest

# The top floor compiles nothing, but it sends jobs of its own.
VERSION = SOURCE + source_digest("design")
