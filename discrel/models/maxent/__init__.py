"""Maximum entropy: the estimator, and the compiled solver below it.

The modules, in the order to read them:

estimator   The scikit-learn interface.
indicators  Turns a feature table into a sparse matrix.
solver      Minimises the loss with L-BFGS.
objective   Computes the loss and its gradient, and describes the layout of the data.
curvature   Approximates the Hessian, which steers the default solver.
lanes       Multiplies one sparse row by the parameters, with vector instructions.
"""

from discrel.models.maxent.estimator import MaxEnt
from discrel.models.maxent.indicators import indicator_matrix

__all__ = ["MaxEnt", "indicator_matrix"]
