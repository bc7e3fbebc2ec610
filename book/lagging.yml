# The published chapters that other code than the present computed. A test holds this list to the truth.
# Publishing a chapter takes it off, and `python -m discrel.runner.lag` writes the list anew.
#   cells: its compute cells or default parameters have changed, so that it cannot be redrawn.
#   package: its cells are the same, but the package's code or data that they call has changed.
cells:
- natural
- mining
- mining-en
- primer
- shifts
- shifts-en
- baselines
- baselines-en
- boosting
- transfer
- random_selection
- filtered_selection
- filtered_selection-fr
- feature_selection
- union
- art_sub
- nat_w
- add_pred
- add_prob
- art_init
- lin_int
- confidence_selection
- comparison
- comparison-en
- relations
- gain_audit
- robustness
- causes
- causes-en
- causes-gdtb
- later_methods
- later_methods-en
- budget
- encoder_trials
- encoders
- encoders-en
- tutorial
package:
- calibration
- confirmation
