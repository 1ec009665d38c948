"""SplitMix64 (Steele, Lea and Flood, 2014). Its state is a counter, so each game can have a stream of its own."""

from typing import Any

from numpy import uint64

from ludograph.rules.jit.kernels import inlined

GOLDEN = 0x9E3779B97F4A7C15  # what the counter goes up by


@inlined
def mixed(number: Any) -> Any:
    """64 random bits, unsigned. The plain form also takes an array."""
    z = uint64(number)
    z = uint64((z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9))
    z = uint64((z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB))
    return z ^ (z >> uint64(31))
