# The figure on the first page: a corpus of the chapter on budgets, and each of its systems in plain words.

corpus: DiscoGeM
lines:
  annotated only: annotated examples alone
  cloze control: with connective guesses
  with mined: with guesses and mined examples
