# The figure on the first page: a corpus of the chapter on budgets, and each of its systems in plain words.

corpus: DiscoGeM
lines:
  annotated only: annotated examples alone
  with mined: with mined examples and connective guesses
  cloze control: with connective guesses only
