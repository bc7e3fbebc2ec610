"""BoosTexter: real AdaBoost.MH over one-test rules (Schapire and Singer 2000, as cited by Sporleder 2007).

The algorithm
-------------
With n rows and L labels, each (row, label) pair starts at the weight 1/(nL). A *stump* is one test, whose
answers split the rows into *blocks*: unknown, no and yes. With W₊ and W₋ the weights, in a block, of the
rows that have and lack a label, each round

    takes the stump with the least    Z = 2 Σ_blocks Σ_labels √(W₊ W₋),
    lets each block vote              c = ½ ln((W₊ + ε) / (W₋ + ε)),  ε = smoothing / (nL),

multiplies each weight by exp(-c) if the row has the label and by exp(c) if not, and renormalises.

Why it is fast
--------------
The textbook round adds up W₊ and W₋ anew for every stump. We keep those sums from round to round, correct
them for the few rows that changed, and keep none for the rare words that are too light to win. These
shortcuts lose nothing. The one limit is precision: a weight under about 1e-17 of the total counts as 0
until it grows again.

The words that the code uses
----------------------------
term      Something that a row can have: an n-gram, a category, or one value of a numeric column.
          Each term defines one stump.
postings  The rows that have each term.
sign      Whether a row lacks a label or has it.
tally     W₋ and W₊ of some rows, for every label.
slot      The place of a term's tally. A term that has one is *tracked*, and any other is *pruned*.

The modules, in the order to read them
--------------------------------------
estimator  The scikit-learn interface.
encoding   Turns a table into integer tokens, once for many fits.
columns    Gives the postings of an encoded column, and applies learnt tests to it.
boosting   Runs the rounds.
ledger     Keeps the weights of the rows and the tallies of the tracked terms.
search     Finds the best stump among the tracked terms.
pruning    Starts to track a pruned term as soon as it might win.
simd       Does arithmetic on whole tallies with vector instructions.
"""

from discrel.models.boostexter.encoding import EncodedTable, encode
from discrel.models.boostexter.estimator import BoosTexter

__all__ = ["BoosTexter", "EncodedTable", "encode"]
