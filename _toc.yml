# The chapters are listed in discrel/runner/chapters.yml. The build puts their parts after the first one here,
# which a rerun's book leaves out.
format: jb-book
root: index
parts:
  - caption: Findings
    chapters:
      - file: findings/scoreboard
      - file: findings/discussion
      - file: findings/counterparts
  - caption: Guide
    chapters:
      - file: guide/installing
      - file: guide/running
      - file: guide/own-data
      - file: guide/experiments
      - file: guide/mining
      - file: guide/scale
      - file: guide/developing
  - caption: Reference
    chapters:
      - file: guide/claims
      - file: guide/deviations
      - file: guide/data
      - file: guide/features
      - file: guide/models
      - file: guide/encoders
      - file: guide/api
      - file: guide/results
      - file: guide/versions
      - file: guide/performance
      - file: guide/glossary
      - file: guide/references
