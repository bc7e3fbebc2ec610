# The chapters are listed in discrel/runner/chapters.py. The build puts their parts before these.
format: jb-book
root: index
parts:
  - caption: Method
    chapters:
      - file: guide/claims
      - file: guide/deviations
      - file: guide/features
      - file: guide/models
      - file: guide/data
      - file: guide/references
  - caption: Guide
    chapters:
      - file: guide/running
      - file: guide/mining
      - file: guide/performance
      - file: guide/developing
