"""BoosTexter: real AdaBoost.MH over one-test rules (Schapire and Singer 2000, as cited by Sporleder 2007).

With n rows and L labels, each (row, label) pair starts at the weight 1/(nL). A stump splits the rows
into blocks. With W₊ and W₋ the weights, in a block, of the rows that have and lack a label, each round

    takes the stump with the least    Z = 2 Σ_blocks Σ_labels √(W₊ W₋),
    lets each block vote              c = ½ ln((W₊ + ε) / (W₋ + ε)),  ε = smoothing / (nL),

multiplies each weight by exp(-c) if the row has the label and by exp(c) if not, and renormalises.

`encoding` and `columns` turn a table into terms (n-grams, categories, distinct numbers) and their rows.
`boosting` runs the rounds: `ledger` keeps the weight of each term, `pruning` leaves out the terms that
are too light to win, and `search` finds the best stump among the rest. These shortcuts lose nothing.
The one limit is precision: a weight under about 1e-17 of the total counts as 0 until it grows again.
"""

from discrel.models.boostexter.encoding import EncodedTable, encode
from discrel.models.boostexter.estimator import BoosTexter

__all__ = ["BoosTexter", "EncodedTable", "encode"]
