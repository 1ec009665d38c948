"""Models for the model checker Storm, and a way to solve them in a process of its own.

python -m benchmarks.storm MODEL SETTING prints the mean length, the seconds and the peak megabytes.
"""

import sys

from benchmarks.measure import Measure, apart, measured

ACCURACY = 1e-6
SETTINGS = ("default", "GMMXX", "EIGEN", "GAUSS_SEIDEL", "OPTIMISTIC_VALUE_ITERATION")


def bump_model(slides: dict[int, int], players: int) -> str:
    """In the PRISM language: a race to exactly 100, in which a pawn that is landed on goes back to 0."""
    seats = range(players)
    lines = [
        "dtmc",
        "module race",
        f"  turn : [0..{players - 1}] init 0;",
        *(f"  p{n} : [0..100] init 0;" for n in seats),
    ]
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
    from stormpy import environments

    found, solvers = environments.Environment(), environments.EquationSolverType
    if setting != "default":
        found.solver().set_linear_equation_solver_type(getattr(solvers, setting, solvers.NATIVE))
    if method := getattr(environments.NativeLinearEquationSolverMethod, setting, None):
        found.solver().native().method = method
    return found


def chain_of(path: str):
    """A game's own matrix as Storm's model. The first row is the start, and the last the goal."""
    from stormpy import datastructures, models

    import ludograph as lg

    matrix = lg.transition_matrix(path).matrix.tocoo()
    builder = datastructures.SparseMatrixBuilder()
    for entry in zip(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), strict=True):
        builder.add_next_value(*entry)
    labels = models.StateLabeling(matrix.shape[0])
    for label, state in (("init", 0), ("over", matrix.shape[0] - 1)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    return models.SparseDtmc(models.SparseModelComponents(builder.build(), labels))


def main(path: str, setting: str) -> None:
    """A PRISM model is built and solved on the clock; a game file's matrix is only solved."""
    import stormpy

    ready = chain_of(path) if path.endswith(".toml") else None

    def job():
        program = None if ready else stormpy.parse_prism_program(path)
        wanted = stormpy.parse_properties('T=? [F "over"]', *([] if ready else [program]))
        model = ready or stormpy.build_model(program, wanted)
        return stormpy.model_checking(model, wanted[0], environment=environment(setting)).get_value(0)

    measured(job)


def best(path, truth: float, patience: float) -> tuple[str, Measure] | None:
    """The fastest setting whose mean is right to 1e-6. Each gets this many seconds."""
    found = {setting: apart("-m", "benchmarks.storm", str(path), setting, patience=patience) for setting in SETTINGS}
    right = [(setting, each) for setting, each in found.items() if each and abs(each.value / truth - 1) < ACCURACY]
    return min(right, key=lambda pair: pair[1].seconds, default=None)


if __name__ == "__main__":
    main(*sys.argv[1:])
