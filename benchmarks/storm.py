"""Models for the model checker Storm, and a way to solve them in a process of its own.

python -m benchmarks.storm MODEL PROPERTY SETTING prints the value, the seconds, and the megabytes of growth.
"""

import json
import resource
import sys
import time

SETTINGS = ("default", "gmmxx", "eigen", "native")


def bump_model(slides: dict[int, int], players: int) -> str:
    """In the PRISM language: a race to exactly 100, in which a pawn that is landed on goes back to 0."""
    seats = range(players)
    lines = ["dtmc", "module race", f"  turn : [0..{players - 1}] init 0;", *(f"  p{n} : [0..100] init 0;" for n in seats)]
    over = " | ".join(f"p{n}=100" for n in seats)
    for me in seats:
        for square in sorted(set(range(100)) - set(slides)):
            throws = []
            for roll in range(1, 7):
                end = square if square + roll > 100 else slides.get(square + roll, square + roll)
                bumps = "".join(f" & (p{n}'=p{n}={end} ? 0 : p{n})" for n in seats if n != me)
                throws.append(f"1/6 : (p{me}'={end}) & (turn'={(me + 1) % players}){bumps}")
            lines.append(f"  [] turn={me} & p{me}={square} & !({over}) -> {' + '.join(throws)};")
    return "\n".join([*lines, f"  [] {over} -> true;", "endmodule", f'label "over" = {over};', ""])


def environment(setting: str):
    import stormpy

    found = stormpy.Environment()
    if setting != "default":
        found.solver_environment.set_linear_equation_solver_type(getattr(stormpy.EquationSolverType, setting))
    return found


def measured(job) -> None:
    """For a fresh process: the job's value, its time, and how far it raises the peak of memory."""
    before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    value = job()
    seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps([value, seconds, (peak - before) / 1024, peak / 1024]))


def main(path: str, formula: str, setting: str) -> None:
    import stormpy

    def job():
        program = stormpy.parse_prism_program(path)
        wanted = stormpy.parse_properties(formula, program)
        model = stormpy.build_model(program, wanted)
        return stormpy.model_checking(model, wanted[0], environment=environment(setting)).at(model.initial_states[0])

    measured(job)


if __name__ == "__main__":
    main(*sys.argv[1:])
