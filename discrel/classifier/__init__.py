"""A classifier to keep: train it, store it, and label new text with it."""
