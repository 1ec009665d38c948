"""Run the benchmarks that are named, or all. The exit status is 1 if a target is missed."""

import sys

from benchmarks import (
    balance,
    components,
    joint,
    knowledge,
    large_tracks,
    maps,
    release,
    scaling,
    simulation,
    start_up,
    studies,
    studio,
)

BENCHMARKS = {
    "start-up": start_up.run,
    "large-tracks": large_tracks.run,
    "simulation": simulation.run,
    "maps": maps.run,
    "shangri-la": maps.bridges,
    "components": components.run,
    "scaling": scaling.run,
    "knowledge": knowledge.run,
    "bump": joint.bump,
    "ludo": joint.ludo,
    "studies": studies.run,
    "balance": balance.run,
    "studio": studio.run,
    "ur": joint.solve_ur,
    "release": release.run,
}


def main() -> int:
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"The benchmarks are: {', '.join(BENCHMARKS)}")
    missed = False
    for name in names:
        for ratio in BENCHMARKS[name]():
            print(ratio, flush=True)
            missed |= not ratio.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
