"""The pinned corpora, and one reader for each of their formats."""
