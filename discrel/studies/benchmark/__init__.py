"""The chapter `benchmark`: transfer from explicit to implicit relations, on Liu, Wan and Strube's data."""
