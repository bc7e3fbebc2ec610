# The published book. Its first part is the main line, which is also the PDF. A rerun's book has the chapters
# that it ran, in the parts of discrel/runner/chapters.yml, and then the last two parts here.
format: jb-book
root: index
parts:
  - caption: The study
    chapters:
      - file: chapters/primer
      - file: chapters/natural
      - file: chapters/mining-en
      - file: chapters/transfer
      - file: chapters/comparison
      - file: chapters/confirmation
      - file: chapters/budget
      - file: chapters/coverage
      - file: chapters/borrowing
      - file: chapters/benchmark
      - file: findings/scoreboard
      - file: findings/discussion
  - caption: Beside the literature
    chapters:
      - file: findings/related
      - file: findings/counterparts
  - caption: Sporleder (2007)
    chapters:
      - file: chapters/boosting
      - file: chapters/random_selection
      - file: chapters/filtered_selection
      - file: chapters/feature_selection
  - caption: Braud and Denis (2014)
    chapters:
      - file: chapters/shifts
      - file: chapters/baselines
      - file: chapters/union
      - file: chapters/art_sub
      - file: chapters/nat_w
      - file: chapters/add_pred
      - file: chapters/add_prob
      - file: chapters/art_init
      - file: chapters/lin_int
      - file: chapters/confidence_selection
      - file: chapters/relations
  - caption: Checks and extensions
    chapters:
      - file: chapters/gain_audit
      - file: chapters/calibration
      - file: chapters/robustness
      - file: chapters/causes-en
      - file: chapters/later_methods
      - file: chapters/tuning
      - file: chapters/encoders
      - file: chapters/tutorial
  - caption: "Appendix: the other language"
    chapters:
      - file: chapters/mining
      - file: chapters/shifts-en
      - file: chapters/baselines-en
      - file: chapters/filtered_selection-fr
      - file: chapters/comparison-en
      - file: chapters/causes
      - file: chapters/causes-gdtb
      - file: chapters/later_methods-en
      - file: chapters/encoders-en
  - caption: Guide
    chapters:
      - file: guide/installing
      - file: guide/classifier
      - file: guide/training
      - file: guide/running
      - file: guide/sweeps
      - file: guide/files
      - file: guide/own-data
      - file: guide/experiments
      - file: guide/languages
      - file: guide/mining
      - file: guide/scale
      - file: guide/developing
  - caption: Reference
    chapters:
      - file: guide/claims
      - file: guide/deviations
      - file: guide/data
      - file: guide/ready-models
      - file: guide/features
      - file: guide/models
      - file: guide/encoders
      - file: guide/api
      - file: guide/results
      - file: guide/versions
      - file: guide/performance
      - file: guide/glossary
      - file: guide/references
