# What the reader sees in place of a stored label. The stored results keep the papers' words.
#
# A label is cut into parts at commas, colons and the signs − > ≤ →, so that "on manual, repeated" has two.
# A part that is listed here is replaced whole, and any other stays as it is. A new label needs no entry if
# it already says "annotated" and "mined".

parts:
  # The two kinds of example.
  natural: annotated
  manual: annotated
  artificial: mined
  automatic: mined
  natural only: annotated only
  manual only: annotated only
  natural examples: annotated examples
  manual examples: annotated examples
  all automatic: all mined
  artificial or natural: mined or annotated

  # Test sets.
  on natural: tested on annotated
  on manual: tested on annotated
  on artificial: tested on mined
  on automatic: tested on mined
  automatic development: mined development

  # Systems.
  automatic control: mined control
  natural judge: annotated judge
  from the artificial weights: from the mined weights
  centred on the artificial weights: centred on the mined weights

  # Metrics.
  f1: F1
  pool called manual: pool called annotated
  part of speech or inter/intra: part of speech or position

  # The parts of claims.
  525 manual: 525 annotated
  manual development set: annotated development set
  median of c · natural / artificial: median of c · annotated / mined

# The openings of labels that end in a relation's name, which may be a user's own.
openings:
  "artificial model says ": "mined model says "
