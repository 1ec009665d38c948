"""A transition matrix as a file that says which way it runs."""

import io
from itertools import chain

from ludograph.analysis.chain.chains import transition_matrix
from ludograph.boards.support import limits
from ludograph.design.exchange.spreadsheets import as_csv, marked
from ludograph.rules.game import Game

MEANING = "one turn of one pawn alone, from the row's square to the column's; each row sums to 1"
CSV_OPENING = "from (row) \\ to (column),"
MARKET_OPENING = "%%MatrixMarket matrix coordinate real general\n% Written by Ludograph."


def as_table(game: Game) -> str:
    found = transition_matrix(game)
    limits.within(len(found.labels), limits.DENSE_ROWS, "rows and columns for a CSV file", "export to .mtx")
    rows = (
        [label, *(p or 0 for p in found.matrix[[at]].toarray()[0].tolist())] for at, label in enumerate(found.labels)
    )
    return marked(as_csv(chain([[CSV_OPENING.rstrip(","), *found.labels]], rows)))


def as_matrix_market(game: Game) -> str:
    from scipy.io import mmwrite  # slow to import

    found, file = transition_matrix(game), io.BytesIO()
    labels = (f" {at} {label.encode('unicode_escape').decode()}" for at, label in enumerate(found.labels, 1))
    comments = [" Written by Ludograph.", f" The chances of {MEANING}.", " The label of each row and column:", *labels]
    mmwrite(file, found.matrix, comment="\n".join(comments), field="real", symmetry="general")
    return file.getvalue().decode()
