# The published chapters that other code than the present computed. A test holds this list to the truth.
# Publishing a chapter takes it off, and `python -m discrel.runner.lag` writes the list anew.
#   cells: its compute cells or default parameters have changed, so that it cannot be redrawn.
#   package: its cells are the same, but the package's code or data that they call has changed.
cells: []
package: []
