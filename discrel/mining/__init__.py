"""Artificial examples: two clauses that a connective joined, labelled by it, with the connective removed."""
