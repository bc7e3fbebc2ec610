"""The one door for users' files: what kind a path is, reading it, and writing without loss."""
