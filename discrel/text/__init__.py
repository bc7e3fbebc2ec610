"""What natural and artificial text share: one normalisation, one sentence splitter, one parser."""
